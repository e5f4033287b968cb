#pragma once

#include "cli/command.h"

namespace aleph::cli {

/// `aleph vox info`
Command voxCommand();

}  // namespace aleph::cli
