#include "api/conversions.h"
#include "core/error.h"

namespace aleph {

Mesh::Mesh(const std::vector<Vertex>& vertices, const std::vector<uint32_t>& indices) {
  if (indices.empty() || indices.size() % 3 != 0)
    refuse("a mesh has {} indices; give three for each triangle", indices.size());
  if (const uint32_t last = std::ranges::max(indices); last >= vertices.size()) {
    refuse("a mesh has the index {}, but only {} vertices; count from 0", last, vertices.size());
  }
  geometry::Mesh mesh{.indices = indices};
  for (const Vertex& vertex : vertices) {
    const vec3 normal = normalize(api::toEngine(vertex.normal));
    const vec3 tangent = normalize(cross(normal, std::abs(normal.y) < 0.9f ? vec3(0, 1, 0) : vec3(1, 0, 0)));
    mesh.vertices.push_back({.position = api::toEngine(vertex.position), .normal = normal, .tangent = {tangent, 1}});
    mesh.bounds.add(mesh.vertices.back().position);
  }
  state_ = std::make_shared<State>(std::move(mesh));
}

}  // namespace aleph
