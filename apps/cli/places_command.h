#pragma once

#include "cli/command.h"

namespace aleph::cli {

Command placesCommand();

}  // namespace aleph::cli
