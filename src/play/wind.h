#pragma once

#include "land/grid.h"
#include "scenery/drawing/maths.h"

namespace aleph::play {

/// From -1 to 1, so many times a second. `shift` is in cycles.
inline float waveAt(double seconds, float hertz, float shift = 0) {
  return scenery::sine(scenery::kTurn * (static_cast<float>(glm::fract(seconds * hertz)) + shift));
}

/// The one wind, which also drives the clouds and slants the rain. Its gusts travel with it.
struct Wind {
  static constexpr vec2 kDownwind{0.914f, 0.406f};

  float strength = 0;  ///< About 0.6 on a fine day, and 2 in a storm.

  float gustAt(land::Point place, double seconds) const {
    constexpr int64_t kPeriod = 4096 * land::kUnitsPerMetre;
    const vec2 point = land::Point{floorMod(place.x, kPeriod), floorMod(place.z, kPeriod)} - land::Point{};
    const float along = dot(point, kDownwind), across = dot(point, scenery::sideways(kDownwind));
    return strength * (0.65f + 0.25f * waveAt(seconds, 0.083f, -along / 70) +
                       0.15f * waveAt(seconds, 0.21f, (0.6f * across - along) / 27));
  }
};

}  // namespace aleph::play
