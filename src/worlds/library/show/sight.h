#pragma once

#include <vector>

#include "geometry/frustum.h"
#include "worlds/library/cell.h"

namespace aleph::library {

inline constexpr int kCandidateRings = 3;

/// Between these distances a cell's impostor fades in over its meshes. Two rings of cells are always nearer.
inline constexpr float kImpostorsFromMetres = 16;
inline constexpr float kMeshesToMetres = 19;

/// An eye in a cell. Positions are from that cell's origin.
struct Onlooker {
  Cell cell;
  vec3 eye{};
  mat4 toClip{1};
  float liftHeight = 0;  ///< Between two levels, one sees into both.
  /// The way that it looks, if it sees without perspective. It then looks out of all the cells around it.
  std::optional<vec3> parallelTo;

  /// Where its lines of sight meet.
  vec3 apex() const { return eye - parallelTo.value_or(vec3(0)) * 1e3f; }

  /// To the middle of a cell, across the plan or up and down, whichever is further.
  float distanceTo(Cell other) const;
};

struct Glimpse {
  Cell cell;
  geometry::ScreenRect window;  ///< Nothing of the cell shows outside this.
};

/// An endless row of cells, seen through their doorways or their shafts. No other line of sight leaves the near cells.
struct Vista {
  Cell first;  ///< The nearest that has an impostor.
  Cell step;

  Cell cellAt(int index) const { return {first.at + index * step.at, first.level + index * step.level}; }
};

struct Sight {
  std::vector<Glimpse> glimpses;  ///< The cells that are near enough for meshes, nearest first.
  std::vector<Vista> vistas;
};

/// What can be seen through doorways and shafts.
Sight culledSight(const Onlooker& onlooker);

/// All that could be seen, were nothing in the way.
Sight unculledSight(const Onlooker& onlooker);

}  // namespace aleph::library
