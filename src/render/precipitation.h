#pragma once

#include "render/renderer.h"

namespace aleph::render {

/// How hard each falls, from 0 to 1.
struct Downfall {
  float rain = 0;
  float snow = 0;
  float wind = 0;  ///< Metres aside for each metre of fall.
};

/// Drops and flakes in the air around the eye.
class PrecipitationPass {
 public:
  explicit PrecipitationPass(Renderer& renderer);

  /// After all that is opaque, and the sky.
  void draw(gpu::RenderPass& pass, const Downfall& downfall);

 private:
  Renderer& renderer_;
  gpu::Buffer uniforms_;
  gpu::BindLayout layout_;
  gpu::BindGroup group_;
  gpu::RenderPipeline pipeline_;
};

}  // namespace aleph::render
