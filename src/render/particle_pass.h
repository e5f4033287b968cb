#pragma once

#include "render/conditions.h"
#include "render/renderer.h"

namespace aleph::render {

/// A scene's motes, and the drops and flakes in the air around the eye.
class ParticlePass {
 public:
  explicit ParticlePass(Renderer& renderer);

  /// After all that is opaque, and the sky.
  void draw(gpu::RenderPass& pass, const Conditions& conditions);

 private:
  /// One of the two shaders, with the buffer that it reads.
  struct Layer {
    Layer(Renderer& renderer, const gpu::Shader& shader, gpu::Slot slot, gpu::Buffer data, gpu::Blend blend);
    void draw(gpu::RenderPass& pass, size_t triangles) const;

    gpu::Buffer buffer;
    gpu::BindGroup group;
    gpu::RenderPipeline pipeline;
  };

  Renderer& renderer_;
  Layer motes_;
  Layer downfall_;
};

}  // namespace aleph::render
