#pragma once

#include "render/renderer.h"
#include "render/voxels/tracer.h"

namespace aleph::render {

/// All but the voxels that a frame's look depends on.
struct VoxelSetting {
  vec3 sceneOrigin{0};  ///< Of the scene and the lamps, from the world's origin.
  std::vector<voxel::Lamp> lamps;
  float wetness = 0;
  float snow = 0;
  float cloudShadows = 1;
};

/// Draws a voxel scene: one of the two tracers, then the one shader.
class VoxelPass {
 public:
  /// Reads the options tracer and steps.
  VoxelPass(Renderer& renderer, JobPool& jobs, const Options& options);

  /// Call it each frame until it returns true, and the models' first frame costs no more than any other.
  bool prepare(std::span<const std::shared_ptr<const voxel::Model>> models) { return tracer_->prepare(models); }

  /// Traces and shades. It sets every pixel, so it comes first in a frame.
  void draw(Frame& frame, const voxel::Scene& scene, const VoxelSetting& setting);
  /// Whether what was traced is known to hide a box of the scene.
  bool hides(const geometry::Box& box) const { return tracer_->hides(box); }

  void toggleSteps() { showsSteps_ = !showsSteps_; }
  /// What the CPU tracer reads, if it is the one that is used.
  uint64_t bytesOutsideGpu(const voxel::Scene& scene) const { return onCpu_ ? scene.bytes() : 0; }

 private:
  voxel::Shot shotFor(const Frame& frame, const VoxelSetting& setting) const;
  void fitLayers(ivec2 size, const voxel::Scene& scene, const voxel::Shot& shot);

  Renderer& renderer_;
  gpu::Device& device_;
  bool onCpu_;
  bool showsSteps_;
  std::unique_ptr<Tracer> tracer_;
  voxel::TileLists tiles_;
  LayerTextures layers_;
  gpu::Buffer uniforms_;
  gpu::Buffer lamps_;
  gpu::BindLayout layout_;
  gpu::BindGroup group_;
  gpu::RenderPipeline pipeline_;
};

/// What a quality asks of the tracers, for a camera and a light.
voxel::Shot shotAt(Quality quality, const voxel::View& view, vec3 toSun, uint32_t frame);

}  // namespace aleph::render
