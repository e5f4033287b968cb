#pragma once

#include "scene/model_shelf.h"
#include "scene/things.h"
#include "voxel/instances.h"

namespace aleph::scene {

/// All that changes a set of placed things from one frame to the next.
struct Placing {
  ThingLists lists;
  Models models;  ///< As `Layout::specimens`.
  int voxelsPerMetre = 0;
  land::Point anchor;  ///< Things in reach of it are placed.
  float glow = 0;

  /// Positions count from this point, at height 0. It changes far less often than the anchor.
  land::Point origin() const { return anchor.snapped(256); }
  bool operator==(const Placing&) const = default;
};

/// What stops or carries a walker near the anchor.
struct Obstacles {
  voxel::Scene solids;       ///< Buildings and rocks.
  std::vector<vec3> trunks;  ///< X, the radius, and Z. Boughs and leaves give way.

  /// Whether a body whose feet are here would be inside something that it cannot step onto.
  bool block(vec3 feet) const;
  /// The height of what such a body would stand on, if it is just under it.
  std::optional<float> floorUnder(vec3 feet) const;
};

struct Placed {
  Placing placing;
  std::shared_ptr<const voxel::InstanceSet> set = std::make_shared<voxel::InstanceSet>();
  Obstacles obstacles;
};

/// Takes some milliseconds: a job for a worker.
Placed place(const scenery::Layout& layout, scenery::Season season, ThingReach reach, Placing placing);

}  // namespace aleph::scene
