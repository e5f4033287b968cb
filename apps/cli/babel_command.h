#pragma once

#include "cli/command.h"

namespace aleph::cli {

/// `aleph babel search`, `read` and `locate`.
Command babelCommand();

}  // namespace aleph::cli
