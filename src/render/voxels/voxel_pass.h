#pragma once

#include "render/particle_pass.h"
#include "render/voxels/bloom_pass.h"
#include "render/voxels/gpu_tracer.h"
#include "render/voxels/light_store.h"

namespace aleph::render {

/// Draws a scene on WebGPU, with the sky behind it and what falls in front.
class VoxelPass {
 public:
  explicit VoxelPass(Renderer& renderer);

  /// Call it each frame until it returns true, and the models' first frame costs no more than any other.
  bool prepare(std::span<const std::shared_ptr<const voxel::Model>> models) { return tracer_.prepare(models); }
  /// Call it before each `markDrawn` of the scene or the light.
  void draw(Frame& frame, const voxel::Scene& scene, const Conditions& conditions, const Illumination& light);

 private:
  Renderer& renderer_;
  gpu::Device& device_;
  GpuTracer tracer_;
  ParticlePass particles_;
  LightStore lightStore_;
  BloomPass bloom_;
  TracedTextures traced_;
  gpu::Buffer uniforms_;
  gpu::BindLayout layout_;
  gpu::RenderPipeline pipeline_;
};

}  // namespace aleph::render
