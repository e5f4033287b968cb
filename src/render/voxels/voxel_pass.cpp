#include "render/voxels/voxel_pass.h"

namespace aleph::render {
namespace {

ALEPH_SHARED_STRUCT(ShadingUniforms,
                    wgsl::u32 lampCount;    //
                    wgsl::u32 hasGlass;     //
                    wgsl::u32 hasMirrors;   //
                    wgsl::u32 showsSteps;   //
                    wgsl::f32 bounceReach;  //
                    wgsl::f32 wetness;      //
                    wgsl::f32 snow;         //
                    wgsl::f32 cloudShadows;);

}  // namespace

voxel::Shot shotAt(Quality quality, const voxel::View& view, vec3 toSun, uint32_t frame) {
  constexpr float kSunRadius = 0.014f;  // Three times the real one, which would look hard on a screen.
  voxel::Shot shot{.view = view, .toSun = toSun, .pattern = voxel::patternOf(frame)};
  if (quality == Quality::Low) return shot;
  shot.sunRadius = kSunRadius;
  shot.bounceReach = quality == Quality::High ? 8 : 1.5f;
  shot.shadowsBounces = shot.mirrors = quality == Quality::High;
  return shot;
}

VoxelPass::VoxelPass(Renderer& renderer, JobPool& jobs, const Options& options)
    : renderer_(renderer),
      device_(renderer.device()),
      onCpu_(options.has("tracer") ? options.text("tracer") == "cpu" : device_.adapter().software),
      showsSteps_(options.isOn("steps")),
      tracer_(onCpu_ ? makeCpuTracer(device_, jobs) : makeGpuTracer(device_)),
      uniforms_(device_.createBuffer(sizeof(ShadingUniforms), WGPUBufferUsage_Uniform)),
      lamps_(createLampBuffer(device_)) {
  using enum gpu::Slot;
  layout_ =
      device_.createBindLayout({Uniform, Uniform, IntegerTexture, IntegerTexture, IntegerTexture, IntegerTexture});
  const std::string declarations = ShadingUniforms::declaration() + voxelDeclarations();
  gpu::RenderPipelineSpec spec = renderer.sceneSpec(renderer.shader("voxel_shade.wgsl", declarations), layout_);
  spec.vertex = "coverScreen";
  spec.depth->compare = WGPUCompareFunction_Always;
  pipeline_ = device_.createRenderPipeline(spec);
}

voxel::Shot VoxelPass::shotFor(const Frame& frame, const VoxelSetting& setting) const {
  const FrameUniforms& camera = frame.uniforms;
  const voxel::View view{camera.eye - setting.sceneOrigin, camera.cornerRay, camera.rayPerColumn, camera.rayPerRow,
                         frame.size};
  voxel::Shot shot = shotAt(renderer_.quality(), view, camera.toLight, camera.index);
  if (renderer_.quality() != Quality::Low) shot.shadowedLamps = setting.lamps;
  shot.looksUp = setting.wetness + setting.snow > 0;
  shot.countsSteps = showsSteps_;
  constexpr std::array kTurns{0, 3, 1, 2};
  if (frame.isMoving) shot.leader = kTurns[camera.index % kTurns.size()];
  return shot;
}

void VoxelPass::fitLayers(ivec2 size, const voxel::Scene& scene, const voxel::Shot& shot) {
  const uint32_t filled = onCpu_ ? WGPUTextureUsage_CopyDst : WGPUTextureUsage_StorageBinding;
  std::vector<gpu::Binding> bindings{uniforms_, lamps_};
  for (int index = 0; gpu::Texture& layer : layers_) {
    const bool traced = isTraced(static_cast<voxel::Layer>(index++), scene, shot);
    if (!layer.handle || (traced && layer.spec.size != size)) {
      layer = device_.createTexture({.size = traced ? size : ivec2(1),
                                     .format = WGPUTextureFormat_RGBA32Uint,
                                     .usage = filled | static_cast<uint32_t>(WGPUTextureUsage_TextureBinding),
                                     .budget = gpu::Budget::Screen});
      group_ = nullptr;
    }
    bindings.emplace_back(layer.view);
  }
  if (!group_) group_ = device_.createBindGroup(layout_, bindings);
}

void VoxelPass::draw(Frame& frame, const voxel::Scene& scene, const VoxelSetting& setting) {
  const voxel::Shot shot = shotFor(frame, setting);
  fitLayers(frame.colour.spec.size, scene, shot);
  tiles_.build(scene, shot.view);
  tracer_->trace(frame, scene, shot, tiles_, layers_);

  std::vector<voxel::Lamp> lamps = setting.lamps;
  for (voxel::Lamp& lamp : lamps) lamp.position += setting.sceneOrigin;
  if (!lamps.empty()) device_.write(lamps_, lamps);
  device_.writeValue(uniforms_, ShadingUniforms{.lampCount = static_cast<uint32_t>(lamps.size()),
                                                .hasGlass = isTraced(voxel::Layer::Glass, scene, shot),
                                                .hasMirrors = isTraced(voxel::Layer::Mirror, scene, shot),
                                                .showsSteps = showsSteps_,
                                                .bounceReach = shot.bounceReach,
                                                .wetness = setting.wetness,
                                                .snow = setting.snow,
                                                .cloudShadows = setting.cloudShadows});
  gpu::RenderPass pass = frame.beginScenePass("shade");
  pass.setPipeline(pipeline_);
  pass.setBindGroup(1, group_);
  pass.draw(3);
}

}  // namespace aleph::render
