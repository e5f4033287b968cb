#pragma once

#include "core/hash.h"
#include "edit/stroke.h"

// Strokes by chance, and what they do to a point, worked out in the plainest way.
namespace aleph::test {

/// Within `reach` metres of a centre, and up to `mostRadius`.
inline std::vector<edit::Stroke> randomStrokes(Random& random, int count, const WorldPosition& centre, float reach,
                                               float leastRadius, float mostRadius) {
  const auto within = [&](float least, float most) {
    ivec3 millimetres;
    for (int axis = 0; axis < 3; ++axis) millimetres[axis] = static_cast<int>(1000 * random.between(least, most));
    return millimetres;
  };
  std::vector<edit::Stroke> strokes(count);
  for (edit::Stroke& stroke : strokes) {
    stroke.at = edit::toMillimetres(centre) + edit::Millimetres(within(-reach, reach));
    stroke.action = static_cast<edit::Action>(random.below(5) % 3);
    stroke.tip = static_cast<edit::Tip>(random.below(2));
    stroke.half = within(leastRadius, mostRadius);
    if (stroke.tip == edit::Tip::Ball) stroke.half = ivec3(stroke.half.x);
    if (random.below(2) == 0) stroke.span = within(-reach, reach);
    if (stroke.action != edit::Action::Dig)
      stroke.fill = {edit::Pattern::Plain, {static_cast<uint8_t>(random.below(200)), 1, 2}};
    stroke.continues = random.below(3) == 0;
  }
  return strokes;
}

inline bool holds(const edit::Stroke& stroke, const WorldPosition& position) {
  const dvec3 point = (position - edit::positionOf(stroke.at)) * 1000.0, span = stroke.span;
  if (stroke.tip == edit::Tip::Ball) {
    const double share = span == dvec3(0) ? 0 : std::clamp(dot(point, span) / dot(span, span), 0.0, 1.0);
    return distance(point, span * share) < stroke.half.x;
  }
  double first = 0, last = 1;  // The part of the sweep in which the box holds it.
  for (int axis = 0; axis < 3; ++axis) {
    const double one = (point[axis] - stroke.half[axis]) / span[axis],
                 other = (point[axis] + stroke.half[axis]) / span[axis];
    first = std::max(first, std::min(one, other));
    last = std::min(last, std::max(one, other));
  }
  return first < last;
}

struct Matter {
  bool isSolid = false;
  std::optional<edit::Fill> coat;
};

inline Matter after(std::span<const edit::Stroke> strokes, const WorldPosition& point, bool wasSolid) {
  Matter matter{wasSolid};
  for (const edit::Stroke& stroke : strokes) {
    if (!holds(stroke, point)) continue;
    if (stroke.action != edit::Action::Paint) matter.isSolid = stroke.action == edit::Action::Add;
    matter.coat = matter.isSolid ? std::optional(stroke.fill) : std::nullopt;
  }
  return matter;
}

}  // namespace aleph::test
