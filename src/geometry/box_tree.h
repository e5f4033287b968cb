#pragma once

#include <array>
#include <span>
#include <vector>

#include "geometry/shapes.h"

namespace aleph::geometry {

/// A hierarchy over boxes, split by the surface area heuristic in bins (Wald, 2007), or in the middle where they are
/// sparse.
struct BoxTree {
  static constexpr int kMostDepth = 32;  ///< Bounds a traversal's stack.

  struct Node {
    Box bounds;
    uint32_t first = 0;  ///< Where a leaf's members begin in `order`, or the first of two children.
    uint32_t count = 0;  ///< Of members; 0 for a node with children.
  };

  std::vector<Node> nodes;      ///< The root comes first, if there is any.
  std::vector<uint32_t> order;  ///< The boxes' indices, leaf by leaf.

  BoxTree() = default;
  /// Leaves out the empty boxes. `nodeCost` is that of testing two children, in tests of a member.
  BoxTree(std::span<const Box> boxes, float nodeCost);

  /// Visits the place in `order` of each member of the leaves that are reached through nodes whose bounds `accepts`.
  void forEach(const auto& accepts, const auto& visit) const {
    std::array<uint32_t, kMostDepth + 1> stack{};
    for (int waiting = nodes.empty() ? 0 : 1; waiting > 0;) {
      const Node& node = nodes[stack[--waiting]];
      if (!accepts(node.bounds)) continue;
      for (uint32_t member = node.first; member < node.first + node.count; ++member) visit(member);
      if (node.count > 0) continue;
      stack[waiting++] = node.first;
      stack[waiting++] = node.first + 1;
    }
  }
};

}  // namespace aleph::geometry
