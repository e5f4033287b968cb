#pragma once

#include <array>

#include "core/hash.h"
#include "core/math.h"

namespace aleph::render {

/// The numbers of one path, from 0 to 1. Over the paths of a sequence, the first few cover their square or cube evenly:
/// they are a Kronecker sequence, shifted by the seed (Cranley and Patterson, 1976). Draw once a statement.
class Sampler {
 public:
  Sampler() : Sampler(0, 0) {}
  Sampler(uint64_t seed, uint32_t index) : shifts_(seed), chance_(hashOf(seed, index)), index_(index) {}

  float next() {
    // The R2 sequence's steps (Roberts, 2018), and the square roots of the first primes.
    static constexpr std::array<uint32_t, 8> kSteps{0xc13fa9a9, 0x91e10da6, 0x6a09e667, 0xbb67ae85,
                                                    0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c};
    if (drawn_ == kSteps.size()) return chance_.unit();
    return unitFloat(shifts_.next() + (uint64_t{kSteps[drawn_++] * index_} << 32));
  }

  vec2 inSquare() { return vec2{next(), next()}; }  // Braces keep the order.

  static vec3 onSphere(vec2 unit) {
    const float height = 2 * unit.x - 1, radius = std::sqrt(1 - square(height));
    return {radius * std::cos(2 * kPi * unit.y), height, radius * std::sin(2 * kPi * unit.y)};
  }

 private:
  Random shifts_;
  Random chance_;
  uint32_t index_;
  size_t drawn_ = 0;
};

}  // namespace aleph::render
