#pragma once

#include "scene/edits/patterns.h"
#include "scene/ground/sculpted_lattice.h"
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
  bool hasSkirts = false;                     ///< Whether it is to meet ground of another resolution.
  const SculptedLattice* sculpted = nullptr;  ///< It comes before the strokes.
};

/// The cells of a block that are under the land. `topAt(x, z)` is the first cell above it.
edit::Rows groundIn(ivec3 corner, const std::function<int(int, int)>& topAt);

/// Applies strokes to the voxels, so that they are again a closed surface. Returns, row by row, the columns whose top
/// has been dug, covered or painted.
std::vector<bool> carve(const GroundToCarve& ground, std::span<const edit::Stroke> strokes, voxel::BrickGrid& voxels,
                        voxel::GrowingPalette& palette);

}  // namespace aleph::scene
