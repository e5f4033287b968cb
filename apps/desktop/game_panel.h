#pragma once

#include "desktop/command.h"

namespace aleph::desktop {

/// A game's lines, meters and buttons.
void showGame(const Json& game, const SendCommand& send);

}  // namespace aleph::desktop
