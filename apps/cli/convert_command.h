#pragma once

#include "cli/command.h"

namespace aleph::cli {

Command convertCommand();

}  // namespace aleph::cli
