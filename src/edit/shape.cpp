#include "edit/shape.h"

namespace aleph::edit {
namespace {

constexpr Interval kWholeLine{-INFINITY, INFINITY};

Interval shared(Interval one, Interval other) {
  return {std::max(one.enter, other.enter), std::min(one.leave, other.leave)};
}

Interval hull(Interval one, Interval other) {
  return other.isEmpty() ? one : Interval{std::min(one.enter, other.enter), std::max(one.leave, other.leave)};
}

/// Where `start + speed * t` is within `half` of zero.
Interval withinSlab(double start, double speed, double half) {
  if (speed == 0) return std::abs(start) <= half ? kWholeLine : Interval{};
  const double middle = -start / speed, reach = half / std::abs(speed);
  return {middle - reach, middle + reach};
}

// From the point of closest approach, which keeps a small ball exact from afar (Haines et al. 2019).
Interval withinBall(dvec3 start, dvec3 step, double radius) {
  const double pace = dot(step, step);
  if (pace < 1e-18) return dot(start, start) <= radius * radius ? kWholeLine : Interval{};
  const double middle = -dot(start, step) / pace;
  const dvec3 closest = start + step * middle;
  const double room = radius * radius - dot(closest, closest);
  if (room <= 0) return {};
  const double reach = std::sqrt(room / pace);
  return {middle - reach, middle + reach};
}

}  // namespace

Shape::Shape(const Stroke& stroke, const WorldPosition& origin, double leastHalf)
    : start_(positionOf(stroke.at) - origin),
      span_(dvec3(stroke.span) / 1000.0),
      half_(glm::max(dvec3(stroke.half) / 1000.0, leastHalf)),
      tip_(stroke.tip) {}

Shape Shape::grown(double by) const {
  Shape larger = *this;
  larger.half_ += by;
  return larger;
}

void Shape::forEachSlab(const auto& visit) const {
  for (const dvec3 axis : {dvec3(1, 0, 0), dvec3(0, 1, 0), dvec3(0, 0, 1)}) {
    visit(axis, dot(axis, reach()));
    if (const dvec3 side = cross(axis, span_); side != dvec3(0)) visit(side, dot(abs(side), half_));
  }
}

double Shape::distanceTo(dvec3 point) const {
  if (tip_ == Tip::Ball) {
    const double share = std::clamp(dot(point - start_, span_) / (dot(span_, span_) + 1e-18), 0.0, 1.0);
    return distance(point, start_ + span_ * share) - half_.x;
  }
  double farthest = -INFINITY;
  forEachSlab([&](dvec3 normal, double half) {
    farthest = std::max(farthest, (std::abs(dot(point - middle(), normal)) - half) / length(normal));
  });
  return farthest;
}

vec3 Shape::normalAt(dvec3 point) const {
  constexpr double kStep = 1e-4;
  const auto slope = [&](dvec3 way) { return distanceTo(point + way * kStep) - distanceTo(point - way * kStep); };
  return normalize(dvec3(slope({1, 0, 0}), slope({0, 1, 0}) + 1e-12, slope({0, 0, 1})));
}

Interval Shape::along(dvec3 origin, dvec3 step) const {
  const dvec3 fromMiddle = origin - middle();
  if (tip_ == Tip::Box) {
    Interval inside = kWholeLine;
    forEachSlab([&](dvec3 normal, double half) {
      inside = shared(inside, withinSlab(dot(fromMiddle, normal), dot(step, normal), half));
    });
    return inside;
  }
  const Interval first = withinBall(origin - start_, step, half_.x);
  if (span_ == dvec3(0)) return first;
  const double squared = dot(span_, span_);
  const auto across = [&](dvec3 vector) { return vector - span_ * (dot(vector, span_) / squared); };
  const Interval shaft = shared(withinBall(across(fromMiddle), across(step), half_.x),
                                withinSlab(dot(fromMiddle, span_), dot(step, span_), squared / 2));
  return hull(hull(first, shaft), withinBall(origin - start_ - span_, step, half_.x));
}

}  // namespace aleph::edit
