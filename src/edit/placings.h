#pragma once

#include "edit/strokes.h"
#include "scenery/layout/thing.h"

// What strokes have set down, and taken away. A thing is known by its pivot, which its layout's version pins.
namespace aleph::edit {

inline constexpr float kWidestStamp = 80;  ///< Metres from its pivot: a church at the largest scale.

/// Whether a stroke from the index `since` on has removed the thing at a pivot, whose height is known to within
/// `slack` metres.
bool isRemoved(const Strokes& strokes, const WorldPosition& pivot, size_t since = 0, float slack = 0.01f);

struct StampedThing {
  scenery::Thing thing;
  size_t since = 0;  ///< The first stroke that came after it.
};

/// The generators' models that were stamped in a square, whether or not they were removed later.
std::vector<StampedThing> stampedOn(const Strokes& strokes, land::Point corner, float side, uint64_t seed);

/// The square, at every height.
Bounds columnOver(land::Point corner, float side, float margin = 0);

}  // namespace aleph::edit
