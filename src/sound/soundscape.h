#pragma once

#include <vector>

#include "core/math.h"

namespace aleph::sound {

/// Where a sound is.
struct Source {
  vec3 offset{};       ///< Metres from the listener, along the world's axes.
  float level = 0;     ///< 1 is usual, and 0 silent.
  float muffling = 0;  ///< From 0 to 1, where a wall is in the way.
};

enum class Event : uint8_t {
  GrassStep,
  GravelStep,
  BoardStep,
  StoneStep,
  SnowStep,
  WaterStep,
  DoorOpens,
  DoorShuts,
  Bell,
  Thunder,
  Page
};

struct Cue {
  Event event = Event::GrassStep;
  Source source{.level = 1};
};

/// All that a world tells the mixer. Levels run from 0 to about 1.
struct Soundscape {
  vec3 right{1, 0, 0};  ///< Of the listener.
  float indoors = 0;    ///< It muffles all that is all around, and puts the rain on a roof.
  float echoSeconds = 0;
  float wind = 0;
  float leaves = 0;  ///< How many there are for wind and rain to sound in.
  float rain = 0;
  float songbirds = 0;
  float owls = 0;
  float crickets = 0;
  Source river, fire, lift;
  std::vector<Cue> cues;  ///< What has happened since the last one.
};

/// Tells when a walker's foot comes down.
class Pedometer {
 public:
  bool steps(float metres, float seconds) {
    constexpr float kFastest = 12;  // Metres a second. More is a jump.
    const float speed = seconds > 0 ? metres / seconds : 0;
    if (speed > kFastest || speed < 0.2f) return false;
    strides_ += metres / (0.6f + 0.24f * speed);
    if (strides_ < 1) return false;
    strides_ = glm::fract(strides_);
    return true;
  }

 private:
  float strides_ = 0.6f;
};

}  // namespace aleph::sound
