#pragma once

#include "scenery/animals.h"
#include "scenery/layout/layout.h"

namespace aleph::scenery {

/// An ellipse of free ground, water or air that a few animals keep to. Its own points lie in the unit disc.
struct Haunt {
  Species species = Species::Sheep;
  int animals = 0;
  land::Point centre;
  vec2 axis{1, 0};   ///< A unit vector.
  vec2 half{};       ///< Along it, and across.
  float height = 0;  ///< Of the ground or the water at its centre, or at which birds fly.

  /// Metres from its centre, and back.
  vec2 offsetOf(vec2 own) const { return axis * (own.x * half.x) + sideways(axis) * (own.y * half.y); }
  vec2 toOwn(vec2 offset) const { return vec2(dot(offset, axis), dot(offset, sideways(axis))) / half; }
};

std::vector<Haunt> hauntsIn(const Layout& layout, Region region);

}  // namespace aleph::scenery
