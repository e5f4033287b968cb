#pragma once

#include "cli/command.h"
#include "edit/saved_world.h"

namespace aleph::cli {

/// Warns of what a damaged one has lost.
edit::SavedWorld readWorld(const std::string& path);

Command editCommand();

}  // namespace aleph::cli
