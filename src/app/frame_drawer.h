#pragma once

#include "app/world.h"
#include "render/cpu/cpu_renderer.h"
#include "render/voxels/voxel_pass.h"

namespace aleph::app {

/// Where a picture goes. Without a texture it stays in memory, which only a frame of the CPU's can.
struct DrawTarget {
  ivec2 size{};
  const gpu::Texture* texture = nullptr;
};

struct DrawerSettings {
  Quality quality = Quality::Low;
  bool onCpu = false;
  bool isPhone = false;
  int photoSamples = 0;  ///< Above 0, a view that rests and is whole is path traced, on the CPU.
  bool denoises = false;

  bool operator==(const DrawerSettings&) const = default;
};

/// Draws a world's frames at one quality, either on WebGPU or, for a world with a scene, all on the CPU.
class FrameDrawer {
 public:
  /// `device` may be null on the CPU.
  FrameDrawer(gpu::Device* device, JobPool& jobs, const DrawerSettings& settings);

  const DrawerSettings& settings() const { return settings_; }
  bool isOnCpu() const { return settings_.onCpu; }
  /// Null on the CPU.
  render::Renderer* renderer() { return renderer_ ? &*renderer_ : nullptr; }
  /// As `scene::Loader::Upload`.
  bool upload(std::span<const std::shared_ptr<const voxel::Model>> models) {
    return cpu_ || voxelPass().prepare(models);
  }
  /// Frees what the last world had.
  void forgetScene();
  /// The next frames owe nothing to the light that was worked out so far.
  void forgetLight();
  /// Works on a view's light without drawing it. Returns how far it has settled, from 0 to 1.
  float settleLight(World& world, const render::FrameRequest& request, ivec2 size);

  void draw(World& world, const render::FrameRequest& request, DrawTarget target);
  /// A frame on the CPU in three steps. The job that `begin` returns may run on another thread. Until `end`, the scene
  /// must stay as it is, and only `settings`, `photoProgress` and `passTimes` may be asked for.
  std::function<void()> begin(World& world, const render::FrameRequest& request, DrawTarget target);
  void end(World& world);
  /// Shows the last frame again, for a fraction of its cost. The target has the same size and format.
  void repeat(DrawTarget target);
  /// Shows a picture of the target's size in place of a frame.
  void show(std::shared_ptr<const Image> picture, DrawTarget target);
  /// Of the last frame, on the CPU.
  const Image& picture() const { return shown_ ? *shown_ : cpu_.value().picture(); }

  /// Of a photograph, and else empty: exposed light before any curve, times its alpha.
  std::vector<vec4> radiance() const;

  /// Whether the next frames of the same view would be better, by more than their anti-aliasing.
  bool isRefining() const { return light_ && (!light_->isSettled() || photoProgress() < 1); }
  /// From 0 to 1, and 1 where no photograph is asked for.
  double photoProgress() const { return settings_.photoSamples > 0 ? photoProgress_ : 1; }
  size_t lightCacheBytes() const { return light_ ? light_->cache().bytes() : 0; }

  /// Of the last frame that was timed. Passes of one name are summed.
  std::vector<gpu::PassTime> passTimes() const;
  /// The milliseconds for which the main thread was one of those that drew the last frame.
  double mainThreadInPasses() const { return clock_.ownThreadTime(); }

 private:
  render::VoxelPass& voxelPass() { return voxelPass_ ? *voxelPass_ : voxelPass_.emplace(renderer_.value()); }
  render::Illumination& light() {
    return light_ ? *light_ : light_.emplace(jobs_, settings_.quality, settings_.isPhone);
  }
  void drawOnGpu(World& world, const gpu::Texture& target);
  void photograph(const voxel::Scene& scene, const render::Conditions& conditions, render::ChannelOrder order);
  void present(const Image& picture, const gpu::Texture& target);
  void forgetPhotograph();
  void advance(World& world, const render::FrameRequest& request, ivec2 size);

  gpu::Device* device_;
  JobPool& jobs_;
  DrawerSettings settings_;
  render::Framing framing_;
  render::PassClock clock_;
  std::vector<gpu::PassTime> cpuTimes_;  ///< Of the last frame that has ended.
  std::optional<render::Illumination> light_;
  std::optional<render::CpuRenderer> cpu_;
  std::shared_ptr<const Image> shown_;  ///< Until the next frame.
  std::optional<render::Photograph> photograph_;
  double photographedAt_ = 0;  ///< By the world's clock.
  double photoProgress_ = 0;
  std::optional<render::Renderer> renderer_;
  std::optional<render::VoxelPass> voxelPass_;
};

}  // namespace aleph::app
