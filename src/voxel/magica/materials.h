#pragma once

#include "voxel/magica/cursor.h"
#include "voxel/palette.h"

namespace aleph::voxel::magica {

/// The colours of a file that has no RGBA chunk.
Palette defaultPalette();

void readColours(Cursor chunk, Palette& palette);      ///< RGBA
void readMaterial(Cursor chunk, Palette& palette);     ///< MATL
void readOldMaterial(Cursor chunk, Palette& palette);  ///< MATT

}  // namespace aleph::voxel::magica
