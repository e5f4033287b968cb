#pragma once

#include "scene/edits/patterns.h"
#include "scene/ground/soils.h"
#include "scene/ground/strata.h"
#include "voxel/growing_palette.h"

namespace aleph::scene {

/// Columns of ground, whose skin and water have been drawn.
struct GroundToCarve {
  edit::Lattice lattice;
  ivec2 count{};
  scenery::Season season = scenery::Season::Summer;
  /// The first cell above the ground, from one column before the first to one past the last.
  std::function<int(int x, int z)> topAt;
  std::function<Strata(int x, int z)> strataAt;
  bool hasSkirts = false;  ///< Whether it is to meet ground of another resolution.
};

/// Applies strokes to the voxels, so that they are again a closed surface. Returns, row by row, the columns whose top
/// has been dug, covered or painted.
std::vector<bool> carve(const GroundToCarve& ground, std::span<const edit::Stroke> strokes, voxel::BrickGrid& voxels,
                        voxel::GrowingPalette& palette);

}  // namespace aleph::scene
