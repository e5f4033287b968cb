#pragma once

#include "voxel/packet.h"
#include "voxel/shot.h"

namespace aleph::voxel {

inline constexpr float kStepBack = 0x1p-15f;  ///< The share of a ray's length that covers its rounding errors.
inline constexpr float kClearance = 0.02f;    ///< Cells between a face and the rays that leave it.
inline constexpr float kStepHeight = 1.25f;   ///< Cells between a smooth slope and the rays that leave it.

/// A hit, with what it takes to shade it and to send rays on from it. voxel_contact.wgsl is the twin.
struct Contact {
  Surface surface;
  vec3 normal{};
  vec3 departure{};  ///< Where the next rays start, clear of the surface.
  float cellSize = 0;

  bool exists() const { return surface.distance > 0; }
};

/// For a ray of a packet that `findNearest` has traced, and that hit something. `surface.lit` is left dark.
Contact contactOf(const Scene& scene, const Detail& detail, const Packet& packet, int ray);

}  // namespace aleph::voxel
