#pragma once

#include "voxel/minecraft/block.h"

namespace aleph::voxel::minecraft {

/// By the number and the data value that it had before version 1.13 of the game.
Block legacyBlock(int id, int data);

}  // namespace aleph::voxel::minecraft
