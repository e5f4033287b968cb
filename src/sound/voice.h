#pragma once

#include <span>

#include "core/math.h"

namespace aleph::sound {

inline constexpr int kSampleRate = 48'000;
inline constexpr int kBlockSamples = 32;  ///< Pitches and gains are worked out once for so many.

using Block = std::array<vec2, kBlockSamples>;

/// How a sound reaches the two ears.
struct Hearing {
  vec2 gains{0};
  float cutoff = 20'000;  ///< Hertz, above which air and walls take it away.
};

/// A sine, or a band of noise.
class Voice {
 public:
  explicit Voice(uint32_t seed) : noise_(seed) {}

  /// `sharpness` is the band's Q, or 0 for a sine. A gain is about the root mean square. Gains glide from the last
  /// block's, so nothing clicks.
  void addTo(Block& block, float pitch, float sharpness, const Hearing& hearing);

 private:
  uint32_t noise_;
  float phase_ = 0;
  vec2 band_{0};  // The states of the two filters.
  vec2 dull_{0};
  vec2 gains_{0};
};

}  // namespace aleph::sound
