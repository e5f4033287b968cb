#include "geometry/sieve.h"

namespace aleph::geometry {

Sieve::Sieve(const Mesh& mesh) {
  for (const Chart& chart : mesh.charts) {
    Patch& patch = patches_.emplace_back(Box{}, static_cast<uint32_t>(faces_.size()), chart.indexCount / 3);
    for (uint32_t index = chart.firstIndex; index < chart.firstIndex + chart.indexCount; index += 3) {
      const std::array corners{mesh.indices[index], mesh.indices[index + 1], mesh.indices[index + 2]};
      const auto at = [&](int corner) { return mesh.vertices[corners[corner]].position; };
      const vec3 normal = glm::normalize(Triangle{at(0), at(1), at(2)}.normal());
      faces_.push_back({vec4(normal, -glm::dot(normal, at(0))), corners});
      for (const int corner : {0, 1, 2}) patch.bounds.add(at(corner));
    }
  }
}

std::vector<uint32_t> Sieve::sift(const Frustum& frustum, vec3 eye, const Placement& placement) const {
  constexpr float kEdgeOnRadians = 0.03f;  // A rasteriser rounds corners, which can turn a sliver to the front.
  const vec4 from(placement.toInner(eye), 1);
  std::vector<uint32_t> indices(3 * faces_.size());
  uint32_t* next = indices.data();
  for (const Patch& patch : patches_) {
    if (patch.faces == 0 || !frustum.sees(patch.bounds, placement)) continue;
    const float leeway = kEdgeOnRadians * glm::distance(vec3(from), patch.bounds.centre());
    for (const Face& face : std::span(faces_).subspan(patch.firstFace, patch.faces)) {
      std::ranges::copy(face.corners, next);
      next += glm::dot(face.plane, from) > -leeway ? 3 : 0;
    }
  }
  indices.resize(next - indices.data());
  return indices;
}

}  // namespace aleph::geometry
