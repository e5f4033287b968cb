#pragma once

#include "edit/shape.h"
#include "edit/strokes.h"

namespace aleph::edit {

/// A part of a ray that has one last stroke, or none.
struct Stretch {
  double from = 0;
  double to = 0;
  std::optional<size_t> stroke;
};

/// All of a ray up to `reach`, nearest first, by the last stroke among `actions` that holds each point.
std::vector<Stretch> stretchesAlong(const Strokes& strokes, const WorldPosition& origin, dvec3 direction, double reach,
                                    Actions actions = kShaping);

/// The index of the last stroke among `actions` that holds a point.
std::optional<size_t> lastAt(const Strokes& strokes, const WorldPosition& point, Actions actions);

}  // namespace aleph::edit
