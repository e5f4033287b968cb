#include "geometry/box_tree.h"

namespace aleph::geometry {
namespace {

constexpr int kBins = 12;

struct Bin {
  Box bounds;
  int count = 0;

  void add(const Bin& other) {
    bounds.add(other.bounds);
    count += other.count;
  }
};

float halfArea(const Box& box) {
  const vec3 size = box.size();
  return size.x * size.y + size.y * size.z + size.z * size.x;
}

float longestOf(vec3 size) { return std::max({size.x, size.y, size.z}); }

/// A plane between two bins.
struct Cut {
  int axis = 0;
  float start = 0;
  float binsPerMetre = 0;
  int firstBinBeyond = 0;
  float cost = kInfinity;

  int binOf(const Box& box) const {
    return std::min(kBins - 1, static_cast<int>((box.centre()[axis] - start) * binsPerMetre));
  }
};

Cut cheapestCut(std::span<const uint32_t> members, std::span<const Box> boxes) {
  Box centres;
  for (const uint32_t member : members) centres.add(boxes[member].centre());
  Cut cheapest;
  const vec3 spread = centres.size();
  for (int axis = 0; axis < 3; ++axis) {
    if (spread[axis] * 1.5f < longestOf(spread)) continue;  // Seldom the best, and a third of the time.
    Cut cut{.axis = axis, .start = centres.low[axis], .binsPerMetre = kBins / centres.size()[axis]};
    if (!std::isfinite(cut.binsPerMetre)) continue;
    std::array<Bin, kBins> bins;
    for (const uint32_t member : members) bins[cut.binOf(boxes[member])].add({boxes[member], 1});
    std::array<Bin, kBins> beyond = bins;
    for (int bin = kBins - 2; bin > 0; --bin) beyond[bin].add(beyond[bin + 1]);
    Bin before;
    for (int bin = 1; bin < kBins; ++bin) {
      before.add(bins[bin - 1]);
      cut.firstBinBeyond = bin;
      cut.cost = halfArea(before.bounds) * before.count + halfArea(beyond[bin].bounds) * beyond[bin].count;
      if (before.count > 0 && beyond[bin].count > 0 && cut.cost < cheapest.cost) cheapest = cut;
    }
  }
  return cheapest;
}

/// Members that are specks in their node barely overlap, however it is cut.
bool isSparse(const Box& bounds, vec3 largest) { return longestOf(bounds.size()) > 4 * longestOf(largest); }

/// Several times as quick to find as the cheapest. In a sparse node, each side has a member.
Cut middleCut(const Box& bounds) {
  const vec3 size = bounds.size();
  const int axis = size.x == longestOf(size) ? 0 : (size.y == longestOf(size) ? 1 : 2);
  return {axis, bounds.low[axis], kBins / size[axis], kBins / 2, 0};
}

void split(BoxTree& tree, uint32_t index, std::span<const Box> boxes, float nodeCost, int depth) {
  const auto members = std::span(tree.order).subspan(tree.nodes[index].first, tree.nodes[index].count);
  Box bounds;
  vec3 largest(0);
  for (const uint32_t member : members) {
    bounds.add(boxes[member]);
    largest = glm::max(largest, boxes[member].size());
  }
  tree.nodes[index].bounds = bounds;
  const BoxTree::Node leaf = tree.nodes[index];
  if (leaf.count == 1 || depth == BoxTree::kMostDepth) return;
  const Cut cut = isSparse(bounds, largest) ? middleCut(bounds) : cheapestCut(members, boxes);
  if (cut.cost >= halfArea(leaf.bounds) * (leaf.count - nodeCost)) return;

  // Unlike std::partition, this has no branch to mispredict.
  uint32_t before = 0;
  for (uint32_t& member : members) {
    const bool isBefore = cut.binOf(boxes[member]) < cut.firstBinBeyond;
    std::swap(member, members[before]);
    before += isBefore ? 1 : 0;
  }
  const auto children = static_cast<uint32_t>(tree.nodes.size());
  tree.nodes[index] = {.bounds = leaf.bounds, .first = children};
  tree.nodes.push_back({.first = leaf.first, .count = before});
  tree.nodes.push_back({.first = leaf.first + before, .count = leaf.count - before});
  split(tree, children, boxes, nodeCost, depth + 1);
  split(tree, children + 1, boxes, nodeCost, depth + 1);
}

}  // namespace

BoxTree::BoxTree(std::span<const Box> boxes, float nodeCost) {
  for (uint32_t index = 0; index < boxes.size(); ++index) {
    if (boxes[index].low.x <= boxes[index].high.x) order.push_back(index);
  }
  if (order.empty()) return;
  nodes.reserve(2 * order.size());
  nodes.push_back({.count = static_cast<uint32_t>(order.size())});
  split(*this, 0, boxes, nodeCost, 1);
}

}  // namespace aleph::geometry
