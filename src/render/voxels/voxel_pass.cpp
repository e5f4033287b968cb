#include "render/voxels/voxel_pass.h"

namespace aleph::render {
namespace {

ALEPH_SHARED_STRUCT(ShadingUniforms,
                    wgsl::u32 firstLampList;   //
                    wgsl::u32 tracedLayers;    //
                    wgsl::u32 showsSteps;      //
                    wgsl::f32 bounceReach;     //
                    wgsl::f32 bouncePerMetre;  //
                    wgsl::f32 wetness;         //
                    wgsl::f32 snow;            //
                    wgsl::f32 rain;            //
                    wgsl::f32 wind;            //
                    wgsl::f32 cloudShadows;);

}  // namespace

VoxelPass::VoxelPass(Renderer& renderer)
    : renderer_(renderer),
      device_(renderer.device()),
      tracer_(device_),
      particles_(renderer),
      lightStore_(device_),
      bloom_(renderer),
      uniforms_(device_.createBuffer(std::bit_ceil(sizeof(ShadingUniforms)), WGPUBufferUsage_Uniform)) {
  using enum gpu::Slot;
  layout_ = device_.createBindLayout({Uniform, Storage, IntegerTextureArray, Uniform, Storage, Texture2d});
  const std::string declarations = ShadingUniforms::declaration() + surfaceDeclarations() + LightStore::declarations();
  gpu::RenderPipelineSpec spec = renderer.sceneSpec(renderer.shader("voxel_shade.wgsl", declarations), layout_);
  spec.vertex = "coverScreen";
  spec.depth->compare = WGPUCompareFunction_Always;
  pipeline_ = device_.createRenderPipeline(spec);
}

void VoxelPass::draw(Frame& frame, const voxel::Scene& scene, const Conditions& conditions, const Illumination& light) {
  const voxel::Shot shot = shotFor(renderer_.quality(), frame.uniforms, light.emitters().tracedLamps(), conditions);
  const uint32_t tracedLayers = tracedLayersOf(scene, shot);
  traced_.fit(device_, frame.colour.spec.size, tracedLayers);
  lightStore_.hold(light, frame);
  tracer_.trace(frame.commands, scene, shot, traced_);
  frame.displacements = traced_.displacements.view;

  device_.writeValue(uniforms_, ShadingUniforms{.firstLampList = tracer_.firstLampList(),
                                                .tracedLayers = tracedLayers,
                                                .showsSteps = conditions.showsSteps,
                                                .bounceReach = shot.bounce.least,
                                                .bouncePerMetre = shot.bounce.perMetre,
                                                .wetness = conditions.wetness,
                                                .snow = conditions.snow,
                                                .rain = conditions.downfall.rain,
                                                .wind = conditions.wind,
                                                .cloudShadows = conditions.cloudShadows});
  {
    gpu::RenderPass pass = frame.beginScenePass("shade");
    pass.setPipeline(pipeline_);
    pass.setBindGroup(
        1, device_.createBindGroup(layout_, {uniforms_, tracer_.tileLists(), traced_.layers.view,
                                             lightStore_.uniforms(), lightStore_.rows(), lightStore_.shafts()}));
    pass.draw(3);
    particles_.draw(pass, conditions);
  }
  bloom_.gather(frame);
}

}  // namespace aleph::render
