#pragma once

namespace aleph::app {

/// Finds the largest render scale that keeps 60 frames a second.
class RenderScale {
 public:
  static constexpr float kLeast = 0.33f;

  /// `milliseconds` is the time from the last frame to this one.
  void observe(double milliseconds);
  /// Says whether the view has changed since the last frame. One that rests needs no speed, and gets every pixel.
  void notice(bool moved, double milliseconds) { restingFor_ = moved ? 0 : restingFor_ + milliseconds; }
  float value() const { return resting() ? 1 : scale_; }

 private:
  bool resting() const { return restingFor_ > 400; }

  float scale_ = 1;
  double restingFor_ = 0;
  double span_ = 0;  ///< The frames since the last decision.
  double longest_ = 0;
  int frames_ = 0;
  int calmSpans_ = 0;
  int patience_ = 2;
  bool probing_ = false;
};

}  // namespace aleph::app
