#include "app/render_scale.h"

#include <algorithm>
#include <cmath>

namespace aleph::app {

// A display's refresh hides how much time is left over. So the scale falls by measure, but rises by trial, and each
// failed trial doubles the wait for the next.
void RenderScale::observe(double milliseconds) {
  constexpr double kTarget = 1000.0 / 60;
  constexpr double kSpan = 300;
  constexpr int kMostPatience = 128;
  if (resting() && scale_ < 1) return;
  span_ += milliseconds;
  longest_ = std::max(longest_, milliseconds);
  if (++frames_ < 4 || span_ < kSpan) return;
  const double mean = (span_ - longest_) / (frames_ - 1);  // One hitch is no reason to blur the picture.
  span_ = longest_ = frames_ = 0;

  if (mean > kTarget * 1.1) {
    scale_ *= static_cast<float>(std::sqrt(kTarget / mean));
    if (probing_) patience_ = std::min(patience_ * 2, kMostPatience);
    calmSpans_ = 0;
    probing_ = false;
  } else {
    if (probing_) patience_ = std::max(patience_ / 2, 2);
    probing_ = ++calmSpans_ >= patience_ && scale_ < 1;
    if (probing_) {
      scale_ *= 1.07f;
      calmSpans_ = 0;
    }
  }
  scale_ = std::clamp(scale_, kLeast, 1.0f);
}

}  // namespace aleph::app
