#pragma once

#include "desktop/command.h"

namespace aleph::desktop {

/// Shows `state.build`.
void showTools(const Json& build, const SendCommand& send);

}  // namespace aleph::desktop
