// Land at a distance toward the light shades all that is under a ceiling: its height, less what the light climbs on the
// way. Near land comes from the tile's own samples. Far land casts smooth ceilings, so a coarse grid is enough.
#include "scene/tile_shadows.h"

#include <array>

#include "core/simd_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "scene/tile_shadows.cpp"
#include <hwy/foreach_target.h>

#include "land/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace aleph::scene::HWY_NAMESPACE {

using namespace land::HWY_NAMESPACE;  // NOLINT(google-build-using-namespace)

/// Raises the ceiling over each sample to `height`, read `offset` samples further on, less `climb`.
void raiseCeiling(const land::Grid& grid, const land::Field& height, vec2 offset, float climb, land::Field& ceiling) {
  const ivec2 whole(glm::floor(offset));
  const vec2 part = offset - vec2(whole);
  for (int z = 0; z < grid.count.y; ++z) {
    for (int x = 0; x < grid.count.x; x += kLanes) {
      const auto row = [&](int at) HWY_ATTR {
        return blend(load(height.at(x + whole.x, at)), load(height.at(x + whole.x + 1, at)), part.x);
      };
      const Floats there = blend(row(z + whole.y), row(z + whole.y + 1), part.y);
      store(most(load(ceiling.at(x, z)), there - climb), ceiling.at(x, z));
    }
  }
}

}  // namespace aleph::scene::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace aleph::scene {

HWY_EXPORT(raiseCeiling);

namespace {

using land::Field;
using land::Grid;

constexpr std::array<float, 5> kNearSteps{1.5f, 2.5f, 4, 6.5f, 10};  // In samples.
constexpr int kCoarseSteps = land::kMostLanes - 1;
constexpr float kFarStepRatio = 1.3f;
constexpr float kHighestPeak = 2600;    // Metres,
constexpr float kLongestShadow = 14e3;  // and so is this.
constexpr float kSoftness = 0.045f;     // The light's radius, as a slope. Wider than the sun's, to hide the steps.
constexpr float kNoCeiling = -1e4;

vec2 bearingOf(vec3 toLight) { return glm::normalize(vec2(toLight.x, toLight.z) + 1e-6f); }

/// No light comes under the first, and all of it over the second.
using Ceilings = std::array<Field, 2>;

/// How steeply the light's upper and lower edges climb.
vec2 climbsOf(vec3 toLight) {
  const float climb = toLight.y / (std::sqrt(1 - square(toLight.y)) + 1e-3f);
  return climb + vec2(kSoftness, -kSoftness);
}

Ceilings farCeilings(const land::Land& land, const Grid& fine, vec3 toLight) {
  const Grid coarse{.corner = fine.corner, .span = fine.span, .steps = kCoarseSteps, .count = ivec2(kCoarseSteps + 1)};
  const vec2 climbs = climbsOf(toLight);
  const float farthest = std::min(kHighestPeak / std::max(climbs[1], 0.01f), kLongestShadow);
  Ceilings ceilings{Field(coarse, kNoCeiling), Field(coarse, kNoCeiling)};
  // Every ring steps through the same distances, so their shadows agree.
  for (float distance = 1; distance < farthest; distance *= kFarStepRatio) {  // NOLINT(*-loop-counter)
    if (distance < kNearSteps.back() * kFarStepRatio * fine.spacing()) continue;
    Grid moved = coarse;
    moved.corner = coarse.corner + bearingOf(toLight) * distance;
    moved.coarseness = std::max(distance / 24, coarse.spacing() / 2);
    const Field height = land.shape(moved).height;
    for (int edge = 0; edge < 2; ++edge) {
      for (int z = 0; z <= kCoarseSteps; ++z) {
        for (int x = 0; x <= kCoarseSteps; ++x) {
          float& ceiling = ceilings[edge].at(x, z);
          ceiling = std::max(ceiling, height.at(x, z) - distance * climbs[edge]);
        }
      }
    }
  }
  return ceilings;
}

Field enlarged(const Field& coarse, const Grid& grid) {
  struct Between {
    int before;
    float share;
  };
  std::vector<Between> places;
  for (int index = 0; index <= grid.steps; ++index) {
    const int before = std::min(index * kCoarseSteps / grid.steps, kCoarseSteps - 1);
    places.push_back(
        {before, static_cast<float>(index * kCoarseSteps - before * grid.steps) / static_cast<float>(grid.steps)});
  }
  Field fine(grid);
  std::array<float, kCoarseSteps + 1> row{};
  for (int z = 0; z <= grid.steps; ++z) {
    const auto [above, down] = places[z];
    for (int x = 0; x <= kCoarseSteps; ++x) row[x] = glm::mix(coarse.at(x, above), coarse.at(x, above + 1), down);
    for (int x = 0; x <= grid.steps; ++x) {
      fine.at(x, z) = glm::mix(row[places[x].before], row[places[x].before + 1], places[x].share);
    }
  }
  return fine;
}

}  // namespace

Grid withShadowApron(const Grid& grid, vec3 toLight) {
  const ivec2 farthest(glm::floor(bearingOf(toLight) * kNearSteps.back()));
  return grid.grown(glm::max(-farthest, 1), glm::max(farthest + 1, 1));
}

Field lightOn(const land::Land& land, const Grid& grid, const land::Shape& shape, vec3 toLight) {
  Ceilings ceilings = farCeilings(land, grid, toLight);
  for (int edge = 0; edge < 2; ++edge) {
    ceilings[edge] = enlarged(ceilings[edge], grid);
    for (const float step : kNearSteps) {
      const float climb = step * grid.spacing() * climbsOf(toLight)[edge];
      HWY_DYNAMIC_DISPATCH(raiseCeiling)(grid, shape.height, bearingOf(toLight) * step, climb, ceilings[edge]);
    }
  }
  Field light(grid);
  for (int z = 0; z < grid.count.y; ++z) {
    for (int x = 0; x < grid.count.x; ++x) {
      const float surface = std::max(shape.height.at(x, z), shape.water.at(x, z));
      light.at(x, z) = smoothstep(ceilings[0].at(x, z), ceilings[1].at(x, z) + grid.spacing() * 0.1f, surface);
    }
  }
  return light;
}

}  // namespace aleph::scene
#endif
