#pragma once

#include "voxel/minecraft/build.h"

namespace aleph::voxel::minecraft {

/// Adds to blocks' states what their files leave to their neighbours: where water is bare, and in old files which way
/// fences join and how a door's other half stands.
void fitToNeighbours(Build& build);

}  // namespace aleph::voxel::minecraft
