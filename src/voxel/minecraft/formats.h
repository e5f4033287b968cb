#pragma once

#include "voxel/minecraft/build.h"

// Sponge schematics 1 to 3, Litematica's, the game's structures, and MCEdit's old schematics.
namespace aleph::voxel::minecraft {

inline constexpr size_t kMostUnpackedBytes = size_t{256} << 20;

/// By its first bytes, packed or not.
bool isNbt(std::string_view bytes);

/// Its tags tell its format. Safe on any bytes: throws InputError, which names the file and the cause.
Build read(std::string_view bytes, std::string_view name);

}  // namespace aleph::voxel::minecraft
