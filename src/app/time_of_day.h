#pragma once

#include "core/json.h"
#include "core/options.h"
#include "render/view.h"

namespace aleph::app {

/// The options `time` and `day-length`, and the fade between an hour and twelve hours later.
class TimeOfDay {
 public:
  explicit TimeOfDay(const Options& options);

  void toggle() { opposite_ = !opposite_; }
  /// The light glides there.
  void setHour(double hour);
  void arrive() { hours_ = aim_; }
  void shift(double hours) { setHour(hour() + hours); }
  void runOrStop();
  /// Of the `seconds`, the world's clock ran for `clockSeconds`.
  void update(float seconds, float clockSeconds);

  void applyTo(render::Sky& sky) const;
  void writePlace(Options& options) const;
  /// For a shell's slider.
  Json describe() const;

  double hour() const;
  bool runs() const { return minutesADay_ > 0; }
  /// Without the toggle, which does not move the light: shadows that were baked for this hour hold for the other.
  float hours() const { return static_cast<float>(hours_); }
  /// From 0 by day to 1, for what lights up at dusk.
  float darkness() const;

 private:
  double hours_;
  double aim_ = hours_;
  double minutesADay_;
  double minutesWhenRunning_;
  bool opposite_ = false;
  float fade_ = 0;
};

}  // namespace aleph::app
