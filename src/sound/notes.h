#pragma once

#include "core/hash.h"
#include "sound/soundscape.h"

// What each short sound is made of. No two are quite alike.
namespace aleph::sound {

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

Notes notesOf(Event event, Random& random);
/// Metres, at which an event is half as loud as it is close by.
float carryOf(Event event);

Notes birdsong(Random& random);
Notes hoot(Random& random);
Notes chirp(Random& random);
Notes bubble(Random& random);
Notes crackle(Random& random);
Notes dripOnLeaf(Random& random);
Notes dripOnRoof(Random& random);
Notes ratchet(Random& random);

}  // namespace aleph::sound
