#pragma once

#include "scenery/layout/village.h"

namespace aleph::scenery {

/// To the parishes that share an edge with one.
inline constexpr std::array<ivec2, 4> kNeighbourSteps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

/// The roads from a village to the edges of its parish, where they meet its neighbours' roads, with their bridges and
/// signposts. `neighbours` are the names of those sites, and are empty where there is none. Takes a few milliseconds.
Works planRoads(const land::Land& land, const Village& village, const std::array<std::string, 4>& neighbours);

/// One arm of a signpost.
struct Direction {
  std::string_view name;
  vec2 way;
};

void addSignpost(Works& works, vec3 foot, std::span<const Direction> arms, uint64_t seed);

}  // namespace aleph::scenery
