#pragma once

#include "aleph/scenery.h"

namespace aleph::life {

/// An animal's frames. Those from `kFirstStride` on are one cycle of walking, paddling or flapping.
inline constexpr int kFeeding = 0, kWatching = 1, kFirstStride = 2, kStrideFrames = 4;

/// In metres and seconds.
struct Nature {
  std::string_view species;
  float size;
  float shyness;  ///< It lets nobody come nearer.
  float haste;
  float bout, walking;  ///< From one walk to the next, and how long that takes.
  float stride;         ///< One cycle of frames.
  float mouthful;       ///< From one look around to the next.
  bool swims = false, flies = false;
};

const Nature& natureOf(const game::Haunt& haunt);

/// What an animal does when nobody is near.
struct Habit {
  Vector offset;  ///< From its haunt's centre. It is level, but for a bird.
  Vector ahead{0, 0, 1};
  int frame = kWatching;
};

/// A pure function of the clock.
Habit habitOf(const game::Haunt& haunt, int animal, double seconds);

}  // namespace aleph::life
