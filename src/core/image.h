#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/math.h"

namespace aleph {

struct Rgba {
  uint8_t r = 0;
  uint8_t g = 0;
  uint8_t b = 0;
  uint8_t a = 0;

  bool operator==(const Rgba&) const = default;
};

/// Each channel from 0 to 1.
inline Rgba toRgba(vec4 value) {
  const auto byte = [](float channel) { return static_cast<uint8_t>(std::clamp(channel * 255 + 0.5f, 0.0f, 255.0f)); };
  return {byte(value.x), byte(value.y), byte(value.z), byte(value.w)};
}

/// Rows from the top.
struct Image {
  ivec2 size{0};
  std::vector<Rgba> pixels;

  Image() = default;
  explicit Image(ivec2 extent) : size(extent), pixels(static_cast<size_t>(extent.x) * extent.y) {}

  Rgba& at(int x, int y) { return pixels[static_cast<size_t>(y) * size.x + x]; }
  const Rgba& at(int x, int y) const { return pixels[static_cast<size_t>(y) * size.x + x]; }
  bool isOpaque() const {
    return std::ranges::all_of(pixels, [](Rgba pixel) { return pixel.a == 255; });
  }
};

/// The next mip: each pixel is the mean of four. The sides are even.
Image halve(const Image& image);

Image overWhite(Image image);

/// The whole picture, as large as fits, in the middle of a dark one.
Image letterboxed(const Image& image, ivec2 size);

}  // namespace aleph
