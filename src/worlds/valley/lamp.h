#pragma once

#include "app/controls.h"
#include "core/options.h"
#include "scene/voxel_land.h"
#include "voxel/shot.h"

namespace aleph::valley {

/// The lamp that a visitor can move. Rays and positions are those of the land's scene.
class Lamp {
 public:
  using RayThrough = std::function<geometry::Ray(vec2 pointOfPicture)>;

  /// The option lamp overrides `home`. Throws InputError for a bad one.
  Lamp(const scenery::Layout& layout, land::Point home, const Options& options);

  /// Returns whether the drag has hold of the lamp, and so is not the camera's.
  bool follow(const std::optional<app::Drag>& drag, const scene::VoxelLand& land, const RayThrough& rayThrough);
  /// Returns whether the ray met the ground.
  bool dropAlong(const geometry::Ray& ray, const scene::VoxelLand& land);

  /// From 0 by day to 1.
  void setGlow(float glow);

  /// Each adds nothing if the lamp is far away.
  void addTo(std::vector<voxel::Instance>& instances, const scene::VoxelLand& land) const;
  void addTo(std::vector<voxel::Lamp>& lights, land::Point origin) const;
  void writePlace(Options& options) const;

 private:
  void moveTo(land::Point place);
  vec3 footFrom(land::Point origin) const;

  scenery::Layout layout_;
  scenery::Specimen specimen_;
  scenery::Measures measures_;
  land::Point home_;
  land::Point place_;
  float height_ = 0;
  float glow_ = 0;
  std::shared_ptr<const voxel::Palette> palette_;
  std::optional<vec2> dragStart_;
  std::optional<vec3> grip_;  ///< While it is held: from the pointer's ray to the ray toward the lamp's foot.
};

}  // namespace aleph::valley
