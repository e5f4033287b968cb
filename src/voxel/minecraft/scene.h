#pragma once

#include "voxel/instance.h"
#include "voxel/listing.h"
#include "voxel/minecraft/build.h"

// A block is 16³ voxels, which is one twig. All the blocks of one state share theirs.
namespace aleph::voxel::minecraft {

/// Throws InputError for a build whose models would take too much memory.
void checkVariety(const Build& build);

/// The block that is at the origin.
inline ivec3 footOf(const Build& build) {
  return {(build.low.x + build.high.x) / 2, build.low.y, (build.low.z + build.high.z) / 2};
}

/// As `ModelFile::instances` and `ModelFile::list`.
std::vector<Instance> instancesOf(const Build& build, float blockSize, const std::function<bool()>& proceed);
Palette listVoxels(const Build& build, int voxelsABlock, const VoxelVisitor& visit);

}  // namespace aleph::voxel::minecraft
