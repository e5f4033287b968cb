#pragma once

#include "app/world.h"

namespace aleph::vox {

/// Shows the place's MagicaVoxel file on a plinth.
std::unique_ptr<app::World> openVox(const app::WorldContext& context, const app::Place& place);

}  // namespace aleph::vox
