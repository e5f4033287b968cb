#include "land/land.h"

#include <cassert>

#include "core/hash.h"
#include "land/kernels.h"

namespace aleph::land {

Land::Land(std::string_view seed, HeightFunction height)
    : seed_(hashRange(seed)), drainage_(std::make_shared<Drainage>(seed_)) {
  if (height) ownHeight_ = std::make_shared<HeightFunction>(std::move(height));
}

std::vector<Reach> Land::reachesNear(Point least, Point most, float metres) const {
  if (ownHeight_) return {};
  const vec2 margin(metres + kMostMeanderMetres);
  return drainage_->reachesIn(least + -margin, most + margin);
}

Shape Land::shape(const Grid& grid) const {
  const ivec2 farthest = glm::max(glm::abs(grid.first), glm::abs(grid.end() - 1));
  assert(grid.span * std::max(farthest.x, farthest.y) / grid.steps <= kMostGridMetres * kUnitsPerMetre);
  if (ownHeight_) return shapeFrom(*ownHeight_, grid);
  const std::vector<Reach> reaches = reachesNear(grid.pointOf(grid.first.x, grid.first.y),
                                                 grid.pointOf(grid.end().x - 1, grid.end().y - 1), kValleyMetres);
  return raiseRelief(seed_, grid, gatherWaters(seed_, grid, reaches));
}

Cover Land::cover(const Grid& grid, const Shape& shape) const { return spreadCover(seed_, grid, shape); }

Spot Land::at(Point point) const {
  const Shape here = shape({.corner = point, .span = 1});
  return {here.height.at(0, 0), here.water.at(0, 0), here.shore.at(0, 0)};
}

Point Land::along(const Reach& reach, float share) const {
  constexpr int kRefinements = 24;
  const Point straight = reach.from + (reach.to - reach.from) * share;
  vec2 aside(0);
  for (int step = 0; step < kRefinements; ++step) aside -= (aside + meanderAt(seed_, straight + aside)) * 0.7f;
  return straight + aside;
}

GroundType groundTypeAt(const Shape& shape, const Cover& cover, int x, int z) {
  constexpr float kWidestStream = 12;  // Running water leaves gravel, and still water sand.
  if (shape.water.at(x, z) > shape.height.at(x, z)) return GroundType::Water;
  if (cover.snow.at(x, z) > 0.5f) return GroundType::Snow;
  if (cover.rock.at(x, z) > 0.5f) return GroundType::Rock;
  if (cover.sand.at(x, z) > 0.5f) {
    const bool byStream = shape.shore.at(x, z) < kWidestStream && shape.halfWidth.at(x, z) < kWidestStream;
    return byStream ? GroundType::Gravel : GroundType::Sand;
  }
  return cover.forest.at(x, z) > 0.5f ? GroundType::Forest : GroundType::Grass;
}

}  // namespace aleph::land
