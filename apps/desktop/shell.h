#pragma once

#include "cli/launch.h"

namespace aleph::desktop {

/// Runs the window until it is closed. Returns false at once where there is no display.
bool runShell(const cli::Launch& launch);

}  // namespace aleph::desktop
