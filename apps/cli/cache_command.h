#pragma once

#include "cli/command.h"

namespace aleph::cli {

/// `aleph cache info|clear`
Command cacheCommand();

}  // namespace aleph::cli
