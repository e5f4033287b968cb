#pragma once

#include <array>
#include <vector>

#include "geometry/box_tree.h"

namespace aleph::voxel {

/// A hierarchy of boxes with up to 16 children to a node, which the CPU tracer tests all at once.
struct WideTree {
  static constexpr int kChildren = 16;

  struct alignas(64) Node {
    // By axis and child. A missing child's box is empty.
    std::array<std::array<float, kChildren>, 3> low;
    std::array<std::array<float, kChildren>, 3> high;
    std::array<int32_t, kChildren> child;  ///< A node's index or, for a member, the complement of the member's.

    geometry::Box boxOf(int index) const {
      return {{low[0][index], low[1][index], low[2][index]}, {high[0][index], high[1][index], high[2][index]}};
    }
  };

  std::vector<Node> nodes;  ///< The root comes first, if there is any.

  WideTree() = default;
  /// Merges the levels of a tree over `boxes`.
  WideTree(const geometry::BoxTree& binary, std::span<const geometry::Box> boxes);
};

}  // namespace aleph::voxel
