#pragma once

#include <functional>

#include "voxel/model.h"

namespace aleph::voxel {

using VoxelVisitor = std::function<void(ivec3 cell, MaterialIndex material)>;

/// Each voxel of the finest level, by its cell in the grid that the model was made of.
void forEachVoxel(const Model& model, const VoxelVisitor& visit);
void forEachVoxel(const BrickGrid& grid, const VoxelVisitor& visit);

/// Each voxel of one level, by its cell in that tree.
void forEachVoxel(const Tree& tree, const VoxelVisitor& visit);
/// Only those of some materials, which is far quicker where they are rare.
void forEachVoxel(const Tree& tree, const MaterialSet& materials, const VoxelVisitor& visit);

}  // namespace aleph::voxel
