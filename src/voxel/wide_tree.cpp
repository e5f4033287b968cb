#include "voxel/wide_tree.h"

namespace aleph::voxel {
namespace {

using geometry::Box;
using geometry::BoxTree;

/// A node of the binary tree or, where `count` is above 0, a run of its members.
using Part = BoxTree::Node;

class Merger {
 public:
  Merger(const BoxTree& binary, std::span<const Box> boxes, WideTree& wide)
      : binary_(binary), boxes_(boxes), wide_(wide) {}

  /// Returns the child that stands for a part. The widest of its parts is split until there are enough.
  int32_t add(const Part& whole) {
    std::array<Part, WideTree::kChildren> parts{whole};
    const auto width = [](const Part& part) {
      return part.count == 1 ? -1 : part.bounds.size().x + part.bounds.size().z;
    };
    int count = 1;
    for (; count < WideTree::kChildren; ++count) {
      Part& widest = *std::ranges::max_element(parts.begin(), parts.begin() + count, {}, width);
      if (widest.count == 1) break;
      std::tie(widest, parts[count]) = halvesOf(widest);
    }
    const size_t index = wide_.nodes.size();
    wide_.nodes.emplace_back();
    for (int slot = 0; slot < WideTree::kChildren; ++slot) {
      const Part& part = parts[slot];
      const int32_t child = slot >= count     ? 0
                            : part.count == 1 ? ~static_cast<int32_t>(binary_.order[part.first])
                                              : add(part);
      WideTree::Node& node = wide_.nodes[index];
      node.child[slot] = child;
      for (int axis = 0; axis < 3; ++axis) {
        node.low[axis][slot] = part.bounds.low[axis];
        node.high[axis][slot] = part.bounds.high[axis];
      }
    }
    return static_cast<int32_t>(index);
  }

 private:
  Part runOf(uint32_t first, uint32_t count) const {
    Part run{.first = first, .count = count};
    for (uint32_t member = first; member < first + count; ++member) run.bounds.add(boxes_[binary_.order[member]]);
    return run;
  }

  std::pair<Part, Part> halvesOf(const Part& part) const {
    if (part.count == 0) return {binary_.nodes[part.first], binary_.nodes[part.first + 1]};
    const uint32_t half = part.count / 2;
    return {runOf(part.first, half), runOf(part.first + half, part.count - half)};
  }

  const BoxTree& binary_;
  std::span<const Box> boxes_;
  WideTree& wide_;
};

}  // namespace

WideTree::WideTree(const BoxTree& binary, std::span<const Box> boxes) {
  if (!binary.nodes.empty()) Merger(binary, boxes, *this).add(binary.nodes[0]);
}

}  // namespace aleph::voxel
