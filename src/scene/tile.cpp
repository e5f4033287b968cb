#include "scene/tile.h"

#include "scene/tile_paint.h"
#include "scene/tile_shadows.h"

namespace aleph::scene {
namespace {

void sampleHeights(const land::Land& land, const land::Grid& grid, Tile& tile) {
  const land::Shape shape = land.shape(grid);
  tile.heights.reserve(static_cast<size_t>(grid.count.x) * grid.count.y);
  for (int z = 0; z < grid.count.y; ++z) {
    for (int x = 0; x < grid.count.x; ++x)
      tile.heights.push_back(std::max(shape.height.at(x, z), shape.water.at(x, z)));
  }
  const auto [lowest, highest] = std::ranges::minmax(tile.heights);
  tile.lowest = lowest;
  tile.highest = highest;
}

}  // namespace

std::optional<Tile> makeTile(const TileRecipe& recipe, land::Point corner, int64_t span, int segments, int texels,
                             const std::function<bool()>& proceed) {
  const auto gridOf = [&](int steps) {
    land::Grid grid{.corner = corner, .span = span, .steps = steps, .count = ivec2(steps + 1)};
    grid.coarseness = grid.spacing() * 0.7f;
    return grid;
  };
  Tile tile;
  sampleHeights(recipe.land, gridOf(segments), tile);
  const land::Grid grid = gridOf(texels);
  if (!proceed()) return std::nullopt;
  const land::Shape shape = recipe.land.shape(withShadowApron(grid, recipe.toLight));
  if (!proceed()) return std::nullopt;
  const land::Field light = lightOn(recipe.land, grid, shape, recipe.toLight);
  if (!proceed()) return std::nullopt;
  paintTile(recipe, grid, shape, light, tile);
  return tile;
}

}  // namespace aleph::scene
