#include "edit/shape.h"

#include "edit/capsule_rows.h"

namespace aleph::edit {
namespace {

Interval shared(Interval one, Interval other) {
  return {std::max(one.enter, other.enter), std::min(one.leave, other.leave)};
}

/// Where `start + speed * t` is within `half` of zero.
Interval withinSlab(double start, double speed, double half) {
  if (speed == 0) return std::abs(start) <= half ? kWholeLine : Interval{};
  const double middle = -start / speed, reach = half / std::abs(speed);
  return {middle - reach, middle + reach};
}

// From the point of closest approach, which keeps a small ball exact from afar (Haines et al. 2019).
[[gnu::always_inline]] inline Interval withinBall(dvec3 start, dvec3 step, double radius) {
  const double pace = dot(step, step);
  if (pace < 1e-18) return dot(start, start) <= radius * radius ? kWholeLine : Interval{};
  const double slowness = 1 / pace, middle = -dot(start, step) * slowness;
  const dvec3 closest = start + step * middle;
  const double room = radius * radius - dot(closest, closest);
  if (room <= 0) return {};
  const double reach = std::sqrt(room * slowness);
  return {middle - reach, middle + reach};
}

}  // namespace

Shape::Shape(const Stroke& stroke, const WorldPosition& origin, double leastHalf)
    : start_(positionOf(stroke.at) - origin),
      span_(dvec3(stroke.span) / 1000.0),
      half_(glm::max(dvec3(stroke.half) / 1000.0, leastHalf)),
      perSpanSquared_(1 / (dot(span_, span_) + 1e-18)),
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
    const double share = std::clamp(dot(point - start_, span_) * perSpanSquared_, 0.0, 1.0);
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
  if (span_ == dvec3(0)) return withinBall(fromMiddle, step, half_.x);
  // Where the line meets the endless cylinder, unless that is past an end. There it meets the end's ball, or nothing.
  const double start = dot(fromMiddle, span_) * perSpanSquared_, pace = dot(step, span_) * perSpanSquared_;
  const Interval shaft = withinBall(fromMiddle - span_ * start, step - span_ * pace, half_.x);
  if (shaft.isEmpty()) return {};
  const auto endAt = [&](double distance) {
    const double share = start + pace * distance;
    return share > 0.5 ? 0.5 : share < -0.5 ? -0.5 : 0;
  };
  const auto partAt = [&](double end) {
    return end == 0 ? shaft : withinBall(fromMiddle - span_ * end, step, half_.x);
  };
  const double first = endAt(shaft.enter), last = endAt(shaft.leave);
  return first == last ? partAt(first) : Interval{partAt(first).enter, partAt(last).leave};
}

void Shape::alongRows(dvec3 origin, dvec3 step, dvec3 across, std::span<Interval> rows) const {
  if (tip_ == Tip::Ball) return findCapsuleRows({span_, half_.x}, {origin - middle(), step, across}, rows);
  for (double row = 0; Interval& inside : rows) inside = along(origin + across * row++, step);
}

}  // namespace aleph::edit
