#include "scene/ground/volume.h"

#include "land/noise.h"
#include "scene/ground/soils.h"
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
  constexpr float kTurfDepth = 0.12f;
  constexpr float kDriftDepth = 0.6f;               // Of sand, gravel and snow.
  constexpr scenery::Range kSoilDepth{2.4f, 0.5f};  // From level ground to a slope of 45 degrees.
  static const voxel::Palette kSoils = soilPalette(scenery::Season::Summer, 0);
  const land::Spot spot = spotAt(position);
  const auto height = static_cast<float>(position.y.approximately());
  if (height > spot.height) return height < spot.water ? Stuff::Water : Stuff::Air;

  const scenery::Survey survey = surveyAround(position);
  const Stuff cover = kSoils[plotAt(survey, {0, 0}, scenery::Season::Summer, {}, 0.5f).soil.first].stuff;
  const float depth = spot.height - height;
  if (cover == Stuff::Rock || depth < (cover == Stuff::Turf ? kTurfDepth : kDriftDepth)) return cover;
  const vec3 normal = survey.normalAt({0, 0}, survey.grid.spacing());
  const float unevenness = land::noise(hashOf(layout_.land().seed(), 4), 6, survey.grid).at(0, 0);
  const float bedrock = kSoilDepth.at(saturate(length(scenery::inPlan(normal)) / normal.y)) * (1 + unevenness / 2);
  return cover != Stuff::Snow && depth < bedrock ? Stuff::Soil : Stuff::Rock;
}

}  // namespace aleph::scene
