#pragma once

#include "scenery/layout/works.h"

namespace aleph::scenery {

/// A rectangle of a survey that is being stood with things. Points are metres from the survey's corner.
struct Tract {
  const Survey& survey;
  vec2 low, high;
  Works works;  ///< Those nearby, with the corner as their origin.
  uint64_t seed;
  int variants;
  /// The ground's height with all its detail, where the survey would be too coarse.
  std::function<float(vec2)> heightAt;

  bool holds(vec2 point) const { return point.x >= low.x && point.y >= low.y && point.x < high.x && point.y < high.y; }
  bool isDry(vec2 point, float fromShore) const {
    return survey.shoreAt(point) > fromShore && survey.freeboardAt(point) > 8_cm;
  }

  /// With one of its variants and tints, and any turn. Nothing where it would not fit.
  std::optional<Thing> stand(Kind kind, vec2 point, float scale, Random& random) const;
};

/// What grows and lies about in a region by itself: the trees, the undergrowth, and tufts and mushrooms.
void scatterTrees(const Tract& tract, land::Point regionCorner, const land::Field& moods, std::vector<Thing>& things);
void scatterUndergrowth(const Tract& tract, land::Point regionCorner, const land::Field& moods,
                        std::vector<Thing>& things);
void scatterTrifles(const Tract& tract, land::Point regionCorner, const land::Field& moods, std::vector<Thing>& things);

}  // namespace aleph::scenery
