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

}  // namespace aleph
