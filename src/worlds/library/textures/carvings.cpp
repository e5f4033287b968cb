// Bands of ornament. Each is drawn in squares, with y from -0.5 to 0.5 across the band, and a height from 0 to 1.
#include <array>

#include "worlds/library/textures/layers.h"

namespace aleph::library {
namespace {

float fillets(float y) { return 0.8f * smoothstep(0.435f, 0.46f, std::abs(y)); }

/// A waving stem, from which a spiral curls around a flower in each square.
float scroll(vec2 at) {
  constexpr float kSwing = 0.36f;
  constexpr float kStem = 0.028f;
  const vec2 point(fromMiddle(at.x), static_cast<int>(at.x) % 2 == 0 ? at.y : -at.y);
  const float slope = kSwing * kPi * std::sin(kPi * point.x);
  const float toWave = (point.y - kSwing * std::cos(kPi * point.x)) / std::sqrt(1 + square(slope));

  const vec2 eye = point - vec2(0, -0.05f);
  const float turned = glm::fract(std::atan2(eye.x, eye.y) / (2 * kPi));
  const float toSpiral = glm::length(eye) - glm::mix(kSwing + 0.05f, 0.19f, std::sqrt(turned) * 0.4f + turned * 0.6f);
  const float stems = 0.75f * std::max(dome(toWave, kStem), dome(toSpiral, kStem));

  const vec2 folded(std::abs(point.x), point.y);
  const float leaves = std::max({leaf(folded, {0.2f, 0.3f}, {0.58f, 0.4f}, 0.085f, 4),
                                 leaf(folded, {0.46f, 0.04f}, {0.52f, 0.36f}, 0.07f, 3),
                                 leaf(folded, {0.24f, -0.24f}, {0.4f, -0.44f}, 0.06f, 3)});
  return std::max({stems, leaves, rosette(eye / 0.185f, 6), fillets(at.y)});
}

/// Two ribbons that pass over and under each other around a row of beads.
float plait(vec2 at) {
  constexpr float kRadius = 0.27f;
  constexpr float kRibbon = 0.12f;
  constexpr float kLoopsPerSquare = 1.5f;
  const float x = fromMiddle(at.x * kLoopsPerSquare) / kLoopsPerSquare;
  const float side = x < 0 ? -1 : 1;
  const auto ribbon = [&](float centre, bool over) {
    const float away = glm::length(vec2(x - centre, at.y)) - 0.5f / kLoopsPerSquare + 0.02f;
    const float sunk = over ? 1 : 1 - 0.6f * smoothstep(0.02f, kRadius, std::abs(x - centre));
    return sunk * dome(away, kRibbon) * (0.85f - 0.25f * stroke(away, 0.03f));
  };
  const bool ownOver = side * at.y > 0;
  const float ribbons = std::max(ribbon(0, ownOver), ribbon(side / kLoopsPerSquare, !ownOver));
  return std::max({ribbons, 0.9f * dome(glm::length(vec2(x, at.y)), 0.135f), fillets(at.y)});
}

float eggsAndDarts(vec2 at) {
  const vec2 point(std::abs(fromMiddle(at.x)), at.y);
  const float out = glm::length((point - vec2(0, 0.25f)) / vec2(0.27f, 0.54f));
  const float dartWidth = point.y > -0.15f ? 0.035f : 0.3f * (point.y + 0.47f);
  const float dart = 0.6f * saturate(2 * (1 - (0.5f - point.x) / std::max(dartWidth, 1e-3f)));
  return std::max({dome(out, 1), 0.7f * dome(out - 1.3f, 0.15f), dart, fillets(std::max(at.y, 0.0f))});
}

/// A row of acanthus, with taller leaves behind.
float leaves(vec2 at) {
  const vec2 point(std::abs(fromMiddle(at.x)), at.y);
  const float front = leaf(point, {0, -0.62f}, {0, 0.3f}, 0.5f, 5);
  const float curl = dome(glm::length((point - vec2(0, 0.17f)) / vec2(0.15f, 0.1f)), 1);
  const float behind = leaf(point, {0.5f, -0.4f}, {0.5f, 0.56f}, 0.46f, 5);
  return std::max({front, curl, 0.62f * behind, 0.7f * rosette((point - vec2(0, 0.39f)) / 0.11f, 5)});
}

float flutes(vec2 at) { return 1 - 0.5f * dome(fromMiddle(at.x * 4), 0.38f); }

/// A sunken square with a flower, and leaves toward its corners.
float rosettes(vec2 at) {
  const vec2 point(fromMiddle(at.x), at.y);
  const vec2 folded = glm::abs(point);
  const float edge = std::max(folded.x, folded.y);
  const float frame = std::max(fillets(edge), 0.45f * dome(edge - 0.41f, 0.022f));
  return std::max({rosette(point / 0.33f, 8), 0.6f * leaf(folded, vec2(0.16f), vec2(0.4f), 0.09f, 3), frame});
}

/// In the order of `Carving`.
constexpr std::array<float (*)(vec2), kCarvings> kBands{scroll, plait, eggsAndDarts, leaves, flutes, rosettes};

}  // namespace

Texel carvingTexel(vec2 uv) {
  constexpr float kDepthSquares = 0.085f;
  const vec2 place = uv * static_cast<float>(kCarvings);
  const float relief = kBands[static_cast<size_t>(place.y)]({place.x, fromMiddle(place.y)});
  const float wear = mottle(uv, ivec2(16), 2, 23);
  return {.height = (relief + 0.05f * wear) * kDepthSquares / kCarvings,
          .shade = 0.55f + 0.55f * relief + 0.2f * wear,
          .inlay = smoothstep(0.03f, 0.45f, relief) * saturate(0.95f + 0.3f * wear)};
}

}  // namespace aleph::library
