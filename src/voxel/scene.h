#pragma once

#include <functional>

#include "core/position.h"
#include "core/slot_map.h"
#include "voxel/hierarchy.h"
#include "voxel/instance.h"
#include "voxel/shared_tables.h"

namespace aleph::voxel {

/// What a scene keeps of an instance beside its record.
struct Entity {
  WorldPosition pivot;  ///< The point zero of its model's grid.
  mat3 axes{1};
  float voxelSize = 1;
  Role role = Role::Obstacle;
  Body body;
  float flex = 0;
  vec2 lean{};

  /// As it is drawn.
  mat3 leaningAxes() const { return mat3({1, 0, 0}, {lean.x, 1, lean.y}, {0, 0, 1}) * axes; }
};
using EntityId = SlotHandle<Entity>;

struct SceneLight {
  PointLight light;
  WorldPosition anchor;  ///< The light's position counts from here.
};
using LightId = SlotHandle<SceneLight>;

/// A place where something has come, gone or moved, for light that was worked out before.
struct Disturbance {
  vec3 centre{};
  float area = 0;  ///< Square metres: about what has changed of its outline.
};

/// All that is traced and lit. Each change costs in step with what it changes, here and in a copy on the GPU. Positions
/// are exact anywhere, and the tracers get them as floats from `origin`. A stale handle throws InputError.
class Scene {
 public:
  static constexpr size_t kMostEntities = size_t{1} << 22;

  Scene();
  /// Where faces coincide, the later instance shows. Each one's slot is its index.
  explicit Scene(std::span<const Instance> instances);
  Scene(Scene&&) = default;
  Scene& operator=(Scene&&) = default;

  /// The instance's position counts from `anchor`. Throws InputError past `kMostEntities`, or for flat axes.
  EntityId add(const Instance& instance, const WorldPosition& anchor = {});
  /// The next picture shows it as something else, that has not moved.
  void replace(EntityId id, const Instance& instance, const WorldPosition& anchor = {});
  /// The next picture knows where each of its points came from.
  void move(EntityId id, const WorldPosition& pivot, const mat3& axes);
  /// Shears it by so many metres along X and Z for each metre above its pivot, up to its `flex`. That changes only the
  /// picture: its bounds have room for it, and queries and the light cache take no notice. Its motion goes to the next
  /// picture if it `isTracked`, which is worth the cost where it moves by pixels.
  void sway(EntityId id, vec2 lean, bool isTracked);
  /// The next frame of an animation: a model for the same palette and voxel size.
  void setModel(EntityId id, const std::shared_ptr<const Model>& model);
  void remove(EntityId id);
  /// For an owner that has changed a palette's colours or glow, and nothing else of it.
  void repaint(const Palette& palette) { materials_.refresh(palette); }

  LightId addLight(const SceneLight& light) { return lights_.add(light); }
  void setLight(LightId id, const SceneLight& light) { lights_[id] = light; }
  void remove(LightId id) { lights_.remove(id); }
  const SlotMap<SceneLight>& lights() const { return lights_; }
  /// Visits the slot of each entity that has opaque materials which glow, with the set of those.
  void forEachGlowing(const std::function<void(uint32_t slot, const MaterialSet&)>& visit) const;

  const WorldPosition& origin() const { return origin_; }
  /// The one change that touches every entity, so it should be rare.
  void setOrigin(const WorldPosition& origin);
  /// The next picture shows every entity at rest, as after a cut.
  void forgetMotions();
  /// For a change that no entity's own coming or going tells of.
  void disturb(const WorldPosition& centre, float area) { disturbances_.push_back({centre - origin_, area}); }
  void forgetDisturbances() { disturbances_.clear(); }
  /// Motions and the tables' changes count from here on.
  void markDrawn();

  bool contains(EntityId id) const { return entities_.contains(id); }
  const Entity& operator[](EntityId id) const { return entities_[id]; }
  const SlotMap<Entity>& entities() const { return entities_; }
  size_t modelCount() const { return models_.size(); }
  bool uses(const Model& model) const { return models_.indexOf(model) != nullptr; }
  bool hasGlass() const { return withGlass_ > 0; }
  bool hasGloss() const { return withGloss_ > 0; }
  /// With each model counted once.
  size_t bytes() const;

  // What the tracers read. An entity's record and its member of the hierarchy are numbered by its slot.
  uint64_t serial() const { return serial_; }
  const TrackedArray<InstanceRecord>& records() const { return records_; }
  const TrackedArray<std::shared_ptr<const Model>>& models() const { return models_.objects(); }
  const TrackedArray<Material>& materials() const { return materials_.materials(); }
  std::span<const Motion> motions() const { return motions_; }
  /// Since the last picture. The ground's changes of detail do not count.
  std::span<const Disturbance> disturbances() const { return disturbances_; }
  /// Over the entities whose models are not empty.
  const Hierarchy& hierarchy() const { return hierarchy_; }
  const Model& modelOf(const InstanceRecord& record) const { return *models()[record.model]; }
  const Material* paletteOf(const InstanceRecord& record) const { return &materials()[record.firstMaterial]; }

  [[gnu::always_inline]] int levelOf(const InstanceRecord& record, const Detail& detail) const {
    if (detail.voxelAngle == 0) return 0;
    const Model& model = modelOf(record);
    if (model.levels().size() == 1) return 0;
    const vec3 eye = record.toModelPoint(detail.eye);
    const float widest = glm::distance(eye, glm::clamp(eye, vec3(model.low()), vec3(model.high()))) * detail.voxelAngle;
    const int level = std::bit_width(static_cast<unsigned>(std::min(widest, 0x1p30f)) >> 1);
    return std::min(level, static_cast<int>(model.levels().size()) - 1);
  }

  /// The box around an entity's model.
  struct Extent {
    vec3 centre;
    mat3 halfEdges;
  };
  Extent extentOf(uint32_t slot) const;

 private:
  /// Where an entity was in the last picture.
  struct Mover {
    EntityId id;
    WorldPosition pivot;
    mat3 axes;
  };

  void countSurfaces(uint32_t slot, int change);
  void fill(uint32_t slot, const Instance& instance, const WorldPosition& anchor);
  void writeTransform(uint32_t slot);
  void noteMotion(EntityId id);
  void noteDisturbance(uint32_t slot, float metres = geometry::kInfinity);
  void relist(uint32_t slot, vec3 lead);

  uint64_t serial_;
  WorldPosition origin_;
  SlotMap<Entity> entities_;
  SlotMap<SceneLight> lights_;
  TrackedArray<InstanceRecord> records_;
  UseCounts<Model> models_;
  MaterialTable materials_;
  Hierarchy hierarchy_;
  std::vector<Mover> movers_;
  std::vector<Motion> motions_;  ///< One for each mover.
  std::vector<Disturbance> disturbances_;
  int withGlass_ = 0;
  int withGloss_ = 0;
};

}  // namespace aleph::voxel
