#include "render/precipitation.h"

namespace aleph::render {
namespace {

ALEPH_SHARED_STRUCT(DownfallUniforms,
                    wgsl::u32 drops;  // The particles after these are flakes.
                    wgsl::f32 wind;);

}  // namespace

PrecipitationPass::PrecipitationPass(Renderer& renderer)
    : renderer_(renderer),
      uniforms_(renderer.device().createBuffer(sizeof(DownfallUniforms), WGPUBufferUsage_Uniform)),
      layout_(renderer.device().createBindLayout({gpu::Slot::Uniform})),
      group_(renderer.device().createBindGroup(layout_, {uniforms_})) {
  gpu::RenderPipelineSpec spec =
      renderer.sceneSpec(renderer.shader("precipitation.wgsl", DownfallUniforms::declaration()), layout_);
  spec.depth->write = false;
  spec.blend = gpu::Blend::Fleeting;
  pipeline_ = renderer.device().createRenderPipeline(spec);
}

void PrecipitationPass::draw(gpu::RenderPass& pass, const Downfall& downfall) {
  const float most = renderer_.quality() == Quality::Low ? 14000 : 30000;
  const auto drops = static_cast<uint32_t>(downfall.rain * most);
  const auto flakes = static_cast<uint32_t>(downfall.snow * most);
  if (drops + flakes == 0) return;
  renderer_.device().writeValue(uniforms_, DownfallUniforms{drops, downfall.wind});
  pass.setPipeline(pipeline_);
  pass.setBindGroup(1, group_);
  pass.draw(3 * (drops + flakes));
}

}  // namespace aleph::render
