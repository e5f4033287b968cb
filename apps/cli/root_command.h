#pragma once

#include "cli/command.h"
#include "cli/launch.h"

namespace aleph::cli {

/// Runs a window until it is closed. Returns false at once where there is no display.
using WindowShell = bool (*)(const Launch& launch);

/// `window` is null in the headless program.
Command rootCommand(WindowShell window);

}  // namespace aleph::cli
