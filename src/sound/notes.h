#pragma once

#include "core/hash.h"
#include "sound/soundscape.h"

// What each short sound is made of. No two are quite alike.
namespace aleph::sound {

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
