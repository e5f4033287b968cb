#pragma once

#include "outdoors/weather.h"
#include "play/step.h"

namespace aleph::outdoors {

/// Works out what is heard where the eye is.
class Listener {
 public:
  struct Circumstances {
    vec3 right;
    double hour;
    bool isWalking, isIndoors;
  };

  Listener(scenery::Layout layout, scenery::Season season) : layout_(std::move(layout)), season_(season) {}

  /// Steps, thunder and the bell go to the step's cues.
  sound::Soundscape listen(play::Step& step, const Weather& weather, const Circumstances& now);

 private:
  /// The ground around a place that the eye was at lately.
  struct Surroundings {
    land::Point place;
    float height = 0, forest = 0;
    vec3 river{};  ///< The nearest of it, from the place at height 0.
    float current = 0;
  };

  Surroundings surroundingsOf(land::Point place) const;
  sound::Event stepAt(const play::Step& step, const Weather& weather) const;
  void addWildlife(sound::Soundscape& heard, const Weather& weather, float darkness, double hour) const;

  scenery::Layout layout_;
  scenery::Season season_;
  std::optional<Surroundings> around_;
  sound::Pedometer pedometer_;
  WorldPosition eye_;
  double clock_ = 0;
};

}  // namespace aleph::outdoors
