#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "geometry/box_tree.h"

namespace aleph::geometry {

/// A bounding volume hierarchy over triangles.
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
  BoxTree tree_;
  std::vector<Triangle> triangles_;  // In the tree's order.
};

}  // namespace aleph::geometry
