#pragma once

#include "scenery/animals.h"
#include "scenery/layout/layout.h"

namespace aleph::scenery {

/// An ellipse of free ground, water or air that a few animals keep to. Its own points lie in the unit disc.
struct Haunt {
  static constexpr int kSamples = 9;  ///< Along a side.

  Species species = Species::Sheep;
  int animals = 0;
  land::Point centre;
  vec2 axis{1, 0};  ///< A unit vector.
  vec2 half{};      ///< Along it, and across.
  std::array<float, size_t{kSamples} * kSamples> heights{};

  /// Metres from its centre, and back.
  vec2 offsetOf(vec2 own) const { return axis * (own.x * half.x) + sideways(axis) * (own.y * half.y); }
  vec2 toOwn(vec2 offset) const { return vec2(dot(offset, axis), dot(offset, sideways(axis))) / half; }
  float heightAt(vec2 own) const;
};

std::vector<Haunt> hauntsIn(const Layout& layout, Region region);

/// What an animal does when nobody is near.
struct Habit {
  vec2 offset{};     ///< Metres from its haunt's centre.
  vec2 ahead{0, 1};  ///< A unit vector.
  float climb = 0;   ///< Metres above the haunt's heights.
  int pose = kWatchingPose;
};

/// A pure function of the clock.
Habit habitOf(const Haunt& haunt, int animal, double seconds);

}  // namespace aleph::scenery
