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

/// It swells, and then dies away exponentially. Times are seconds.
struct Note {
  float start = 0;
  float attack = 0.003f;
  float decay = 0.02f;
  float pitch = 1000;
  float glide = 1;      ///< Its pitch's ratio, by the time that it has mostly died away.
  float sharpness = 0;  ///< As a `Voice` takes it.
  float gain = 0;
};

using Notes = std::vector<Note>;

struct Cue {
  Event event = Event::GrassStep;
  Source source{.level = 1};
  Notes notes;           ///< Unless it is empty, in the event's place.
  uint64_t emitter = 0;  ///< Unless it is 0, the sound follows that one of the soundscape's, and ends with it.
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
  std::vector<std::pair<uint64_t, Source>> emitters;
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
