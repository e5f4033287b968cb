#include "scene/canopy.h"

#include "scenery/drawing/maths.h"
#include "scenery/layout/woods.h"

namespace aleph::scene {
namespace {

/// The height of the highest of four domes, from 0 to 1: cellular noise (Worley, 1996) on a lattice of `units`.
float crownAt(land::Point point, int64_t units) {
  constexpr float kStray = 0.6f;  // Of a tree from its lattice point, in cells.
  constexpr float kRadius = 0.68f;
  const ivec2 cell(floorDiv(point.x, units), floorDiv(point.z, units));  // It wraps, as the hash does.
  const vec2 inCell = vec2(floorMod(point.x, units), floorMod(point.z, units)) / static_cast<float>(units);
  float highest = 0;
  for (const ivec2 corner : {ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1)}) {
    const float chance = scenery::chanceAt(cell.x + corner.x, cell.y + corner.y);
    const vec3 chances(chance, scenery::fraction(chance * 256), scenery::fraction(chance * 65536));
    const vec2 away = inCell - vec2(corner) - (vec2(chances) - 0.5f) * kStray;
    highest = std::max(highest, (0.6f + 0.4f * chances.z) * (1 - dot(away, away) / square(kRadius)));
  }
  return highest;
}

}  // namespace

Canopy canopyOn(const land::Land& land, const land::Grid& grid, const land::Cover& cover, float share) {
  constexpr float kGapHeight = 8;
  constexpr float kCrownHeight = 7;
  constexpr float kMeanCrown = 0.55f;
  float size = scenery::kTreeSquareMetres;
  while (size < 1.2f * grid.spacing()) size *= 2;
  const float contrast = std::sqrt(scenery::kTreeSquareMetres / size);
  Canopy canopy{land::Field(grid), land::Field(grid), scenery::treeMoodsOn(land, grid)};
  for (int z = grid.first.y; z < grid.end().y; ++z) {
    for (int x = grid.first.x; x < grid.end().x; ++x) {
      const float forest = cover.forest.at(x, z);
      if (forest == 0) continue;
      const float crown = scenery::blend(kMeanCrown, crownAt(grid.pointOf(x, z), land::toUnits(size)), contrast);
      canopy.crown.at(x, z) = crown;
      canopy.height.at(x, z) = (kGapHeight + kCrownHeight * crown) * share * smoothstep(0.3f, 1, forest);
    }
  }
  return canopy;
}

}  // namespace aleph::scene
