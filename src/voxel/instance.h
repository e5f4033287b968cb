#pragma once

#include <memory>

#include "geometry/shapes.h"
#include "voxel/model.h"
#include "voxel/palette.h"

namespace aleph::voxel {

using geometry::Box;
using geometry::Ray;

enum class Role : uint8_t {
  Obstacle,
  Passable,  ///< A walker goes through it: a fern, a rat.
  Ground,    ///< Only a picture of the ground. Queries ask the ground's own volume.
};

/// What queries meet in the place of a model whose resolution is the viewer's choice. It has the same palette.
struct Body {
  std::shared_ptr<const Model> model;
  float voxelSize = 1;
};

/// A model, standing somewhere. Models and palettes are shared, and live as long as a scene uses them.
struct Instance {
  std::shared_ptr<const Model> model;
  std::shared_ptr<const Palette> palette;
  vec3 position{};      ///< Of the grid's point zero, in metres.
  mat3 axes{1};         ///< Any invertible matrix: it may turn, mirror, stretch and shear.
  float voxelSize = 1;  ///< Metres, before `axes`.
  Role role = Role::Obstacle;
  /// Where faces coincide, the higher one shows. Among those at 0, the position decides, and not the order of adding.
  uint32_t precedence = 0;
  Body body;       ///< Without one, the model serves.
  float flex = 0;  ///< The most that it may lean. See `Scene::sway`.
};

/// A turn about the vertical, clockwise as seen from above, after X is mirrored if asked.
inline mat3 turned(float yawRadians, bool mirrored = false) {
  const auto turn = geometry::Placement::turned(yawRadians);
  return {turn.rotate({mirrored ? -1 : 1, 0, 0}), vec3(0, 1, 0), turn.rotate({0, 0, 1})};
}

/// Which level of each model is traced. All the rays of a frame share one, so that a surface never shades itself.
struct Detail {
  vec3 eye{};
  float voxelAngle = 0;  ///< The widest that a coarser voxel may look from the eye, in radians. 0 asks for the finest.
  bool countsSteps = false;  ///< Counting slows the CPU tracer by a twentieth.
};

/// How many of a model's voxels are glass or water.
enum class Glazing : uint32_t { None, Some, All };

/// An entity as the tracers read it. voxel_scene.wgsl reads the same 80 bytes.
struct InstanceRecord {
  static constexpr int32_t kAtRest = -1;

  vec3 rowX;  ///< The rows of the matrix that takes metres to the finest voxels. Each is normal to a pair of faces.
  uint32_t model;
  vec3 rowY;
  uint32_t firstMaterial;
  vec3 rowZ;
  float voxelSize;  ///< Of its longest edge.
  vec3 corner;      ///< Where the trees' point zero is.
  Glazing glazing;
  int32_t rank;              ///< Decides between faces that coincide.
  int32_t motion = kAtRest;  ///< Or an index into the scene's motions.
  uint32_t hasGloss;
  uint32_t palette;

  vec3 toModelVector(vec3 vector) const { return {dot(rowX, vector), dot(rowY, vector), dot(rowZ, vector)}; }
  vec3 toModelPoint(vec3 point) const { return toModelVector(point - corner); }
  vec3 toWorldNormal(vec3 normal) const { return normalize(rowX * normal.x + rowY * normal.y + rowZ * normal.z); }
};

/// Where the points of an entity were in the last frame that was drawn, as the rows of an affine map.
struct Motion {
  std::array<vec4, 3> rows;

  /// From a point, given from its record's corner, back to where it was.
  vec3 displacementAt(vec3 fromCorner) const {
    const vec4 point(fromCorner, 1);
    return {dot(rows[0], point), dot(rows[1], point), dot(rows[2], point)};
  }
};

struct PointLight {
  vec3 position{};
  float radius = 0;  ///< Of the bulb, which softens its shadows. Voxels within it cast none.
  vec3 colour{};     ///< Linear: the light that it gives at one metre.
  float range = 0;   ///< Its light has faded to nothing here.

  /// The inverse square, inside Karis's window (2013). `lampFalloff` in voxel_light.wgsl is the twin.
  float falloffAt(float distanceSquared) const {
    return square(saturate(1 - square(distanceSquared / square(range)))) / std::max(distanceSquared, square(radius));
  }
  bool operator==(const PointLight&) const = default;
};

}  // namespace aleph::voxel
