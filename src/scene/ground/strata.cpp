#include "scene/ground/strata.h"

#include "land/noise.h"
#include "scenery/drawing/maths.h"

namespace aleph::scene {

using voxel::Stuff;

Stuff Strata::stuffAt(float depth) const {
  constexpr float kTurfDepth = 0.12f;
  constexpr float kDriftDepth = 0.6f;  // Of sand, gravel and snow.
  static const voxel::Palette kSoils = soilPalette(scenery::Season::Summer, 0);
  const Stuff top = kSoils[cover].stuff;
  if (top == Stuff::Rock || depth < (top == Stuff::Turf ? kTurfDepth : kDriftDepth)) return top;
  return top != Stuff::Snow && depth < bedrock ? Stuff::Soil : Stuff::Rock;
}

StrataField::StrataField(const scenery::Survey& survey, uint64_t seed)
    : survey_(survey), bedrock_(land::noise(hashOf(seed, 4), 6, survey.grid)) {
  constexpr scenery::Range kSoilDepth{2.4f, 0.5f};  // From level ground to a slope of 45 degrees.
  const land::Grid& grid = survey.grid;
  const land::Field& height = survey.shape.height;
  for (int z = grid.first.y; z < grid.end().y; ++z) {
    for (int x = grid.first.x; x < grid.end().x; ++x) {
      const vec2 rise(height.at(x + 1, z) - height.at(x - 1, z), height.at(x, z + 1) - height.at(x, z - 1));
      bedrock_.at(x, z) = kSoilDepth.at(saturate(length(rise) / (2 * grid.spacing()))) * (1 + bedrock_.at(x, z) / 2);
    }
  }
}

Strata StrataField::at(vec2 offset, const Plot& plot) const {
  const bool isPuddle = plot.soil.first == soil::kWater.first;
  return {survey_.heightAt(offset), isPuddle ? soil::kEarth.darkest() : plot.soil.at(plot.shade),
          survey_.valueAt(bedrock_, offset)};
}

}  // namespace aleph::scene
