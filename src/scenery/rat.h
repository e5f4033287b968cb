#pragma once

#include <cstdint>

#include "voxel/model.h"
#include "voxel/palette.h"

// A brown rat, about 0.45 m from nose to tail. It looks along +Z, and its pivot is on the ground between its feet.
namespace aleph::scenery {

inline constexpr int kRatVoxelsPerMetre = 100;

enum class Gait : uint8_t { Idle, Sniff, Walk, Run };
inline constexpr int kGaits = 4;
inline constexpr int kRatPoses = 12;  ///< In a gait's cycle, which loops.
inline constexpr int kRatCoats = 4;

voxel::Model generateRat(Gait gait, int pose);
voxel::Palette ratPalette(int coat);

}  // namespace aleph::scenery
