#pragma once

#include <optional>

#include "voxel/minecraft/paints.h"

namespace aleph::voxel::minecraft {

/// Of one of a block's 16³ voxels. Patterns go on from block to block. Nothing is a gap between leaves.
std::optional<Material> materialAt(const Paint& paint, ivec3 cell);

}  // namespace aleph::voxel::minecraft
