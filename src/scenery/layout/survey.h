#pragma once

#include "land/land.h"

namespace aleph::scenery {

/// The ground of a grid, and ways to read it between the samples. Offsets are metres from the grid's corner.
struct Survey {
  land::Grid grid;
  land::Shape shape;  ///< It reaches one sample beyond the grid.
  land::Cover cover;
  land::Field wear;  ///< From 0 where nobody walks to 1 on the bare earth of a path.

  /// Bilinear, and clamped to the grid.
  float valueAt(const land::Field& field, vec2 offset) const {
    const vec2 place = glm::clamp(offset / grid.spacing(), vec2(grid.first), vec2(grid.end() - 1));
    const ivec2 low = glm::min(ivec2(glm::floor(place)), grid.end() - 2);
    const vec2 share = place - vec2(low);
    const auto alongRow = [&](int z) { return glm::mix(field.at(low.x, z), field.at(low.x + 1, z), share.x); };
    return glm::mix(alongRow(low.y), alongRow(low.y + 1), share.y);
  }

  float heightAt(vec2 offset) const { return valueAt(shape.height, offset); }
  /// Negative under water.
  float freeboardAt(vec2 offset) const { return heightAt(offset) - valueAt(shape.water, offset); }

  /// Of the ground within `reach` metres.
  vec3 normalAt(vec2 offset, float reach) const {
    const auto fall = [&](vec2 step) { return heightAt(offset - step) - heightAt(offset + step); };
    return normalize(vec3(fall({reach, 0}), 2 * reach, fall({0, reach})));
  }
};

/// A grid whose samples have the land's finest detail, however far apart they are.
inline land::Grid exactGrid(land::Point corner, float spacing, int first, int last) {
  constexpr int kSteps = 1000;
  constexpr float kFinest = 0.001f;
  return {corner, land::toUnits(double{spacing} * kSteps), kSteps, ivec2(first), ivec2(last - first + 1), kFinest};
}

}  // namespace aleph::scenery
