#pragma once

#include "voxel/model.h"
#include "voxel/palette.h"

// The animals of fields, lanes, water and air. Each looks along +Z, and stands or floats at its pivot.
namespace aleph::scenery {

enum class Species : uint8_t { Sheep, Hen, Duck, Rook };
inline constexpr int kSpecies = 4;

/// The poses from `kFirstStride` on are one cycle of walking, paddling or flapping.
inline constexpr int kFeedingPose = 0, kWatchingPose = 1, kFirstStride = 2, kAnimalPoses = 6;
inline constexpr int kAnimalCoats = 3;

int voxelsPerMetreOf(Species species);
voxel::Model generateAnimal(Species species, int pose);
voxel::Palette animalPalette(Species species, int coat);

}  // namespace aleph::scenery
