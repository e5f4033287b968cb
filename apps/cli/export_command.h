#pragma once

#include "cli/command.h"

namespace aleph::cli {

Command exportCommand();

}  // namespace aleph::cli
