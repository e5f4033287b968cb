#pragma once

#include <array>
#include <span>

#include "geometry/shapes.h"

namespace aleph::geometry {

/// A rectangle of the screen, which runs from -1 to 1 along both axes.
struct ScreenRect {
  vec2 low{-1};
  vec2 high{1};

  bool empty() const { return low.x >= high.x || low.y >= high.y; }
  ScreenRect unitedWith(const ScreenRect& other) const {
    return {glm::min(low, other.low), glm::max(high, other.high)};
  }
};

/// What a perspective camera sees through a rectangle of its screen. It has no near or far plane, so any convention
/// for depth will do.
class Frustum {
 public:
  explicit Frustum(const mat4& toClip, const ScreenRect& window = {});

  const ScreenRect& window() const { return window_; }

  /// Never false for a box that can be seen; may be true for one near an edge that cannot.
  bool sees(const Box& box, const Placement& placement = {}) const;

  /// The part of the window that a flat, convex opening covers (Luebke and Georges, 1995). It has at most 12 corners.
  ScreenRect windowThrough(std::span<const vec3> opening) const;

 private:
  mat4 toClip_;
  ScreenRect window_;
  std::array<vec4, 4> planes_;  ///< Positive inside.
};

}  // namespace aleph::geometry
