#pragma once

#include "app/world.h"

namespace aleph {

/// The worlds that every shell offers. The first is the default.
std::span<const app::WorldKind> shippedWorlds();

}  // namespace aleph
