#pragma once

#include "render/renderer.h"
#include "scene/tile_rings.h"

namespace aleph::render {

/// Draws height tiles. All its memory is allocated once: a tile's slot is a square in each of three textures.
class TilePass {
 public:
  TilePass(Renderer& renderer, const scene::TileLayout& layout);

  void store(int slot, const scene::Tile& tile);

  void draw(gpu::RenderPass& pass, const scene::Viewpoint& viewpoint, std::span<const scene::Patch> patches);

 private:
  struct Instance;

  gpu::RenderPipeline createPipeline(bool isParallel) const;
  Instance instanceOf(const scene::Patch& patch) const;

  Renderer& renderer_;
  gpu::Device& device_;
  scene::TileLayout layout_;
  gpu::Texture heights_;
  gpu::Texture surface_;
  gpu::Texture colours_;
  gpu::Buffer uniforms_;
  gpu::Buffer indices_;
  gpu::Buffer instances_;
  gpu::BindGroup group_;
  gpu::BindLayout bindings_;
  gpu::RenderPipeline pipeline_;
  gpu::RenderPipeline parallelPipeline_;
};

}  // namespace aleph::render
