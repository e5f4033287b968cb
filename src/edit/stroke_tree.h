#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <vector>

#include "edit/stroke.h"

namespace aleph::edit {

/// What a search needs to know of one stroke, or of many.
struct Summary {
  Bounds bounds;
  Actions actions = 0;
  int longestSide = 0;  ///< Millimetres. What sets a thing down or removes it counts as endless.

  static Summary of(const Stroke& stroke) {
    const ivec3 sides = abs(stroke.span) + 2 * stroke.half;
    return {stroke.bounds(), only(stroke.action),
            stroke.isAmong(kPlacing) ? INT32_MAX : std::max({sides.x, sides.y, sides.z})};
  }
  Summary joined(const Summary& other) const {
    return {bounds.joined(other.bounds), actions | other.actions, std::max(longestSide, other.longestSide)};
  }
};

/// A bounding volume hierarchy over strokes, or groups of them, which it knows by number. It is a complete binary tree
/// in an array: a node's children share its items out by halves.
class StrokeTree {
 public:
  StrokeTree() = default;
  StrokeTree(size_t count, const std::function<Summary(size_t)>& summaryOf);

  /// Calls `visit(item)` for all the items of each leaf that `mayHold` takes. Stops once that returns false, and then
  /// returns false.
  bool search(const auto& mayHold, const auto& visit) const {
    return order_.empty() || search(1, order_, mayHold, visit);
  }

 private:
  static constexpr size_t kLeafSize = 16;
  struct Centre;

  void build(size_t node, std::span<Centre> centres, const std::function<Summary(size_t)>& summaryOf);

  bool search(size_t node, std::span<const uint32_t> items, const auto& mayHold, const auto& visit) const {
    if (!mayHold(nodes_[node])) return true;
    if (items.size() <= kLeafSize) return std::ranges::all_of(items, visit);
    const size_t half = items.size() / 2;
    return search(2 * node, items.first(half), mayHold, visit) &&
           search(2 * node + 1, items.subspan(half), mayHold, visit);
  }

  std::vector<Summary> nodes_;
  std::vector<uint32_t> order_;
};

}  // namespace aleph::edit
