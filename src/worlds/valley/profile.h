#pragma once

#include "app/world.h"
#include "scene/voxel_land.h"

namespace aleph::valley {

/// How much the valley shows: the options, the defaults of the device's class, and what the adapter can hold.
struct Profile {
  /// Sends a notice if it must step down from what was asked for.
  Profile(const app::WorldContext& context, const Options& options);

  scene::VoxelLandSettings land;
  int variants;
  int rats;
  int usualVoxelsPerMetre;

  /// What the HUD's button leads to.
  int otherVoxelsPerMetre() const;
};

}  // namespace aleph::valley
