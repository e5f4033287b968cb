#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "geometry/shapes.h"

namespace aleph::geometry {

/// A bounding volume hierarchy over triangles, split by the surface area heuristic in bins (Wald, 2007).
class Bvh {
 public:
  struct Hit : Crossing {
    uint32_t triangle = 0;  ///< Its index in what the hierarchy was built from.
  };

  Bvh() = default;
  explicit Bvh(std::span<const Triangle> triangles);

  /// The nearest triangle that the ray meets within `reach`.
  std::optional<Hit> trace(const Ray& ray, float reach = kInfinity) const;

  /// Visits every triangle that touches the box, and some that are only near it.
  void forEachNear(const Box& box, const std::function<void(const Triangle&)>& visit) const;

 private:
  struct Node {
    Box bounds;
    uint32_t first = 0;  ///< A leaf's first triangle, or the first of two children.
    uint32_t count = 0;  ///< Of triangles; 0 for a node with children.
  };

  void split(uint32_t index, std::span<const Box> boxes, int depth);

  std::vector<Node> nodes_;
  std::vector<Triangle> triangles_;
  std::vector<uint32_t> indices_;
};

}  // namespace aleph::geometry
