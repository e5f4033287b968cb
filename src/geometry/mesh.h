#pragma once

#include <vector>

#include "geometry/shapes.h"

namespace aleph::geometry {

struct Vertex {
  vec3 position{};
  vec3 normal{};
  vec4 tangent{};  ///< The way u grows; v grows along w * cross(normal, tangent).
  vec2 uv{};
  vec2 lightUv{};  ///< From 0 to 1 across its chart, until the chart is given a place in a lightmap.
  uint32_t material = 0;
};

/// A run of triangles that unfolds flat, and so can take one rectangle of a lightmap.
struct Chart {
  uint32_t firstIndex = 0;
  uint32_t indexCount = 0;
  vec2 metres{};
  vec2 bendRadians{};  ///< How far the surface turns along each axis.
};

struct Mesh {
  std::vector<Vertex> vertices;
  std::vector<uint32_t> indices;
  std::vector<Chart> charts;
  Box bounds;

  size_t triangleCount() const { return indices.size() / 3; }
  const Vertex& corner(size_t triangle, int which) const { return vertices[indices[3 * triangle + which]]; }

  std::vector<Triangle> triangles(const Placement& placement = {}) const {
    std::vector<Triangle> placed(triangleCount());
    for (size_t index = 0; index < placed.size(); ++index) {
      const auto at = [&](int which) { return placement.toOuter(corner(index, which).position); };
      placed[index] = {at(0), at(1), at(2)};
    }
    return placed;
  }
};

}  // namespace aleph::geometry
