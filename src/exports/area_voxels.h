#pragma once

#include "aleph/export.h"
#include "edit/saved_world.h"
#include "scenery/layout/layout.h"
#include "voxel/listing.h"

namespace aleph::exports {

/// The valley, with what was done to it.
struct EditedValley {
  scenery::Layout layout;
  scenery::Season season = scenery::Season::Summer;
  edit::Strokes strokes;
  std::span<const std::shared_ptr<const edit::ImportedFile>> files;
};

/// Throws InputError for an area past a limit.
land::Grid voxelGridOf(const Area& area);

/// Draws an area into one grid, whose origin is the ground at its middle, and returns the palette. Of two voxels in one
/// cell, the later counts.
voxel::Palette drawArea(const EditedValley& valley, const land::Grid& grid, const voxel::VoxelVisitor& draw,
                        const OnProgress& onProgress);

/// Writes it as a MagicaVoxel file, or as a glTF binary of those voxels' faces.
void writeVox(const EditedValley& valley, const Area& area, const std::string& path, const OnProgress& onProgress);
void writeMesh(const EditedValley& valley, const Area& area, const std::string& path, const OnProgress& onProgress);

}  // namespace aleph::exports
