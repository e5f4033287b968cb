#pragma once

#include "aleph/export.h"
#include "core/files.h"
#include "land/grid.h"

namespace aleph::exports {

/// Lists what stands on a grid, as JSON. docs/export.md describes it.
void writePlacements(OutputFile& file, const Land& land, const land::Grid& grid, const OnProgress& onProgress);

}  // namespace aleph::exports
