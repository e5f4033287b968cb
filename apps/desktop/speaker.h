#pragma once

#include <thread>

#include "sound/mixer.h"

namespace aleph::desktop {

/// Plays a mixer through OpenAL, on a thread of its own. Where there is no audio device it does nothing.
class Speaker {
 public:
  explicit Speaker(sound::Mixer& mixer);

 private:
  std::jthread thread_;
};

}  // namespace aleph::desktop
