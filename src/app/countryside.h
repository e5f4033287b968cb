#pragma once

#include "app/camera.h"
#include "app/world.h"
#include "render/landscape.h"
#include "render/voxels/voxel_pass.h"
#include "scene/voxel_land.h"

namespace aleph::app {

/// The land around a camera, to walk on and to draw: height tiles to the horizon and, if asked, voxels close by.
class Countryside {
 public:
  struct Settings {
    scene::TileLayout tiles;
    float hours = 12;
    std::optional<scene::VoxelLandSettings> voxels;
  };
  Countryside(const WorldContext& context, const Options& options, const scenery::Layout& layout,
              const Settings& settings);
  Countryside(const Countryside&) = delete;
  Countryside& operator=(const Countryside&) = delete;

  /// Tiles that begin where voxels end. Their finest ring is a coarse one.
  static scene::TileLayout tilesBehindVoxels(const WorldContext& context);

  /// Gives a camera its ground and its obstacles.
  CameraSetup underfoot(CameraSetup setup) const;
  /// Renews the scene's `Ground` and `Static` sets. The others are the caller's.
  void update(const Camera& camera, const Tick& tick, float glow);
  Readiness readiness() const;

  voxel::Scene& scene() { return scene_; }
  const voxel::Scene& scene() const { return scene_; }
  /// Positions of the scene count from this point, at height 0. It follows the eye in long steps.
  land::Point origin() const { return origin_; }
  vec3 inScene(const WorldPosition& position) const { return position - origin_.at(0); }
  /// Radians, at the middle of the picture.
  float pixelAngle() const { return pixelAngle_; }
  /// Null without voxels.
  const scene::VoxelLand* voxelLand() const { return land_ ? &*land_ : nullptr; }
  /// As `VoxelPass::prepare`.
  bool prepare(std::span<const std::shared_ptr<const voxel::Model>> models) { return !pass_ || pass_->prepare(models); }

  /// Draws the scene and the tiles. The caller draws the sky, and all else, into the pass that is returned.
  gpu::RenderPass draw(render::Frame& frame, render::VoxelSetting setting);

  void toggleSteps();
  void addStats(Json& stats) const;
  uint64_t bytesOutsideGpu() const { return pass_ ? pass_->bytesOutsideGpu(scene_) : 0; }

 private:
  land::Spot spotAt(land::Point point) const { return land_ ? layout_.spotAt(point) : layout_.land().at(point); }
  vec3 feetUnder(const WorldPosition& eye) const { return inScene(eye) - vec3(0, Camera::kEyeHeight, 0); }

  scenery::Layout layout_;
  std::optional<scene::VoxelLand> land_;
  render::Landscape landscape_;
  std::optional<render::VoxelPass> pass_;
  voxel::Scene scene_;
  land::Point origin_;
  vec3 originFromCamera_{0};
  float pixelAngle_ = 1;
};

}  // namespace aleph::app
