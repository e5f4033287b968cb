#pragma once

#include "land/land.h"

namespace aleph::scenery {

enum class Crop : uint8_t { None, Pasture, Orchard, Hay, Wheat, Barley, Mustard, Roots };

inline bool isSown(Crop crop) { return crop >= Crop::Hay; }

/// What people have done to the ground at one sample.
struct LandUse {
  static constexpr float kFar = 1e3;

  float wear = 0;          ///< From 0 where nobody walks to 1 on the bare earth of a path.
  float cobbles = 0;       ///< The same for what is paved,
  float tended = 0;        ///< and for a garden or a green, where the grass is short.
  float fromCrown = kFar;  ///< Metres from the middle of the nearest way that carts use.
  Crop crop = Crop::None;
  float inset = 0;  ///< Metres from the field's edge, or from a road or a river in it.
  float row = 0;    ///< Metres across the field's furrows.
  float tone = 0;   ///< The field's own, from 0 to 1.

  /// A strip along the edge is left wild.
  Crop growing() const { return inset > 1.5f ? crop : Crop::None; }
};

/// The ground of a grid, and ways to read it between the samples. Offsets are metres from the grid's corner.
struct Survey {
  /// The land as it is, before anyone uses it.
  Survey(const land::Land& land, const land::Grid& samples)
      : grid(samples),
        shape(land.shape(samples.grown(ivec2(1), ivec2(1)))),
        cover(land.cover(samples, shape)),
        uses(static_cast<size_t>(samples.count.x) * samples.count.y) {}

  land::Grid grid;
  land::Shape shape;  ///< It reaches one sample beyond the grid.
  land::Cover cover;
  std::vector<LandUse> uses;

  LandUse& useAt(int x, int z) { return uses[(z - grid.first.y) * grid.count.x + x - grid.first.x]; }
  const LandUse& useAt(int x, int z) const { return uses[(z - grid.first.y) * grid.count.x + x - grid.first.x]; }
  /// Of the nearest sample.
  const LandUse& useAt(vec2 offset) const {
    const ivec2 sample = glm::clamp(ivec2(glm::floor(offset / grid.spacing() + 0.5f)), grid.first, grid.end() - 1);
    return useAt(sample.x, sample.y);
  }

  /// Bilinear, and clamped to the grid.
  float valueAt(const land::Field& field, vec2 offset) const {
    const vec2 place = glm::clamp(offset / grid.spacing(), vec2(grid.first), vec2(grid.end() - 1));
    const ivec2 low = glm::min(ivec2(glm::floor(place)), grid.end() - 2);
    const vec2 share = place - vec2(low);
    const auto alongRow = [&](int z) { return glm::mix(field.at(low.x, z), field.at(low.x + 1, z), share.x); };
    return glm::mix(alongRow(low.y), alongRow(low.y + 1), share.y);
  }

  float heightAt(vec2 offset) const { return valueAt(shape.height, offset); }
  /// Lower in a hollow, by as much as the true ground may sag between the samples. What stands there does not float.
  float footingAt(vec2 offset) const {
    const float height = heightAt(offset);
    const auto sag = [&](vec2 step) {
      return std::max(heightAt(offset - step) + heightAt(offset + step) - 2 * height, 0.0f);
    };
    return height - (sag({grid.spacing(), 0}) + sag({0, grid.spacing()})) / 3;
  }
  float shoreAt(vec2 offset) const { return valueAt(shape.shore, offset); }
  /// Negative under water.
  float freeboardAt(vec2 offset) const { return heightAt(offset) - valueAt(shape.water, offset); }

  /// Of the ground within `reach` metres.
  vec3 normalAt(vec2 offset, float reach) const {
    const auto fall = [&](vec2 step) { return heightAt(offset - step) - heightAt(offset + step); };
    return normalize(vec3(fall({reach, 0}), 2 * reach, fall({0, reach})));
  }
  /// Its length is the fall over a metre.
  vec2 downhillAt(vec2 offset, float reach) const {
    const vec3 normal = normalAt(offset, reach);
    return vec2(normal.x, normal.z) / normal.y;
  }
  /// The current, in metres a second. It follows the fall of the water's level, and is faster where that is steep.
  vec2 flowAt(vec2 offset) const {
    constexpr float kWidestRiver = 10, kFastest = 2;
    const float reach = grid.spacing();
    const auto fall = [&](vec2 step) {
      return valueAt(shape.water, offset - step) - valueAt(shape.water, offset + step);
    };
    const vec2 downstream = vec2(fall({reach, 0}), fall({0, reach})) / (2 * reach);
    const float slope = length(downstream);
    if (slope < 1e-5f || valueAt(shape.halfWidth, offset) > kWidestRiver) return {};
    return downstream / slope * std::min(0.25f + 7 * std::sqrt(slope), kFastest);
  }
  /// A unit vector, where there is a river or a small lake nearby.
  vec2 toShoreAt(vec2 offset, float reach) const {
    const auto fall = [&](vec2 step) { return shoreAt(offset - step) - shoreAt(offset + step); };
    return normalize(vec2(fall({reach, 0}), fall({0, reach})) + 1e-6f);
  }
};

/// Visits each sample within a rectangle about `centre`, with its point from there.
void forEachSampleIn(const land::Grid& grid, land::Point centre, vec2 low, vec2 high, const auto& visit) {
  const vec2 corner = grid.corner - centre;
  const auto indexOf = [&](vec2 point) {
    return ivec2(glm::clamp(glm::floor((point - corner) / grid.spacing()), vec2(grid.first - 2), vec2(grid.end())));
  };
  const ivec2 first = glm::max(indexOf(low), grid.first);
  const ivec2 end = glm::min(indexOf(high) + 2, grid.end());
  for (int z = first.y; z < end.y && first.x < end.x; ++z) {
    for (int x = first.x; x < end.x; ++x) visit(x, z, grid.pointOf(x, z) - centre);
  }
}

/// Samples that are whole metres apart.
inline land::Grid coarseGrid(land::Point corner, int spacing, int first, int last) {
  return {corner, spacing * land::kUnitsPerMetre, 1, ivec2(first), ivec2(last - first + 1)};
}

/// A grid whose samples have the land's finest detail, however far apart they are.
inline land::Grid exactGrid(land::Point corner, float spacing, int first, int last) {
  constexpr int kSteps = 1000;
  constexpr float kFinest = 0.001f;
  return {corner, land::toUnits(double{spacing} * kSteps), kSteps, ivec2(first), ivec2(last - first + 1), kFinest};
}

}  // namespace aleph::scenery
