#pragma once

#include <span>

#include "geometry/bvh.h"

namespace aleph::geometry {

/// Triangles that stop a body from either side, and where they stand now.
struct Collider {
  const Bvh* shape = nullptr;
  Placement placement;
};

struct Sphere {
  vec3 centre{};
  float radius = 0;
};

/// Where a sphere that is clear of the colliders ends when it tries to move and slides along them. It ends clear of
/// them, and passes through none however long the motion.
vec3 slide(Sphere body, vec3 motion, std::span<const Collider> colliders);

bool isClear(const Sphere& body, std::span<const Collider> colliders);

/// How far the ray runs before it meets a collider; infinite if it meets none.
float freeDistance(const Ray& ray, std::span<const Collider> colliders);

}  // namespace aleph::geometry
