#include "core/image.h"

namespace aleph {

Image halve(const Image& image) {
  Image half(image.size / 2);
  for (int y = 0; y < half.size.y; ++y) {
    for (int x = 0; x < half.size.x; ++x) {
      const Rgba* top = &image.at(2 * x, 2 * y);
      const Rgba* bottom = &image.at(2 * x, 2 * y + 1);
      for (const auto channel : {&Rgba::r, &Rgba::g, &Rgba::b, &Rgba::a}) {
        const int sum = top[0].*channel + top[1].*channel + bottom[0].*channel + bottom[1].*channel;
        half.at(x, y).*channel = static_cast<uint8_t>((sum + 2) / 4);
      }
    }
  }
  return half;
}

Image overWhite(Image image) {
  for (Rgba& pixel : image.pixels) {
    const auto blend = [&](uint8_t level) { return static_cast<uint8_t>(255 - (255 - level) * pixel.a / 255); };
    pixel = {blend(pixel.r), blend(pixel.g), blend(pixel.b), 255};
  }
  return image;
}

Image letterboxed(const Image& image, ivec2 size) {
  constexpr Rgba kDark{14, 16, 22, 255};
  Image boxed(size);
  const vec2 ratios = vec2(image.size) / vec2(size);
  const float scale = std::max(ratios.x, ratios.y);
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      const ivec2 from(glm::floor((vec2(x, y) + 0.5f - vec2(size) / 2.0f) * scale + vec2(image.size) / 2.0f));
      boxed.at(x, y) = from == glm::clamp(from, ivec2(0), image.size - 1) ? image.at(from.x, from.y) : kDark;
    }
  }
  return boxed;
}

}  // namespace aleph
