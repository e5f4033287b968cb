#pragma once

#include "runtime/land_scenery.h"
#include "runtime/translation.h"

namespace aleph::test {

inline runtime::LandScenery sceneryOf(const scenery::Layout& layout) {
  return {layout, {}, std::make_shared<runtime::Designs>(layout.land().seed(), scenery::Season::Summer)};
}

/// The first village.
inline std::vector<game::Haunt> hauntsAround(const scenery::Layout& layout) {
  const game::Position centre = runtime::toPublic(layout.riverVillageNearest({})->centre.at(0));
  std::vector<game::Haunt> haunts;
  for (const float z : {-128, -64, 0, 64, 128}) {
    for (const float x : {-128, -64, 0, 64, 128})
      std::ranges::copy(sceneryOf(layout).haunts(centre + Vector{x, 0, z}), std::back_inserter(haunts));
  }
  return haunts;
}

}  // namespace aleph::test
