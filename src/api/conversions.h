#pragma once

#include "aleph/world.h"
#include "geometry/mesh.h"
#include "voxel/instances.h"

/// It stands at the origin. A public material's index is one less than the engine's, whose 0 is empty space.
struct aleph::Model::State {
  voxel::Instance instance;
};

struct aleph::Mesh::State {
  geometry::Mesh mesh;
};

// Between the public types and the engine's.
namespace aleph::api {

inline vec3 toEngine(Vector vector) { return {vector.x, vector.y, vector.z}; }
inline Vector toPublic(vec3 vector) { return {vector.x, vector.y, vector.z}; }

/// Linear.
vec3 lightOf(Colour colour);

voxel::Material toEngine(const Material& material);
Material toPublic(const voxel::Material& material);

/// Throws InputError for a pose that is not finite, or a scale that is not positive.
void check(const Pose& pose);
voxel::Instance toEngine(const Instance& instance);

}  // namespace aleph::api
