#pragma once

#include "aleph/world.h"
#include "app/world.h"

namespace aleph::own {

/// Shows a programmer's world, which is written against aleph/world.h.
std::unique_ptr<app::World> openOwn(const app::WorldContext& context, const app::Place& place, const WorldMaker& make);

}  // namespace aleph::own
