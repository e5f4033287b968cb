#pragma once

#include "app/world.h"

namespace aleph::valley {

std::unique_ptr<app::World> openValley(const app::WorldContext& context, const app::Place& place);

}  // namespace aleph::valley
