#pragma once

#include <cstdint>

// Lengths are metres. X is east, Y is up and Z is south.
namespace aleph {

struct Vector {
  float x = 0;
  float y = 0;
  float z = 0;

  bool operator==(const Vector&) const = default;
};

/// sRGB.
struct Colour {
  uint8_t red = 255;
  uint8_t green = 255;
  uint8_t blue = 255;

  bool operator==(const Colour&) const = default;
};

}  // namespace aleph
