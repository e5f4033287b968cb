#include "worlds/library/textures/drawing.h"

#include "core/hash.h"

namespace aleph::library {
namespace {

/// Two small random numbers for a point of a lattice.
vec2 gradientAt(uint32_t x, uint32_t y, uint32_t seed) {
  uint32_t bits = x * 0x8da6b343 ^ y * 0xd8163841 ^ seed * 0xcb1ab31f;
  bits = (bits ^ (bits >> 15)) * 0x2c1b3c6d;
  return vec2(static_cast<int8_t>(bits >> 24), static_cast<int8_t>(bits >> 16)) / 100.0f;
}

}  // namespace

float noise(vec2 uv, ivec2 cells, uint32_t seed) {
  constexpr float kWholeRepeats = 1;  // Keeps a warped coordinate positive, so that a cast rounds it down.
  const vec2 place = (uv + kWholeRepeats) * vec2(cells) + static_cast<float>(seed % 8) * 0.37f;
  const ivec2 cell(place);
  const vec2 inside = place - vec2(cell);
  const auto corner = [&](int right, int up) {
    const ivec2 at = (cell + ivec2(right, up)) & (cells - 1);
    return glm::dot(gradientAt(at.x, at.y, seed), inside - vec2(right, up));
  };
  const vec2 eased = inside * inside * (3.0f - 2.0f * inside);
  return glm::mix(glm::mix(corner(0, 0), corner(1, 0), eased.x), glm::mix(corner(0, 1), corner(1, 1), eased.x),
                  eased.y);
}

float mottle(vec2 uv, ivec2 cells, int octaves, uint32_t seed) {
  float sum = 0;
  float weight = 1;
  for (int octave = 0; octave < octaves; ++octave) {
    sum += weight * noise(uv, cells << (2 * octave), seed + octave);
    weight *= 0.55f;
  }
  return sum;
}

float chance(int first, int second, uint32_t seed) { return unitFloat(hashOf(seed, first, second)); }

float rosette(vec2 point, int petals) {
  const float radius = glm::length(point);
  if (radius >= 1) return 0;
  const float turn = std::atan2(point.y, point.x) / (2 * kPi) * static_cast<float>(petals);
  const auto ring = [&](float shift, float reach) {
    const float aside = 2 * std::abs(fromMiddle(turn + shift));
    const float edge = reach * (0.68f + 0.32f * dome(aside, 1));
    const float cup = 0.6f + 0.4f * square(radius / edge);
    return smoothstep(edge, edge - 0.1f, radius) * cup *
           (0.55f + 0.45f * dome(aside, 1) - 0.18f * stroke(aside, 0.14f));
  };
  return std::max({0.7f * ring(0, 1), 0.9f * ring(0.5f, 0.62f), dome(radius, 0.24f)});
}

float leaf(vec2 point, vec2 stalk, vec2 tip, float halfWidth, float lobes) {
  const vec2 axis = tip - stalk;
  const vec2 offset = point - stalk;
  const float along = glm::dot(offset, axis) / glm::dot(axis, axis);
  if (along <= 0 || along >= 1) return 0;
  const float aside = std::abs(offset.x * axis.y - offset.y * axis.x) / (glm::length(axis) * halfWidth);
  const float lobe = dome(fromMiddle((along - 0.28f * aside) * lobes), 0.5f);
  const float edge = 2.6f * std::sqrt(along) * (1 - along) * (0.72f + 0.28f * lobe);
  const float blade = 0.5f + 0.28f * lobe * saturate(3 * aside) + 0.22f * dome(aside, 0.16f);
  return smoothstep(edge, edge - 0.16f, aside) * blade;
}

}  // namespace aleph::library
