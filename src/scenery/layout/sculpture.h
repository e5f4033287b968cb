#pragma once

#include "aleph/game.h"
#include "core/position.h"

namespace aleph::scenery {

/// A program's own volume, laid over the land's heights.
struct Sculpture : game::Volume {
  static constexpr float kSteepest = 1.5f;  ///< Its most change for each metre.

  /// How deep a point is in the ground. Beyond the function's range, that is how far it is from there.
  float at(const WorldPosition& point, float landHeight) const {
    constexpr float kLeastOutside = 0.25f;
    const double height = point.y.approximately(), depth = landHeight - height;
    if (depth < -above) return std::min(static_cast<float>(depth) + above, -kLeastOutside);
    if (depth > below) return std::max(static_cast<float>(depth) - below, kLeastOutside);
    const double own = depthAt(point.x.approximately(), height, point.z.approximately(), depth);
    return static_cast<float>(std::isnan(own) ? depth : std::clamp(own, -1e4, 1e4));
  }
};

}  // namespace aleph::scenery
