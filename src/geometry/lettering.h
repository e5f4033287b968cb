#pragma once

#include <vector>

#include "core/math.h"

// Roman capitals and figures, as a broad pen draws them.
namespace aleph::geometry {

inline constexpr vec2 kGlyphSize{8, 9};  ///< Strokes lie between zero and this. Y is up.

struct PenStroke {
  vec2 from, to;

  /// From a point, in units of the nib's half width and half height. Ink lies within 1.
  float distanceTo(vec2 point, vec2 nib) const {
    const vec2 offset = (point - from) / nib, line = (to - from) / nib;
    return length(offset - line * saturate(dot(offset, line) / dot(line, line)));
  }
};

/// For a letter of either case, a figure, a comma or a period. Any other character is blank.
const std::vector<PenStroke>& glyphOf(char character);

}  // namespace aleph::geometry
