#include "worlds/library/textures/letters.h"

#include <array>

#include "aleph/babel.h"
#include "core/text.h"
#include "geometry/profile.h"

namespace aleph::library {
namespace {

constexpr int kSlotTexels = 64;
constexpr vec2 kSlotLow(-1.4f, -2.6f);
constexpr vec2 kSlotSize(10.8f, 13.4f);
constexpr vec2 kNib(0.66f, 0.26f);  // Half its width and height: stems are thick and bars thin.

// The pen's strokes on a grid of 8 by 9. Two digits are a point to go to, and four are a control point and an end.
// clang-format off
constexpr std::array<std::string_view, babel::kSymbols.size()> kStrokes{
  "10 49 70|23 63|00 20|60 80",
  "20 29|19 49 6967 6545 25|45 7572 7040 10",
  "77 6949 1915 1040 6072",
  "20 29|19 49 7975 7040 10",
  "20 29|19 69 68|25 55|10 70 71",
  "20 29|19 79 78|25 55|10 30",
  "77 6949 1915 1040 6071 74|54 84",
  "10 19|70 79|15 75|00 20|60 80|09 29|69 89",
  "40 49|20 60|29 69",
  "59 52 5030 2021|39 79",
  "20 29|69 25 70|10 30|19 39|59 79|60 80",
  "20 29|19 39|10 70 71",
  "10 19 41 79 70|00 20|60 80|09 19|79 89",
  "10 19 70 79|00 20|09 19|69 89",
  "49 1915 1040 7074 7949",
  "20 29|19 49 7977 7444 24|10 30",
  "49 1915 1141 7175 7949|42 5080",
  "20 29|19 49 6967 6545 25|45 70|10 30|70 80",
  "67 6949 2927 2645 6462 6040 2022",
  "40 49|18 19 79 78|30 50",
  "19 13 1040 7073 79|09 29|69 89",
  "19 40 79|09 29|69 89",
  "09 20 47 60 89",
  "10 79|19 70|00 20|60 80|09 29|69 89",
  "19 44 79|44 40|30 50|09 29|69 89",
  "18 19 79 10 70 71",
  "42 4130",
  "40 41",
  ""};
// clang-format on

vec2 pointAt(std::string_view digits) { return {digits[0] - '0', digits[1] - '0'}; }

geometry::Profile strokeOf(std::string_view text) {
  geometry::Profile stroke(pointAt(text).x, pointAt(text).y);
  for (const std::string_view step : split(text.substr(3), ' ')) {
    if (step.size() == 2) {
      stroke.lineTo(pointAt(step).x, pointAt(step).y);
    } else {
      stroke.curveTo(pointAt(step), pointAt(step.substr(2)));
    }
  }
  return stroke;
}

void drawLine(Image& image, int slot, vec2 from, vec2 to) {
  const auto texelOf = [](vec2 point) {
    return ivec2((point - kSlotLow) / kSlotSize * static_cast<float>(kSlotTexels));
  };
  const ivec2 low = glm::max(texelOf(glm::min(from, to) - 2.0f * kNib), 0);
  const ivec2 high = glm::min(texelOf(glm::max(from, to) + 2.0f * kNib), kSlotTexels - 1);
  const vec2 line = (to - from) / kNib;
  for (int y = low.y; y <= high.y; ++y) {
    for (int x = low.x; x <= high.x; ++x) {
      const vec2 offset = (kSlotLow + (vec2(x, y) + 0.5f) * kSlotSize / static_cast<float>(kSlotTexels) - from) / kNib;
      const float away = glm::length(offset - line * saturate(glm::dot(offset, line) / glm::dot(line, line)));
      uint8_t& coverage = image.at(slot * kSlotTexels + x, y).r;
      coverage = std::max(coverage, toRgba(vec4(smoothstep(1.25f, 0.75f, away))).r);
    }
  }
}

}  // namespace

Image drawLetters() {
  Image image({kLetterSlots * kSlotTexels, kSlotTexels});
  for (size_t slot = 0; slot < kStrokes.size(); ++slot) {
    if (kStrokes[slot].empty()) continue;
    for (const std::string_view text : split(kStrokes[slot], '|')) {
      const std::vector<vec2> points = strokeOf(text).points();
      for (size_t end = 1; end < points.size(); ++end)
        drawLine(image, static_cast<int>(slot), points[end - 1], points[end]);
    }
  }
  return image;
}

}  // namespace aleph::library
