#pragma once

#include <vector>

#include "geometry/frustum.h"
#include "worlds/library/cell.h"

namespace aleph::library {

inline constexpr int kCandidateRings = 3;

/// An eye in a cell. Positions are from that cell's origin.
struct Onlooker {
  Cell cell;
  vec3 eye{};
  mat4 toClip{1};
  float liftHeight = 0;  ///< Between two levels, one sees into both.
};

struct Glimpse {
  Cell cell;
  geometry::ScreenRect window;  ///< Nothing of the cell shows outside this.
};

/// The cells that can be seen through doorways and shafts, nearest first.
std::vector<Glimpse> cellsInSight(const Onlooker& onlooker);

/// All that are near enough to be seen, were nothing in the way.
std::vector<Glimpse> candidateCells(const Onlooker& onlooker);

}  // namespace aleph::library
