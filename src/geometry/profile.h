#pragma once

#include <span>
#include <vector>

#include "core/math.h"

namespace aleph::geometry {

/// The outline of a moulding or of a turned piece, drawn with the open air on the right of the pen.
class Profile {
 public:
  Profile(float x, float y) : points_{{x, y}} {}

  Profile& lineTo(float x, float y);
  /// A parabola that leaves toward `control` and arrives from it.
  Profile& curveTo(vec2 control, vec2 end);
  /// Part of a circle; a positive angle runs anticlockwise.
  Profile& arcAround(vec2 centre, float angleDegrees);

  const std::vector<vec2>& points() const { return points_; }

  /// The stretches between its sharp corners. Neighbours share an end.
  std::vector<std::span<const vec2>> smoothRuns() const;

 private:
  std::vector<vec2> points_;
};

/// Which points to keep so that the line through them strays at most `tolerance` (Douglas and Peucker, 1973).
std::vector<size_t> simplify(std::span<const vec2> points, float tolerance);

}  // namespace aleph::geometry
