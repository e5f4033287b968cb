#pragma once

#include <mutex>

#include "sound/echo.h"
#include "sound/notes.h"

namespace aleph::sound {

/// Turns a soundscape into samples. It goes on with the last one for as long as no other comes, so a slow frame is not
/// heard. The same calls give the same samples.
class Mixer {
 public:
  Mixer();

  /// On any thread. `volume` runs from 0 to 1.
  void hear(Soundscape soundscape, float volume);
  /// On one thread. Left and right, from -1 to 1. There must be a whole number of blocks.
  void mix(std::span<vec2> samples);

 private:
  struct Playing {
    Note note;
    Hearing hearing;
    Voice voice;
    float age = 0;
    uint64_t emitter = 0;
    float carry = 0;
  };

  /// A voice that never ends, and whose level wanders.
  struct Drone {
    Voice voice;
    Hearing hearing;
    float wander = 1, aim = 1;
  };

  Hearing hearingOf(const Source& source, float carry) const;
  Source somewhere(float level, float nearest, float farthest);
  void play(const Notes& notes, const Hearing& hearing, uint64_t emitter = 0, float carry = 0);
  void followEmitters();
  /// By chance, so many times a second.
  void scatter(Notes (*compose)(Random&), float rate, const auto& hearing);
  void scatterAll();
  /// `restlessness` is how far its level wanders, `pace` times a second.
  void drone(Block& block, float pitch, float sharpness, const Hearing& hearing, float restlessness, float pace);
  void addDrones(Block& block);
  void addNotes(Block& block);

  std::mutex mutex_;
  Soundscape next_;  // Guarded, with the volume.
  float nextVolume_ = 0;

  Soundscape now_;
  float volume_ = 0;
  Random random_{1};
  std::vector<Playing> playing_;
  std::vector<Drone> drones_;
  size_t nextDrone_ = 0;
  Echo echo_;
};

}  // namespace aleph::sound
