#pragma once

#include "app/world.h"

namespace aleph::terrain {

std::unique_ptr<app::World> openTerrain(const app::WorldContext& context, const app::Place& place);

}  // namespace aleph::terrain
