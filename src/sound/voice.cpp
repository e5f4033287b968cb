// The band is a state-variable filter with trapezoidal integrators (Simper 2013), which stays stable as its pitch
// moves.
#include "sound/voice.h"

namespace aleph::sound {

void Voice::addTo(Block& block, float pitch, float sharpness, const Hearing& hearing) {
  constexpr float kInaudible = 1e-6f;
  if (gains_.x + gains_.y + hearing.gains.x + hearing.gains.y < kInaudible) return;
  const float cycles = std::min(pitch / kSampleRate, 0.4f);
  std::array<float, kBlockSamples> samples;
  if (sharpness == 0) {
    for (int index = 0; float& sample : samples)
      sample = std::sqrt(2.0f) * std::sin(2 * kPi * (phase_ + cycles * static_cast<float>(index++)));
    phase_ = glm::fract(phase_ + cycles * kBlockSamples);
  } else {
    const float tuning = std::tan(kPi * cycles), feedback = 1 / (1 + tuning * (tuning + 1 / sharpness));
    const float scale = std::sqrt(3 / (kPi * cycles * sharpness)) * 0x1p-31f;
    for (float& sample : samples) {
      noise_ = noise_ * 1664525 + 1013904223;
      sample = feedback * (band_.x + tuning * (static_cast<float>(static_cast<int32_t>(noise_)) * scale - band_.y));
      band_ = {2 * sample - band_.x, band_.y + 2 * tuning * sample};
    }
  }
  const float follow = 1 - std::exp(-2 * kPi * hearing.cutoff / kSampleRate);
  const vec2 glide = (hearing.gains - gains_) / float{kBlockSamples};
  for (int index = 0; index < kBlockSamples; ++index) {
    dull_.x += follow * (samples[index] - dull_.x);
    dull_.y += follow * (dull_.x - dull_.y);
    block[index] += (gains_ + glide * static_cast<float>(index)) * dull_.y;
  }
  gains_ = hearing.gains;
}

}  // namespace aleph::sound
