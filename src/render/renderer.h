#pragma once

#include <array>
#include <map>

#include "core/options.h"
#include "render/frame.h"

namespace aleph::render {

/// A frame on WebGPU: a world's passes fill colour and depth, and the post pass makes the picture of those.
class Renderer {
 public:
  Renderer(gpu::Device& device, Quality quality);

  gpu::Device& device() const { return device_; }
  Quality quality() const { return quality_; }
  const gpu::BindLayout& frameLayout() const { return frameLayout_; }

  /// Compiles a .wgsl file of src/render, after frame.wgsl, `kQuality` (0 to 2) and the caller's `declarations`.
  gpu::Shader shader(const std::string& fileName, const std::string& declarations = "") const;

  /// A pipeline for a scene pass, whose own bindings are group 1. The caller may change the rest.
  gpu::RenderPipelineSpec sceneSpec(gpu::Shader shader, const gpu::BindLayout& layout = nullptr) const;

  /// Fills what nothing has covered. Cheapest as a scene pass's last draw.
  void drawSky(gpu::RenderPass& pass);

  /// The frame has the picture's size.
  void render(const Framing& framing, const gpu::Texture& picture, const std::function<void(Frame&)>& drawScene);
  /// Shows the last frame again, for a fraction of its cost. The picture has the same size and format.
  void repeat(const gpu::Texture& picture);

 private:
  void resize(ivec2 size);
  void writeSkyTable(const Daylight& daylight);
  const gpu::RenderPipeline& postPipeline(WGPUTextureFormat format, bool repeats);
  /// Returns the colours that the post pass should take.
  const gpu::Texture& defocus(Frame& frame);
  void post(Frame& frame, const gpu::Texture& picture);

  gpu::Device& device_;
  Quality quality_;
  gpu::BindLayout frameLayout_;
  gpu::BindLayout defocusLayout_;
  gpu::BindLayout postLayout_;
  gpu::Buffer uniforms_;
  gpu::Texture skyTable_;
  gpu::Texture noise_;
  gpu::Texture colour_;
  gpu::Texture depth_;
  gpu::Texture defocused_;               ///< Only once it is needed.
  std::array<gpu::Texture, 2> history_;  ///< Each frame reads one and writes the other.
  std::array<gpu::BindGroup, 2> frameGroups_;
  gpu::RenderPipeline skyPipeline_;
  gpu::RenderPipeline defocusPipeline_;
  std::map<std::tuple<WGPUTextureFormat, bool, bool, bool>, gpu::RenderPipeline> postPipelines_;
  uint32_t daylightVersion_ = 0;
  // Of the last frame.
  uint32_t index_ = 0;
  bool wasTraced_ = false;
  bool wasParallel_ = false;
  gpu::BindGroup postGroup_;
};

}  // namespace aleph::render
