#pragma once

#include <optional>

#include "voxel/packet.h"

// For picking and collision. Models hold only their surfaces, so nothing is found deep inside a solid.
namespace aleph::voxel {

struct Hit {
  float distance = 0;
  vec3 normal{};  ///< Of the face that the ray met.
  InstanceId instance;
  ivec3 cell{};  ///< In the model's grid.
  MaterialIndex material = 0;
};

/// The first voxel along a ray, glass too, at the finest level.
std::optional<Hit> castRay(const Scene& scene, const Ray& ray, float reach = kFarthest);

/// Whether any voxel of the finest level shares more than a face with the box.
bool overlaps(const Scene& scene, const Box& box);

}  // namespace aleph::voxel
