#pragma once

#include "aleph/game.h"
#include "app/world.h"

namespace aleph::own {

/// Plays a programmer's game. Throws InputError for rules that make no sense.
app::WorldKind gameKind(game::Rules rules, game::GameMaker make);

}  // namespace aleph::own
