#pragma once

#include "aleph/game.h"
#include "app/world.h"

namespace aleph {

/// The worlds that every shell offers. The first is the default. A program that uses this has their options declared.
std::span<const app::WorldKind> offeredWorlds();

/// Puts a programmer's world in the place of Aleph's own. Call it before a shell starts.
void offerOnly(std::string title, WorldMaker makeWorld);
/// The same for a game. Throws InputError for rules that make no sense.
void offerOnly(game::Rules rules, game::GameMaker makeGame);

}  // namespace aleph
