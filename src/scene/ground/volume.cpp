#include "scene/ground/volume.h"

#include "edit/stretches.h"
#include "scene/edits/patterns.h"
#include "scene/ground/strata.h"
#include "scenery/drawing/maths.h"

namespace aleph::scene {

using voxel::Stuff;

scenery::Survey GroundVolume::surveyAround(const WorldPosition& position) const {
  constexpr float kSpacing = 0.25f;
  return layout_.survey(scenery::exactGrid(land::Point::under(position), kSpacing, -1, 1));
}

vec3 GroundVolume::normalAt(const WorldPosition& position) const {
  const scenery::Survey survey = surveyAround(position);
  return survey.normalAt({0, 0}, survey.grid.spacing());
}

Stuff GroundVolume::stuffAt(const WorldPosition& position) const {
  const land::Spot spot = spotAt(position);
  const auto height = static_cast<float>(position.y.approximately());
  const std::optional<size_t> shaper = lastAt(strokes_, position, edit::kShaping);
  if (shaper ? strokes_[*shaper].action == edit::Action::Dig : height > spot.height)
    return height > spot.height && height < spot.water ? Stuff::Water : Stuff::Air;
  if (const auto last = lastAt(strokes_, position, edit::kBrushing)) return stuffOf(strokes_[*last].fill);
  const scenery::Survey survey = surveyAround(position);
  const Plot plot = plotAt(survey, {0, 0}, scenery::Season::Summer, {}, 0.5f);
  return StrataField(survey, layout_.land().seed()).at({0, 0}, plot).stuffAt(spot.height - height);
}

double GroundVolume::floorAt(const WorldPosition& position, const land::Spot& spot) const {
  constexpr double kDeepest = 2e-3 * edit::Stroke::kMostHeight;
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
  return isAfloat ? spot.footing() : floorAt(position, spot);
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
