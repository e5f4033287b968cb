#pragma once

#include "app/world.h"

namespace aleph::vox {

/// Shows the place's MagicaVoxel file or Minecraft build in a studio.
app::WorldKind kind();

}  // namespace aleph::vox
