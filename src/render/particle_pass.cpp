#include "render/particle_pass.h"

namespace aleph::render {
namespace {

ALEPH_SHARED_STRUCT(DownfallUniforms,
                    wgsl::u32 drops;          // The particles after these are flakes.
                    wgsl::f32 wind;           //
                    wgsl::vec2f shelterAxis;  //
                    wgsl::vec3f shelterTop;   //
                    wgsl::vec2f shelterHalf;);

}  // namespace

ParticlePass::Layer::Layer(Renderer& renderer, const gpu::Shader& shader, gpu::Slot slot, gpu::Buffer data,
                           gpu::Blend blend)
    : buffer(std::move(data)) {
  const gpu::BindLayout layout = renderer.device().createBindLayout({slot});
  group = renderer.device().createBindGroup(layout, {buffer});
  gpu::RenderPipelineSpec spec = renderer.sceneSpec(shader, layout);
  spec.depth->write = false;
  spec.blend = blend;
  pipeline = renderer.device().createRenderPipeline(spec);
}

void ParticlePass::Layer::draw(gpu::RenderPass& pass, size_t triangles) const {
  pass.setPipeline(pipeline);
  pass.setBindGroup(1, group);
  pass.draw(3 * triangles);
}

ParticlePass::ParticlePass(Renderer& renderer)
    : renderer_(renderer),
      motes_(renderer, renderer.shader("motes.wgsl", ""), gpu::Slot::Storage,
             renderer.device().createBuffer(scene::kMostMotes * sizeof(scene::Mote), WGPUBufferUsage_Storage),
             gpu::Blend::Over),
      downfall_(renderer, renderer.shader("precipitation.wgsl", DownfallUniforms::declaration()), gpu::Slot::Uniform,
                renderer.device().createBuffer(sizeof(DownfallUniforms), WGPUBufferUsage_Uniform),
                gpu::Blend::Fleeting) {}

void ParticlePass::draw(gpu::RenderPass& pass, const Conditions& conditions) {
  if (!conditions.motes.empty()) {
    renderer_.device().write(motes_.buffer, conditions.motes);
    motes_.draw(pass, conditions.motes.size());
  }
  const Downfall& downfall = conditions.downfall;
  const glm::uvec2 particles = downfall.particlesAt(renderer_.quality());
  const uint32_t drops = particles.x, flakes = particles.y;
  if (drops + flakes == 0) return;
  const auto [top, axis, half] = downfall.shelter;
  renderer_.device().writeValue(downfall_.buffer, DownfallUniforms{drops, downfall.wind, axis, top, half});
  downfall_.draw(pass, drops + flakes);
}

}  // namespace aleph::render
