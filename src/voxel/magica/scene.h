#pragma once

#include <functional>

#include "voxel/instances.h"
#include "voxel/magica/file.h"

namespace aleph::voxel::magica {

/// The file's visible shapes, turned so that Y is up. The middle of their box's floor is at the origin. Each shape is
/// encoded once. `proceed` is asked every few milliseconds: once it says no, the other shapes are left out.
std::vector<Instance> instancesOf(const File& file, float voxelSize, const std::function<bool()>& proceed);

}  // namespace aleph::voxel::magica
