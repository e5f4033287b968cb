#include "worlds/vox/composition.h"

#include <map>

namespace aleph::vox {

Orbit orbitAround(std::span<const vec3> points, Look look, vec2 spread, bool isOrthographic) {
  const mat3 axes(look.right(), look.up(), look.forward());
  // Each side of the view is a plane that touches the points. The eye is where the pair that needs more room meets.
  const vec2 slope = isOrthographic ? vec2(0) : spread;
  vec2 low(INFINITY), high(-INFINITY), heights(INFINITY, -INFINITY);
  for (const vec3 point : points) {
    const vec3 seen = point * axes;
    low = glm::min(low, vec2(seen) + slope * seen.z);
    high = glm::max(high, vec2(seen) - slope * seen.z);
    heights = {std::min(heights.x, point.y), std::max(heights.y, point.y)};
  }
  const vec2 back = (high - low) / (2.0f * spread);
  const vec3 middle = axes * vec3((low + high) / 2.0f, 0);
  const float level = dot(look.forward(), look.ahead());
  constexpr float kSteep = 0.1f;  // A view from above meets the axis nowhere, or anywhere.
  const float depth =
      level > kSteep ? -dot(middle, look.ahead()) / level : ((heights.x + heights.y) / 2 - middle.y) / look.forward().y;
  return {middle + look.forward() * depth, std::max(back.x, back.y) + (isOrthographic ? 0 : depth)};
}

std::vector<vec3> spun(std::span<const vec3> points) {
  constexpr int kSteps = 48;
  std::map<float, float> radii;  // By height.
  for (const vec3 point : points) radii[point.y] = std::max(radii[point.y], std::hypot(point.x, point.z));
  std::vector<vec3> rings;
  for (const auto [height, radius] : radii) {
    for (int step = 0; step < kSteps; ++step)
      rings.push_back(Look{360.0f * static_cast<float>(step) / kSteps}.ahead() * radius + vec3(0, height, 0));
  }
  return rings;
}

}  // namespace aleph::vox
