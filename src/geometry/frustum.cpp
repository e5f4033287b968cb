#include "geometry/frustum.h"

#include <cassert>

namespace aleph::geometry {
namespace {

constexpr size_t kMostCorners = 12;

struct Polygon {
  std::array<vec3, 2 * kMostCorners> corners;  // A plane adds one corner, or more where rounding blurs an edge.
  size_t count = 0;

  void add(vec3 corner) {
    if (count < corners.size()) corners[count++] = corner;
  }
};

/// Sutherland and Hodgman, 1974.
Polygon keepInside(const Polygon& polygon, vec4 plane) {
  Polygon kept;
  for (size_t index = 0; index < polygon.count; ++index) {
    const vec3 from = polygon.corners[index];
    const vec3 to = polygon.corners[(index + 1) % polygon.count];
    const float fromDepth = glm::dot(plane, vec4(from, 1));
    const float toDepth = glm::dot(plane, vec4(to, 1));
    if (fromDepth >= 0) kept.add(from);
    if ((fromDepth >= 0) != (toDepth >= 0)) kept.add(glm::mix(from, to, fromDepth / (fromDepth - toDepth)));
  }
  return kept;
}

}  // namespace

Frustum::Frustum(const mat4& toClip, const ScreenRect& window) : toClip_(toClip), window_(window) {
  const mat4 rows = glm::transpose(toClip);
  planes_ = {rows[0] - window.low.x * rows[3], window.high.x * rows[3] - rows[0],  //
             rows[1] - window.low.y * rows[3], window.high.y * rows[3] - rows[1]};
}

bool Frustum::sees(const Box& box, const Placement& placement) const {
  const vec4 centre(placement.toOuter(box.centre()), 1);
  const vec3 reach = 0.5f * box.size();
  return std::ranges::all_of(planes_, [&](vec4 plane) {
    return glm::dot(plane, centre) + glm::dot(glm::abs(placement.unrotate(vec3(plane))), reach) >= 0;
  });
}

ScreenRect Frustum::windowThrough(std::span<const vec3> opening) const {
  assert(opening.size() <= kMostCorners);
  constexpr float kNearestMetres = 0.01f;  // Nearer than this, a corner's place on the screen is lost in rounding.
  Polygon seen;
  for (const vec3 corner : opening) seen.add(corner);
  for (const vec4 plane : planes_) seen = keepInside(seen, plane);

  ScreenRect covered{vec2(kInfinity), vec2(-kInfinity)};
  for (const vec3 corner : std::span(seen.corners).first(seen.count)) {
    const vec4 clip = toClip_ * vec4(corner, 1);
    if (clip.w < kNearestMetres) return window_;
    covered = covered.unitedWith({vec2(clip) / clip.w, vec2(clip) / clip.w});
  }
  return {glm::max(covered.low, window_.low), glm::min(covered.high, window_.high)};
}

}  // namespace aleph::geometry
