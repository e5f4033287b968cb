#pragma once

#include "voxel/scene.h"

// What a model stands on. Its top is at height 0.
namespace aleph::vox {

/// So wide that its edge is not seen. It has the colour of a studio's backdrop, into which it then melts.
voxel::Instance floorOf(std::array<uint8_t, 3> colour);

/// A round slab.
voxel::Instance plinthOf(float radius);
inline constexpr float kPlinthThickness = 0.05f;  ///< Of its radius.

}  // namespace aleph::vox
