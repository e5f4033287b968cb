#pragma once

#include <span>
#include <vector>

#include "core/math.h"

// What an ear would make of stereo samples, worked out without any of the mixer's code.
namespace aleph::test {

/// The root mean square, of the left and the right.
inline vec2 levelsOf(std::span<const vec2> samples) {
  dvec2 sum(0);
  for (const dvec2 sample : samples) sum += sample * sample;
  return sqrt(sum / static_cast<double>(samples.size()));
}

inline float levelOf(std::span<const vec2> samples) { return length(levelsOf(samples)); }

/// The root mean square of the spectrum's frequencies, in hertz. Differences weigh each frequency by its sine.
inline float brightnessOf(std::span<const vec2> samples, float sampleRate = 48'000) {
  std::vector<vec2> differences;
  for (size_t index = 1; index < samples.size(); ++index) differences.push_back(samples[index] - samples[index - 1]);
  return std::asin(levelOf(differences) / levelOf(samples) / 2) * sampleRate / kPi;
}

/// The largest second difference. A step in the wave shows in it whole, and a low tone hardly at all.
inline float sharpestKinkOf(std::span<const vec2> samples) {
  float sharpest = 0;
  for (size_t index = 2; index < samples.size(); ++index)
    sharpest = std::max(sharpest, length(samples[index] - 2.0f * samples[index - 1] + samples[index - 2]));
  return sharpest;
}

}  // namespace aleph::test
