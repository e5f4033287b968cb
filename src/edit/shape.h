#pragma once

#include <span>

#include "edit/stroke.h"

namespace aleph::edit {

/// A part of a line, in lengths of its step.
struct Interval {
  double enter = INFINITY;
  double leave = -INFINITY;

  bool isEmpty() const { return !(enter < leave); }
};

inline constexpr Interval kWholeLine{-INFINITY, INFINITY};

/// The space that a stroke's tip sweeps, which is convex. Points are metres from an origin nearby.
class Shape {
 public:
  /// No half side of the tip is less than `leastHalf`.
  Shape(const Stroke& stroke, const WorldPosition& origin, double leastHalf = 0);

  Shape grown(double by) const;
  dvec3 middle() const { return start_ + span_ / 2.0; }
  /// Of the box around it.
  dvec3 reach() const { return abs(span_) / 2.0 + half_; }

  /// Negative inside. It is never more than the true distance.
  double distanceTo(dvec3 point) const;
  /// Outward, at a point of its surface.
  vec3 normalAt(dvec3 point) const;
  Interval along(dvec3 origin, dvec3 step) const;
  /// As `along`, for the lines from `origin`, `origin + across` and so on.
  void alongRows(dvec3 origin, dvec3 step, dvec3 across, std::span<Interval> rows) const;

 private:
  /// Calls `visit(normal, half)` for each pair of a swept box's faces. The normal may have any length.
  void forEachSlab(const auto& visit) const;

  dvec3 start_;
  dvec3 span_;
  dvec3 half_;
  double perSpanSquared_;
  Tip tip_;
};

}  // namespace aleph::edit
