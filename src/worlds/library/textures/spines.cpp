// Leather spines with raised bands and gilt tooling. Those further right and higher in the layer are more worn.
#include <array>

#include "worlds/library/cell.h"
#include "worlds/library/textures/layers.h"

namespace aleph::library {
namespace {

// Measures are in widths of the spine, from the middle of its foot.
constexpr float kHeight = kBookSize.y / kBookSize.x;
constexpr float kLine = 0.011f;
constexpr float kBandRadius = 0.06f;
constexpr std::array kBands{0.38f, 1.08f, 1.78f, 2.47f, 3.81f, 4.42f};

float frameAround(vec2 point, vec2 half) {
  return stroke(std::max(std::abs(point.x) - half.x, std::abs(point.y) - half.y), kLine);
}

/// The gilding between two bands, from the middle of that compartment.
float fleuron(vec2 point, vec2 half, int style) {
  const vec2 folded = glm::abs(point);
  const auto gilt = [](float relief) { return smoothstep(0.38f, 0.52f, relief); };
  const auto petal = [&](vec2 stalk, vec2 tip, float width) { return gilt(leaf(folded, stalk, tip, width, 3)); };
  const auto dot = [&](vec2 centre, float radius) { return stroke(glm::distance(folded, centre), radius); };
  const float cross = std::max(petal({0, 0.03f}, {0, 0.22f}, 0.065f), petal({0.03f, 0}, {0.24f, 0}, 0.065f));
  switch (style) {
    case 0:
      return std::max(gilt(rosette(point / 0.19f, 8)), frameAround(point, half));
    case 1:
      return std::max({cross, frameAround(point, half), petal(half, half - 0.15f, 0.05f)});
    case 2:
      return std::max({stroke((folded.x / half.x + folded.y / half.y - 1) * 0.2f, kLine), dot({0, 0}, 0.045f),
                       dot(half - 0.05f, 0.028f)});
    case 3:
      return std::max(cross, dot(vec2(0.11f), 0.022f));
    case 4: {
      const vec2 lattice(fromMiddle((point.x + point.y) * 5), fromMiddle((point.x - point.y) * 5));
      const bool inside = folded.x < half.x && folded.y < half.y;
      return std::max(inside ? stroke(glm::length(lattice), 0.17f) : 0, frameAround(point, half));
    }
    case 5:
      return gilt(rosette(point / 0.13f, 6));
    default:
      return 0;
  }
}

float toolingAt(vec2 point, int style) {
  const auto above = std::ranges::upper_bound(kBands, point.y);
  if (above == kBands.begin()) {
    const float roll = stroke(glm::length(vec2(fromMiddle(point.x * 9) / 9, point.y - 0.16f)), 0.026f);
    return std::max(style < 5 ? roll : 0, stroke(std::abs(point.y - 0.16f) - 0.07f, kLine));
  }
  if (above == kBands.end()) return stroke(point.y - kHeight + 0.1f, kLine);
  const float middle = (*above + *(above - 1)) / 2;
  return fleuron(point - vec2(0, middle), {0.36f, *above - middle - 0.13f}, style);
}

}  // namespace

Texel spineTexel(vec2 uv) {
  constexpr int kStyles = 7;
  const ivec2 tile(uv * vec2(kToolings));
  const int index = tile.y * kToolings.x + tile.x;
  const float age = static_cast<float>(index) / static_cast<float>(kToolings.x * kToolings.y);
  const vec2 at = glm::fract(uv * vec2(kToolings));
  const vec2 point(at.x - 0.5f, at.y * kHeight);

  float toBand = kHeight;
  for (const float band : kBands) toBand = std::min(toBand, std::abs(point.y - band));
  const float band = dome(toBand, kBandRadius);
  const float label = smoothstep(0, 0.004f, std::min(at.y - kLabel.y, kLabel.w - at.y) + 0.006f) *
                      smoothstep(0.44f, 0.42f, std::abs(point.x));
  const float labelFrame = frameAround(point - vec2(0, (kLabel.y + kLabel.w) / 2 * kHeight),
                                       {0.405f, (kLabel.w - kLabel.y) / 2 * kHeight + 0.005f});
  const float tooling = label > 0 ? labelFrame : toolingAt(point, index % kStyles);
  const float gilding = std::max(tooling, label > 0 ? 0 : stroke(toBand - kBandRadius - 0.025f, kLine));

  const float blotch = mottle(uv, ivec2(16), 2, 27);
  const float grain = mottle(uv, ivec2(128, 256), 2, 29);
  const float edge =
      std::max(smoothstep(0.38f, 0.5f, std::abs(point.x)), smoothstep(0.47f, 0.5f, std::abs(at.y - 0.5f)));
  const float scuff = smoothstep(0.55f, 0.95f, (0.3f + age) * (0.6f * edge + 0.4f * band + blotch + 0.6f * grain));
  const float joint = 1 - 0.6f * smoothstep(0.44f, 0.5f, std::abs(point.x));
  const float gold = gilding * (1 - scuff) * saturate(1.15f - age * (0.45f + blotch));
  return {.height = (0.045f * band + 0.004f * grain - 0.006f * gilding) / kToolings.x,
          .shade = joint * glm::mix((1 + 0.5f * blotch + 0.2f * grain) * (1 - 0.8f * label) + 0.8f * scuff, 1.0f, gold),
          .inlay = gold + 0.06f * scuff};
}

}  // namespace aleph::library
