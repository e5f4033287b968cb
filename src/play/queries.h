#pragma once

#include "scene/edits/ground_bodies.h"
#include "scene/ground/volume.h"
#include "voxel/scene.h"

namespace aleph::play {

/// What a query meets.
struct Filter {
  bool ground = true;
  bool entities = true;
  bool soft = false;     ///< Also what a walker passes through: leaves, thin boughs, ferns and animals.
  bool asDrawn = false;  ///< For pointing: each model as it is shown, leaves and all, but for low plants.
  uint64_t except = 0;   ///< Only `Obstacles` know what it names.
};

/// A box whose edges run along the world's axes.
struct Upright {
  WorldPosition centre;
  vec3 half{};
};

struct Touch {
  double distance = 0;  ///< That the ray or the box has gone.
  vec3 normal{};        ///< Zero if it began inside something.
  voxel::Stuff stuff = voxel::Stuff::Air;
  voxel::EntityId entity;    ///< None for the ground.
  voxel::Material material;  ///< Of an entity.
};

/// The first of a scene's entities that a box meets on its way.
std::optional<Touch> sweepEntities(const voxel::Scene& scene, const Upright& box, dvec3 travel, Filter filter);

/// The same, for whatever stands on the ground in place of a scene's entities.
using Obstacles = std::function<std::optional<Touch>(const Upright& box, dvec3 travel, Filter filter)>;

/// Asks a scene's entities and the ground under them what is solid. The answers depend on no level of detail.
class Queries {
 public:
  Queries(const voxel::Scene& scene, scene::GroundVolume ground) : scene_(&scene), ground_(std::move(ground)) {}
  Queries(Obstacles obstacles, scene::GroundVolume ground)
      : obstacles_(std::move(obstacles)), ground_(std::move(ground)) {}

  /// With the ground as it was after so many strokes.
  Queries after(size_t strokes) const {
    return scene_ != nullptr ? Queries(*scene_, ground_.after(strokes)) : Queries(obstacles_, ground_.after(strokes));
  }

  const scene::GroundVolume& ground() const { return ground_; }
  /// `changes` are the strokes that have come or gone.
  void restroke(const edit::Strokes& strokes, const edit::Strokes& changes);

  /// The ground wins over what is sunk in it, and a scene's entity over water.
  voxel::Stuff stuffAt(const WorldPosition& position) const;
  /// `direction` has length 1.
  std::optional<Touch> ray(const WorldPosition& origin, vec3 direction, double reach, Filter filter = {}) const {
    return sweep({origin}, dvec3(direction) * reach, filter);
  }
  /// The first thing that a box meets on its way. It meets the ground with the corners and the middle of its base.
  /// Where strokes have shaped the ground, it meets that with all its faces, whatever the filter.
  std::optional<Touch> sweep(const Upright& box, dvec3 travel, Filter filter = {}) const;
  bool overlaps(const Upright& box, Filter filter = {}) const { return sweep(box, dvec3(0), filter).has_value(); }

 private:
  std::optional<Touch> sweepShaped(const Upright& box, dvec3 travel) const;
  std::optional<Touch> rayToGround(const WorldPosition& origin, dvec3 travel) const;
  std::optional<Touch> sweepGround(const Upright& box, dvec3 travel) const;
  /// The point of a box's base that is lowest over the ground, and how high.
  std::pair<WorldPosition, double> lowestOf(const Upright& box) const;

  const voxel::Scene* scene_ = nullptr;
  Obstacles obstacles_;
  scene::GroundVolume ground_;
  mutable scene::GroundBodies shaped_;
};

}  // namespace aleph::play
