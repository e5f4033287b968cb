#pragma once

#include "aleph/game.h"
#include "app/world.h"

namespace aleph::own {

/// Names an action in the table of controls, and is the code of its button on a phone.
inline std::string codeOfAction(size_t index) { return "Action" + std::to_string(index); }

/// The rules must outlive it.
std::unique_ptr<app::World> openGame(const app::WorldContext& context, const app::Destination& place,
                                     const game::Rules& rules, const game::GameMaker& make);

}  // namespace aleph::own
