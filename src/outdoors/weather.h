#pragma once

#include "core/options.h"
#include "render/conditions.h"

namespace aleph::outdoors {

/// The options `weather` and `wind`, and the blend from one weather to the next.
class Weather {
 public:
  Weather(const Options& options, bool prefersStillness);

  void next();
  /// By a name that the option takes.
  void turnTo(std::string_view weather);
  /// Ends the blend.
  void arrive();
  void update(float seconds);

  std::string_view name() const;
  /// As `play::Wind` has it.
  float windStrength() const { return now_[Wind] * windiness_; }
  /// Whether anything falls, or the last change is still under way.
  bool isAnimated() const;
  /// Whether lightning strikes in that span of the clock.
  bool flashesBetween(double before, double now) const;
  /// `clock` times the lightning.
  void applyTo(render::View& view, double clock) const;
  void applyTo(render::Conditions& conditions) const;
  void writePlace(Options& options) const;

  enum Measure { Clouds, Gloom, HazeRoot, Rain, Snowfall, Wind, Wetness, SnowCover, Measures };
  using Amounts = std::array<float, Measures>;
  float operator[](Measure measure) const { return now_[measure]; }

 private:
  float windiness_;
  size_t kind_ = 0;
  Amounts now_;
};

}  // namespace aleph::outdoors
