#include "worlds/library/textures/letters.h"

#include "aleph/babel.h"
#include "geometry/lettering.h"

namespace aleph::library {
namespace {

constexpr int kSlotTexels = 64;
constexpr vec2 kSlotLow(-1.4f, -2.6f);
constexpr vec2 kSlotSize(10.8f, 13.4f);
constexpr vec2 kNib(0.66f, 0.26f);  // Half its width and height: stems are thick and bars thin.

void drawLine(Image& image, int slot, const geometry::PenStroke& stroke) {
  const auto texelOf = [](vec2 point) {
    return ivec2((point - kSlotLow) / kSlotSize * static_cast<float>(kSlotTexels));
  };
  const ivec2 low = glm::max(texelOf(glm::min(stroke.from, stroke.to) - 2.0f * kNib), 0);
  const ivec2 high = glm::min(texelOf(glm::max(stroke.from, stroke.to) + 2.0f * kNib), kSlotTexels - 1);
  for (int y = low.y; y <= high.y; ++y) {
    for (int x = low.x; x <= high.x; ++x) {
      const float away = stroke.distanceTo(kSlotLow + (vec2(x, y) + 0.5f) * kSlotSize / float{kSlotTexels}, kNib);
      uint8_t& coverage = image.at(slot * kSlotTexels + x, y).r;
      coverage = std::max(coverage, toRgba(vec4(smoothstep(1.25f, 0.75f, away))).r);
    }
  }
}

}  // namespace

Image drawLetters() {
  Image image({kLetterSlots * kSlotTexels, kSlotTexels});
  for (int slot = 0; const char symbol : babel::kSymbols) {
    for (const geometry::PenStroke& stroke : geometry::glyphOf(symbol)) drawLine(image, slot, stroke);
    ++slot;
  }
  return image;
}

}  // namespace aleph::library
