#pragma once

#include <optional>

#include "voxel/packet.h"

namespace aleph::voxel {

struct SeenVoxel {
  float distance = 0;
  vec3 normal{};      ///< Of the face that the ray met.
  uint32_t slot = 0;  ///< Of its entity.
  ivec3 cell{};       ///< In the model's grid.
  MaterialIndex material = 0;
};

/// The first voxel or triangle that the tracer meets along a ray, at the finest level.
std::optional<SeenVoxel> traceRay(const Scene& scene, const Ray& ray, float reach = kFarthest,
                                  Glass glass = Glass::Stops);

}  // namespace aleph::voxel
