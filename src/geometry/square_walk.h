#pragma once

#include "geometry/shapes.h"

namespace aleph::geometry {

/// A ray as seen from above, on its way through grids of squares (Amanatides and Woo, 1987).
class SquareWalk {
 public:
  explicit SquareWalk(const Ray& ray)
      : origin_(ray.origin.x, ray.origin.z),
        direction_(ray.direction.x, ray.direction.z),
        onward_(direction_.x >= 0, direction_.y >= 0),
        slowness_(1.0f / glm::max(abs(direction_), 1e-20f)) {}

  /// Calls `visit(square, from, to)` for each that it crosses between two distances, until that returns true.
  bool any(float side, float from, float to, const auto& visit) const {
    ivec2 square(glm::floor((origin_ + direction_ * from) / side));
    const ivec2 step = 2 * onward_ - 1;
    const vec2 apart = slowness_ * side;
    vec2 next = (vec2(square + onward_) * side - origin_) * vec2(step) * slowness_;
    for (;;) {
      const float leave = std::clamp(std::min(next.x, next.y), from, to);
      if (visit(square, from, leave)) return true;
      if (leave == to) return false;
      from = leave;
      next.x < next.y ? (square.x += step.x, next.x += apart.x) : (square.y += step.y, next.y += apart.y);
    }
  }

 private:
  vec2 origin_, direction_;
  ivec2 onward_;
  vec2 slowness_;
};

}  // namespace aleph::geometry
