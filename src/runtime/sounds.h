#pragma once

#include "aleph/step.h"
#include "sound/soundscape.h"

namespace aleph::runtime {

/// At the listener. Throws InputError for a bad sound.
sound::Cue cueOf(const game::Sound& sound);

}  // namespace aleph::runtime
