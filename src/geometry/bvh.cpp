#include "geometry/bvh.h"

#include <array>
#include <numeric>

namespace aleph::geometry {
namespace {

constexpr int kBins = 12;
constexpr int kMostDepth = 48;     // Bounds the traversal's stack.
constexpr float kNodeCost = 1.2f;  // Of testing two children, in triangle tests.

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
  for (int axis = 0; axis < 3; ++axis) {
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

}  // namespace

Bvh::Bvh(std::span<const Triangle> triangles) : indices_(triangles.size()) {
  if (triangles.empty()) return;
  std::vector<Box> boxes(triangles.size());
  for (size_t index = 0; index < triangles.size(); ++index) {
    for (const vec3 corner : {triangles[index].a, triangles[index].b, triangles[index].c}) boxes[index].add(corner);
  }
  std::iota(indices_.begin(), indices_.end(), 0);
  nodes_.push_back({.count = static_cast<uint32_t>(triangles.size())});
  split(0, boxes, 1);
  for (const uint32_t index : indices_) triangles_.push_back(triangles[index]);
}

void Bvh::split(uint32_t index, std::span<const Box> boxes, int depth) {
  const auto members = std::span(indices_).subspan(nodes_[index].first, nodes_[index].count);
  for (const uint32_t member : members) nodes_[index].bounds.add(boxes[member]);
  const Node leaf = nodes_[index];
  const Cut cut = cheapestCut(members, boxes);
  if (depth == kMostDepth || cut.cost >= halfArea(leaf.bounds) * (leaf.count - kNodeCost)) return;

  const auto isBefore = [&](uint32_t member) { return cut.binOf(boxes[member]) < cut.firstBinBeyond; };
  const auto before =
      static_cast<uint32_t>(std::stable_partition(members.begin(), members.end(), isBefore) - members.begin());
  const auto children = static_cast<uint32_t>(nodes_.size());
  nodes_[index] = {.bounds = leaf.bounds, .first = children};
  nodes_.push_back({.first = leaf.first, .count = before});
  nodes_.push_back({.first = leaf.first + before, .count = leaf.count - before});
  split(children, boxes, depth + 1);
  split(children + 1, boxes, depth + 1);
}

std::optional<Bvh::Hit> Bvh::trace(const Ray& ray, float reach) const {
  struct Pending {
    uint32_t node;
    float entry;
  };
  if (nodes_.empty()) return std::nullopt;
  const vec3 inverse = inverseDirection(ray);
  const auto enter = [&](uint32_t node) {
    return Pending{node, entryDistance(ray.origin, inverse, nodes_[node].bounds)};
  };
  std::optional<Hit> nearest;
  std::array<Pending, kMostDepth> stack;
  int waiting = 0;
  for (Pending next = enter(0);;) {
    const Node& node = nodes_[next.node];
    if (next.entry < reach && node.count == 0) {
      next = enter(node.first);
      Pending later = enter(node.first + 1);
      if (later.entry < next.entry) std::swap(next, later);
      if (later.entry < reach) stack[waiting++] = later;
      continue;
    }
    for (uint32_t index = node.first; next.entry < reach && index < node.first + node.count; ++index) {
      const std::optional<Crossing> crossing = intersect(ray, triangles_[index]);
      if (!crossing || crossing->distance >= reach) continue;
      reach = crossing->distance;
      next.entry = 0;  // Rounding may put the hit just before the leaf's box; the rest of the leaf still counts.
      nearest = Hit{*crossing, indices_[index]};
    }
    if (waiting == 0) return nearest;
    next = stack[--waiting];
  }
}

void Bvh::forEachNear(const Box& box, const std::function<void(const Triangle&)>& visit) const {
  std::array<uint32_t, kMostDepth + 1> stack{};
  for (int waiting = nodes_.empty() ? 0 : 1; waiting > 0;) {
    const Node& node = nodes_[stack[--waiting]];
    if (!node.bounds.overlaps(box)) continue;
    for (const Triangle& triangle : std::span(triangles_).subspan(node.count > 0 ? node.first : 0, node.count))
      visit(triangle);
    if (node.count > 0) continue;
    stack[waiting++] = node.first;
    stack[waiting++] = node.first + 1;
  }
}

}  // namespace aleph::geometry
