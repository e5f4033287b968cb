#pragma once

#include <string_view>

#include "core/image.h"
#include "geometry/lettering.h"

// Drawing on a picture, in its pixels, with smooth edges. Colours are sRGB, from 0 to 255.
namespace aleph::map {

inline vec3 colourOf(uint32_t hex) { return {hex >> 16, hex >> 8 & 0xff, hex & 0xff}; }

inline void lay(Rgba& pixel, vec3 colour, float cover) {
  const glm::u8vec3 mixed = mix(vec3(pixel.r, pixel.g, pixel.b), colour, cover) + 0.5f;
  pixel = {mixed.r, mixed.g, mixed.b, 255};
}

/// `distanceTo(point)` is negative inside the shape, which lies between two corners.
void fill(Image& picture, vec2 low, vec2 high, vec3 colour, const auto& distanceTo) {
  const ivec2 first = glm::clamp(low - 1.0f, vec2(0), vec2(picture.size)),
              end = glm::clamp(high + 2.0f, vec2(0), vec2(picture.size));
  for (int y = first.y; y < end.y; ++y) {
    for (int x = first.x; x < end.x; ++x) lay(picture.at(x, y), colour, saturate(0.5f - distanceTo(vec2(x, y) + 0.5f)));
  }
}

/// With round ends, so a line of no length is a disc.
void drawLine(Image& picture, vec2 from, vec2 to, float halfWidth, vec3 colour);

/// Writes capitals of one height, each on a pale halo.
class Lettering {
 public:
  explicit Lettering(float height) : unit_(height / geometry::kGlyphSize.y) {}

  float height() const { return unit_ * geometry::kGlyphSize.y; }
  vec2 sizeOf(std::string_view text) const;
  void write(Image& picture, vec2 topLeft, std::string_view text, vec3 ink);

 private:
  /// How far each pixel is from the ink.
  struct Stamp {
    ivec2 size{0};
    std::vector<float> distances;
  };

  int margin() const { return static_cast<int>(3 * unit_) + 1; }
  int advanceOf(char character) const;
  const Stamp& stampOf(char character);

  float unit_;  ///< Of a glyph's grid, in pixels.
  std::array<Stamp, 128> stamps_;
};

}  // namespace aleph::map
