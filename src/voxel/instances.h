#pragma once

#include <memory>
#include <span>
#include <vector>

#include "geometry/box_tree.h"
#include "voxel/model.h"
#include "voxel/palette.h"
#include "voxel/wide_tree.h"

namespace aleph::voxel {

using geometry::Box;
using geometry::Ray;

/// A model, standing somewhere. Models and palettes are shared, and live as long as a set uses them.
struct Instance {
  std::shared_ptr<const Model> model;
  std::shared_ptr<const Palette> palette;
  vec3 position{};      ///< Of the grid's point zero, in metres.
  mat3 rotation{1};     ///< Any turn, mirrored or not.
  float voxelSize = 1;  ///< Metres.
};

/// A turn about the vertical, clockwise as seen from above, after X is mirrored if asked.
mat3 turned(float yawRadians, bool mirrored = false);

/// Which level of each model is traced. All the rays of a frame share one, so that a surface never shades itself.
struct Detail {
  vec3 eye{};
  float voxelAngle = 0;  ///< The widest that a coarser voxel may look from the eye, in radians. 0 asks for the finest.
  bool countsSteps = false;  ///< Counting slows the CPU tracer by a twentieth.
};

/// An instance as the tracers read it. `Placement` in voxel_scene.wgsl has the same 64 bytes.
struct Placement {
  vec3 rowX;  ///< The rows of the matrix that takes metres to the finest voxels.
  uint32_t model;
  vec3 rowY;
  uint32_t firstMaterial;
  vec3 rowZ;
  float voxelSize;
  vec3 corner;  ///< Where the trees' point zero is.
  uint32_t hasGlass;

  vec3 toModelVector(vec3 vector) const { return {dot(rowX, vector), dot(rowY, vector), dot(rowZ, vector)}; }
  vec3 toModelPoint(vec3 point) const { return toModelVector(point - corner); }
  /// Keeps the length.
  vec3 toWorldDirection(vec3 v) const { return (rowX * v.x + rowY * v.y + rowZ * v.z) * voxelSize; }
  vec3 toWorldPoint(vec3 point) const { return corner + toWorldDirection(point) * voxelSize; }
};

/// Instances with a hierarchy over them. It never changes, so it may be built on one thread and traced on many.
class InstanceSet {
 public:
  static constexpr size_t kMostInstances = size_t{1} << 20;

  InstanceSet() = default;
  /// Throws InputError past `kMostInstances`. Where faces coincide, the later instance shows.
  explicit InstanceSet(std::span<const Instance> instances);

  /// In the order given.
  std::span<const Placement> placements() const { return placements_; }
  std::span<const std::shared_ptr<const Model>> models() const { return models_; }
  /// The palettes, one after another.
  std::span<const Material> materials() const { return materials_; }
  /// Over the instances whose models are not empty.
  const geometry::BoxTree& hierarchy() const { return hierarchy_; }
  const WideTree& wideHierarchy() const { return wideHierarchy_; }
  const Model& modelOf(const Placement& placement) const { return *models_[placement.model]; }

  bool hasGlass() const { return hasGlass_; }
  bool hasGloss() const { return hasGloss_; }
  /// Without the models.
  size_t bytes() const;

  int levelOf(const Placement& placement, const Detail& detail) const {
    const Model& model = modelOf(placement);
    const vec3 eye = placement.toModelPoint(detail.eye);
    const float widest = glm::distance(eye, glm::clamp(eye, vec3(model.low()), vec3(model.high()))) * detail.voxelAngle;
    const int level = std::bit_width(static_cast<unsigned>(std::min(widest, 0x1p30f)) >> 1);
    return std::min(level, static_cast<int>(model.levels().size()) - 1);
  }

 private:
  std::vector<Placement> placements_;
  std::vector<std::shared_ptr<const Model>> models_;
  std::vector<Material> materials_;
  geometry::BoxTree hierarchy_;
  WideTree wideHierarchy_;
  bool hasGlass_ = false;
  bool hasGloss_ = false;
};

/// Names an instance of a scene.
struct InstanceId {
  static constexpr int kIndexBits = 20;
  uint32_t bits = 0;

  static InstanceId of(size_t set, size_t index) { return {static_cast<uint32_t>(set << kIndexBits | index)}; }
  uint32_t set() const { return bits >> kIndexBits; }
  uint32_t index() const { return bits & ((1 << kIndexBits) - 1); }
  bool operator==(const InstanceId&) const = default;
};

/// What is traced. Replacing a set is all it takes to swap it in.
struct Scene {
  enum Set { Ground, Static, Added, Moving, SetCount };
  std::array<std::shared_ptr<const InstanceSet>, SetCount> sets{
      std::make_shared<InstanceSet>(), std::make_shared<InstanceSet>(), std::make_shared<InstanceSet>(),
      std::make_shared<InstanceSet>()};

  const Placement& placementOf(InstanceId id) const { return sets[id.set()]->placements()[id.index()]; }
  bool hasGlass() const { return std::ranges::any_of(sets, &InstanceSet::hasGlass); }
  bool hasGloss() const { return std::ranges::any_of(sets, &InstanceSet::hasGloss); }
  /// Of the sets and their models, each counted once.
  size_t bytes() const;
};

}  // namespace aleph::voxel
