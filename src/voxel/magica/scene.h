#pragma once

#include <functional>

#include "voxel/magica/file.h"
#include "voxel/scene.h"

namespace aleph::voxel::magica {

/// The cell of the file's that `framesOf` takes for its origin.
ivec3 footOf(const File& file);
inline vec3 withYUp(vec3 zUp) { return {zUp.x, zUp.z, -zUp.y}; }

/// The visible shapes of the first so many frames, turned so that Y is up. The middle of the first one's floor is at
/// the origin. Each shape is encoded once, but shapes that overlap much become one model, which has one frame.
/// `proceed` is asked every few milliseconds: once it says no, the other shapes are left out.
std::vector<std::vector<Instance>> framesOf(const File& file, int count, float voxelSize,
                                            const std::function<bool()>& proceed);

}  // namespace aleph::voxel::magica
