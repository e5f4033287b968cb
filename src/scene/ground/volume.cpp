#include "scene/ground/volume.h"

#include "edit/stretches.h"
#include "scene/edits/patterns.h"
#include "scene/ground/strata.h"
#include "scenery/drawing/maths.h"
#include "scenery/layout/sculpture.h"

namespace aleph::scene {

using voxel::Stuff;

scenery::Survey GroundVolume::surveyAround(const WorldPosition& position) const {
  constexpr float kSpacing = 0.25f;
  return layout_.survey(scenery::exactGrid(land::Point::under(position), kSpacing, -1, 1));
}

GroundVolume GroundVolume::after(size_t strokes) const {
  GroundVolume earlier = *this;
  earlier.strokes_.truncate(strokes);
  return earlier;
}

float GroundVolume::depthAt(const WorldPosition& position, const land::Spot& spot) const {
  const scenery::Sculpture* sculpture = layout_.sculpture();
  return sculpture != nullptr ? sculpture->at(position, spot.height)
                              : static_cast<float>(spot.height - position.y.approximately());
}

vec3 GroundVolume::normalAt(const WorldPosition& position) const {
  if (layout_.sculpture() != nullptr) {
    const auto at = [&](dvec3 step) { return depthAt(position + step, spotAt(position + step)); };
    const auto fall = [&](dvec3 step) { return at(-step) - at(step); };
    return normalize(vec3(fall({0.05, 0, 0}), fall({0, 0.05, 0}) + 1e-9f, fall({0, 0, 0.05})));
  }
  if (tiles_) return tiles_->normalAt(position);
  const scenery::Survey survey = surveyAround(position);
  return survey.normalAt({0, 0}, survey.grid.spacing());
}

Stuff GroundVolume::stuffAt(const WorldPosition& position) const {
  const land::Spot spot = spotAt(position);
  const auto height = static_cast<float>(position.y.approximately());
  const std::optional<size_t> shaper = lastAt(strokes_, position, edit::kShaping);
  if (shaper ? strokes_[*shaper].action == edit::Action::Dig : depthAt(position, spot) < 0)
    return height > spot.height && height < spot.water ? Stuff::Water : Stuff::Air;
  if (const auto last = lastAt(strokes_, position, edit::kBrushing)) return stuffOf(strokes_[*last].fill);
  constexpr float kCover = 0.1f;  // Metres.
  if (height > spot.height + kCover)
    return depthAt(position + dvec3(0, kCover, 0), spot) < 0 ? Stuff::Turf : Stuff::Rock;
  if (tiles_ && height > spot.height - kCover) return tiles_->coverAt(position);
  const scenery::Survey survey = surveyAround(position);
  const Plot plot = plotAt(survey, {0, 0}, scenery::Season::Summer, {}, 0.5f);
  return StrataField(survey, layout_.land().seed()).at({0, 0}, plot).stuffAt(spot.height - height);
}

double GroundVolume::sculptedFloorAt(const WorldPosition& position, const land::Spot& spot) const {
  constexpr double kLeastStep = 0.05, kPrecision = 1e-3;  // Metres.
  std::vector<edit::Shape> holes;
  for (const edit::Stroke& stroke :
       strokes_.within(edit::Bounds::around(position, vec3(0)).column(), only(edit::Action::Dig)))
    holes.emplace_back(stroke, position);
  const auto depthAfter = [&](double rise) {
    double depth = depthAt(position + dvec3(0, rise, 0), spot);
    for (const edit::Shape& hole : holes) depth = std::min(depth, hole.distanceTo({0, rise, 0}));
    return depth;
  };
  double before = 0, past = 0, depth = depthAfter(0);
  const bool isInside = depth > 0;
  while ((depth > 0) == isInside) {
    before = past;
    past += (isInside ? 1 : -1) * std::max(std::abs(depth) / scenery::Sculpture::kSteepest, kLeastStep);
    depth = depthAfter(past);
  }
  while (std::abs(past - before) > kPrecision) {
    const double middle = (before + past) / 2;
    ((depthAfter(middle) > 0) == isInside ? before : past) = middle;
  }
  return position.y.approximately() + std::max(before, past);
}

double GroundVolume::floorAt(const WorldPosition& position, const land::Spot& spot) const {
  constexpr double kDeepest = 2e-3 * edit::Stroke::kMostHeight;
  if (layout_.sculpture() != nullptr) return sculptedFloorAt(position, spot);
  if (strokes_.empty()) return spot.height;
  const WorldPosition surface{position.x, Coordinate{} + spot.height, position.z};
  const double depth = surface.y - position.y;
  for (const edit::Stretch& stretch :
       stretchesAlong(strokes_, surface, {0, -1, 0}, kDeepest, only(edit::Action::Dig))) {
    if (!stretch.stroke && stretch.to > depth) return spot.height - stretch.from;
  }
  return spot.height;
}

double GroundVolume::footingAt(const WorldPosition& position) const {
  const land::Spot spot = spotAt(position);
  const bool isAfloat = spot.footing() > spot.height && position.y.approximately() > spot.height;
  return std::max<double>(isAfloat ? spot.footing() : -INFINITY, floorAt(position, spot));
}

vec2 GroundVolume::wayClear(const WorldPosition& centre, float radius) const {
  constexpr int kWays = 16;
  constexpr size_t kMostHeeded = 8;
  vec2 way(0);
  if (strokes_.empty()) return way;
  const std::vector<edit::Stroke> near = strokes_.within(edit::Bounds::around(centre, vec3(radius)), edit::kShaping);
  for (const edit::Stroke& stroke : std::span(near).last(std::min(near.size(), kMostHeeded))) {
    const edit::Shape shape = edit::Shape(stroke, centre).grown(radius);
    if (shape.distanceTo(scenery::atHeight(way, 0)) >= 0) continue;
    vec2 least(INFINITY);
    for (int index = 0; index < kWays; ++index) {
      const vec3 heading = scenery::heading(scenery::kTurn * scenery::shareOf(index, kWays));
      const auto metres = static_cast<float>(shape.along(scenery::atHeight(way, 0), heading).leave);
      if (std::abs(metres) < length(least)) least = scenery::inPlan(heading) * metres;
    }
    if (std::isfinite(least.x)) way += least;
  }
  return way;
}

}  // namespace aleph::scene
