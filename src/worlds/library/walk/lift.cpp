#include "worlds/library/walk/lift.h"

#include "worlds/library/cell.h"

namespace aleph::library {

int Lift::update(int call, float seconds) {
  constexpr float kGuardSeconds = 0.45f;
  constexpr float kRideSeconds = 2.8f;
  if (direction_ == 0) direction_ = call;
  guard_ = saturate(guard_ + (closed() ? seconds : -seconds) / kGuardSeconds);
  if (guard_ < 1) return 0;

  const bool wasBeforeHalfway = travelled_ < 0.5f;
  travelled_ += seconds / kRideSeconds;
  const int levels = wasBeforeHalfway && travelled_ >= 0.5f ? direction_ : 0;
  if (travelled_ >= 1) {
    travelled_ = 0;
    direction_ = 0;
  }
  return levels;
}

float Lift::height() const {
  const float share = smoothstep(0, 1, travelled_) - (travelled_ < 0.5f ? 0.0f : 1.0f);
  return share * kLevelHeight * static_cast<float>(direction_);
}

}  // namespace aleph::library
