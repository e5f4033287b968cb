#pragma once

#include "core/options.h"
#include "render/view.h"

namespace aleph::app {

/// The `time` option, and the fade between it and twelve hours later.
class TimeOfDay {
 public:
  explicit TimeOfDay(const Options& options);

  void toggle() { opposite_ = !opposite_; }
  void update(float seconds);
  void applyTo(render::Sky& sky) const;
  void writePlace(Options& options) const;

  /// As given. Toggling does not move the light, so shadows that were baked for this hour hold for the other.
  float hours() const { return static_cast<float>(hours_); }
  /// From 0 by day to 1, for what lights up at dusk.
  float darkness() const;

 private:
  double hours_;
  bool opposite_ = false;
  float fade_ = 0;
};

}  // namespace aleph::app
