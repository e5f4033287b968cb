#include "geometry/shapes.h"

namespace aleph::geometry {
namespace {

/// How far from `from` to `to` the segment's nearest point lies, from 0 to 1.
float nearestAlong(vec3 from, vec3 to, vec3 point) {
  const float squaredLength = glm::dot(to - from, to - from);
  return squaredLength > 0 ? saturate(glm::dot(point - from, to - from) / squaredLength) : 0;
}

}  // namespace

vec3 inverseDirection(const Ray& ray) {
  constexpr float kSteepest = 1e20f;
  return glm::clamp(1.0f / ray.direction, -kSteepest, kSteepest);
}

Barycentric nearestOn(const Triangle& triangle, vec3 point) {
  const auto& [a, b, c] = triangle;
  const vec3 normal = triangle.normal();
  const Barycentric projected =
      vec2(glm::dot(glm::cross(point - a, c - a), normal), glm::dot(glm::cross(b - a, point - a), normal)) /
      glm::dot(normal, normal);
  if (projected.x >= 0 && projected.y >= 0 && projected.x + projected.y <= 1) return projected;

  const float alongBC = nearestAlong(b, c, point);
  Barycentric nearest{};
  float least = kInfinity;
  for (const Barycentric onEdge :
       {vec2(nearestAlong(a, b, point), 0), vec2(0, nearestAlong(a, c, point)), vec2(1 - alongBC, alongBC)}) {
    const vec3 gap = interpolate(a, b, c, onEdge) - point;
    if (glm::dot(gap, gap) >= least) continue;
    least = glm::dot(gap, gap);
    nearest = onEdge;
  }
  return nearest;
}

}  // namespace aleph::geometry
