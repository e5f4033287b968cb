#include "geometry/bvh.h"

namespace aleph::geometry {

Bvh::Bvh(std::span<const Triangle> triangles) {
  constexpr float kNodeCost = 1.2f;
  std::vector<Box> boxes(triangles.size());
  for (size_t index = 0; index < triangles.size(); ++index) {
    for (const vec3 corner : {triangles[index].a, triangles[index].b, triangles[index].c}) boxes[index].add(corner);
  }
  tree_ = BoxTree(boxes, kNodeCost);
  for (const uint32_t index : tree_.order) triangles_.push_back(triangles[index]);
}

std::optional<Bvh::Hit> Bvh::trace(const Ray& ray, float reach) const {
  struct Pending {
    uint32_t node;
    float entry;
  };
  if (tree_.nodes.empty()) return std::nullopt;
  const vec3 inverse = inverseDirection(ray);
  const auto enter = [&](uint32_t node) {
    return Pending{node, entryDistance(ray.origin, inverse, tree_.nodes[node].bounds)};
  };
  std::optional<Hit> nearest;
  std::array<Pending, BoxTree::kMostDepth> stack;
  int waiting = 0;
  for (Pending next = enter(0);;) {
    const BoxTree::Node& node = tree_.nodes[next.node];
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
      nearest = Hit{*crossing, tree_.order[index]};
    }
    if (waiting == 0) return nearest;
    next = stack[--waiting];
  }
}

void Bvh::forEachNear(const Box& box, const std::function<void(const Triangle&)>& visit) const {
  tree_.forEach([&](const Box& bounds) { return bounds.overlaps(box); },
                [&](uint32_t member) { visit(triangles_[member]); });
}

}  // namespace aleph::geometry
