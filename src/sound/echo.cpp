#include "sound/echo.h"

namespace aleph::sound {

void Echo::addTo(Block& block, float seconds) {
  constexpr float kShare = 0.22f, kBrightness = 0.55f;
  constexpr float kAboveDenormals = 1e-12f;
  share_ = std::clamp(seconds > 0 ? kShare : 0, share_ - 0.001f, share_ + 0.001f);
  if (seconds > 0) seconds_ = seconds;
  if (share_ == 0) return;
  std::array<float, 8> kept;
  std::ranges::transform(lines_, kept.begin(), [&](const Line& line) {
    return std::pow(1e-3f, static_cast<float>(line.samples.size()) / (seconds_ * kSampleRate));
  });
  for (vec2& sample : block) {
    float sum = 0;
    vec2 heard(0);
    for (size_t index = 0; index < lines_.size(); ++index) {
      Line& line = lines_[index];
      line.dulled += kBrightness * (line.samples[line.next] * kept[index] - line.dulled);
      sum += line.dulled;
      heard[static_cast<int>(index % 2)] += index % 4 < 2 ? line.dulled : -line.dulled;
    }
    // Householder's reflection mixes each line into all the others, and keeps their energy.
    for (Line& line : lines_) {
      line.samples[line.next] = line.dulled - sum / 4 + (sample.x + sample.y) / 2 + kAboveDenormals;
      line.next = line.next + 1 == line.samples.size() ? 0 : line.next + 1;
    }
    sample += heard * share_;
  }
}

}  // namespace aleph::sound
