#pragma once

namespace aleph::app {

/// Finds the largest render scale that keeps 60 frames a second.
class RenderScale {
 public:
  static constexpr float kLeast = 0.4f;

  /// `milliseconds` is the time from the last frame to this one.
  void observe(double milliseconds);
  float value() const { return scale_; }

 private:
  float scale_ = 1;
  double span_ = 0;  ///< The frames since the last decision.
  double longest_ = 0;
  int frames_ = 0;
  int calmSpans_ = 0;
  int patience_ = 2;
  bool probing_ = false;
};

}  // namespace aleph::app
