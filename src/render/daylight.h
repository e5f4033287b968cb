#pragma once

#include <vector>

#include "render/view.h"

namespace aleph::render {

/// The direction of the sun by day and of the full moon, which stands opposite, by night.
vec3 toLightAt(float hours);

/// The light of a clear sky.
struct Daylight {
  static constexpr int kTableSide = 32;

  vec3 toLight{0, 1, 0};
  vec3 lightColour{0};
  vec3 skyLight{0};
  vec3 backdrop{0};
  float night = 0;
  float moonlit = 0;
  /// The sky's radiance. A row is the root of the elevation's sine; a column, the sine of half the bearing from the
  /// light. Both put their steps where the sky changes fastest.
  std::vector<vec3> table;
};

Daylight daylightOf(const Sky& sky);

/// See `Sky::gloom`.
Daylight overcast(Daylight light, float gloom);

}  // namespace aleph::render
