#pragma once

#include <span>
#include <vector>

#include "core/position.h"

namespace aleph::vox {

struct Orbit {
  vec3 centre{};
  float distance = 0;
};

/// The nearest view that has all the points in its picture, and in the middle of it. `spread` is the tangent of half
/// its width and height. Its centre is as near to the vertical axis as can be.
Orbit orbitAround(std::span<const vec3> points, Look look, vec2 spread, bool isOrthographic);

/// Rings around the vertical axis, which hold the points however they are turned about it.
std::vector<vec3> spun(std::span<const vec3> points);

}  // namespace aleph::vox
