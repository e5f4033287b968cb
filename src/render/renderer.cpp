#include "render/renderer.h"

#include <glm/packing.hpp>
#include <utility>

#include "render/look.h"
#include "render/shader_source.h"
#include "render/tiling_noise.h"

namespace aleph::render {
namespace {

gpu::Texture createNoiseTexture(gpu::Device& device) {
  const std::vector<Image> mips = makeTilingNoise();
  const gpu::Texture texture = device.createTexture({.size = mips[0].size, .mips = static_cast<int>(mips.size())});
  for (int mip = 0; const Image& image : mips) device.write(texture, {.size = image.size, .mip = mip++}, image.pixels);
  return texture;
}

gpu::Texture createTarget(gpu::Device& device, ivec2 size, WGPUTextureFormat format) {
  const uint32_t usage = WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_TextureBinding;
  return device.createTexture({.size = size, .format = format, .usage = usage, .budget = gpu::Budget::Screen});
}

}  // namespace

gpu::RenderPass Frame::beginScenePass(const std::string& name) {
  gpu::RenderPass pass = commands.beginPass(name, {{colour.view, !cleared}}, {depth.view, !cleared});
  cleared = true;
  pass.setViewport(size);
  pass.setBindGroup(0, group);
  return pass;
}

Renderer::Renderer(gpu::Device& device, Quality quality) : device_(device), quality_(quality) {
  using enum gpu::Slot;
  frameLayout_ = device.createBindLayout({Uniform, Texture2d, Texture2d, LinearSampler, LinearSampler, Texture2d});
  defocusLayout_ = device.createBindLayout({Texture2d, UnfilteredTexture});
  postLayout_ = device.createBindLayout({Texture2d, UnfilteredTexture, Texture2d, Texture2d});
  uniforms_ = device.createBuffer(sizeof(FrameUniforms), WGPUBufferUsage_Uniform);
  skyTable_ = device.createTexture({.size = ivec2(Daylight::kTableSide), .format = kColourFormat});
  noise_ = createNoiseTexture(device);
}

gpu::Shader Renderer::shader(const std::string& fileName, const std::string& declarations) const {
  std::string code = FrameUniforms::declaration() + lookDeclarations() + declarations;
  code += wgsl::constant("kQuality", static_cast<int32_t>(quality_));
  code += wgsl::constant("kNearPlane", kNearPlane);
  code += wgsl::constant("kParallelReach", kParallelReach);
  code += wgsl::constant("kCloudPeriod", static_cast<float>(kCloudPeriod));
  code += wgsl::constant("kSkyTableSide", static_cast<float>(Daylight::kTableSide));
  code += wgsl::constant("kNoiseSide", static_cast<float>(kNoiseSide));
  return device_.createShader(fileName, code + shaderSource({"frame.wgsl", fileName}));
}

gpu::RenderPipelineSpec Renderer::sceneSpec(gpu::Shader shader, const gpu::BindLayout& layout) const {
  gpu::RenderPipelineSpec spec{
      .shader = std::move(shader), .groups = {frameLayout_}, .targets = {kColourFormat}, .depth = gpu::DepthTest{}};
  if (layout) spec.groups.push_back(layout);
  return spec;
}

void Renderer::drawSky(gpu::RenderPass& pass) {
  if (!skyPipeline_) {
    gpu::RenderPipelineSpec spec = sceneSpec(shader("sky.wgsl"));
    spec.vertex = "coverScreen";
    spec.depth->write = false;
    skyPipeline_ = device_.createRenderPipeline(spec);
  }
  pass.setPipeline(skyPipeline_);
  pass.draw(3);
}

void Renderer::resize(ivec2 size) {
  colour_ = createTarget(device_, size, kColourFormat);
  depth_ = createTarget(device_, size, gpu::kDepthFormat);
  defocused_ = {};
  const gpu::Sampler clamped = device_.createSampler({});
  const gpu::Sampler repeating = device_.createSampler(
      {.address = WGPUAddressMode_Repeat,
       .betweenMips = quality_ == Quality::Low ? WGPUMipmapFilterMode_Nearest : WGPUMipmapFilterMode_Linear,
       .anisotropy = quality_ == Quality::High ? 8 : 1});
  for (size_t turn = 0; turn < history_.size(); ++turn) {
    history_[turn] = createTarget(device_, size, kColourFormat);
    frameGroups_[turn] = device_.createBindGroup(
        frameLayout_, {uniforms_, skyTable_.view, noise_.view, clamped, repeating, history_[turn].view});
  }
}

void Renderer::writeSkyTable(const Daylight& daylight) {
  std::vector<uint32_t> halves;
  for (const vec3 radiance : daylight.table) {
    halves.push_back(glm::packHalf2x16({radiance.r, radiance.g}));
    halves.push_back(glm::packHalf2x16({radiance.b, 1}));
  }
  device_.write(skyTable_, {.size = skyTable_.spec.size}, halves);
}

const gpu::RenderPipeline& Renderer::postPipeline(WGPUTextureFormat format, bool repeats) {
  gpu::RenderPipeline& pipeline = postPipelines_[{format, wasTraced_, wasParallel_, repeats}];
  if (pipeline) return pipeline;
  return pipeline = device_.createRenderPipeline(
             {.shader = shader("post.wgsl",
                               wgsl::constant("kIsTraced", wasTraced_) + wgsl::constant("kIsParallel", wasParallel_)),
              .vertex = "coverScreen",
              .fragment = repeats ? "repeatMain" : "fragmentMain",
              .groups = {frameLayout_, postLayout_},
              .targets = repeats ? std::vector{format} : std::vector{kColourFormat, format}});
}

const gpu::Texture& Renderer::defocus(Frame& frame) {
  if (frame.view.lens.aperture == 0) return colour_;
  if (!defocused_.handle) defocused_ = createTarget(device_, colour_.spec.size, kColourFormat);
  if (!defocusPipeline_) {
    defocusPipeline_ = device_.createRenderPipeline({.shader = shader("defocus.wgsl"),
                                                     .vertex = "coverScreen",
                                                     .groups = {frameLayout_, defocusLayout_},
                                                     .targets = {kColourFormat}});
  }
  const gpu::BindGroup group = device_.createBindGroup(defocusLayout_, {colour_.view, depth_.view});
  gpu::RenderPass pass = frame.commands.beginPass("defocus", {{defocused_.view}});
  pass.setViewport(frame.size);
  pass.setPipeline(defocusPipeline_);
  pass.setBindGroup(0, frame.group);
  pass.setBindGroup(1, group);
  pass.draw(3);
  return defocused_;
}

void Renderer::post(Frame& frame, const gpu::Texture& picture) {
  wasTraced_ = frame.bloom != nullptr;
  wasParallel_ = frame.view.parallelAt > 0;
  postGroup_ = device_.createBindGroup(
      postLayout_, {defocus(frame).view, depth_.view, wasTraced_ ? frame.displacements : colour_.view,
                    wasTraced_ ? frame.bloom : colour_.view});
  gpu::RenderPass pass = frame.commands.beginPass("post", {{history_[(index_ + 1) % 2].view}, {picture.view}});
  pass.setPipeline(postPipeline(picture.spec.format, false));
  pass.setBindGroup(0, frame.group);
  pass.setBindGroup(1, postGroup_);
  pass.draw(3);
}

void Renderer::render(const Framing& framing, const gpu::Texture& picture,
                      const std::function<void(Frame&)>& drawScene) {
  if (!colour_.handle || colour_.spec.size != picture.spec.size) resize(picture.spec.size);
  if (std::exchange(daylightVersion_, framing.daylightVersion()) != framing.daylightVersion())
    writeSkyTable(framing.daylight());
  const FrameUniforms& uniforms = framing.uniforms();
  device_.writeValue(uniforms_, uniforms);
  index_ = uniforms.index;

  gpu::Commands commands(device_, framing.request().timed);
  Frame frame{commands, framing.request().view, uniforms, frameGroups_[index_ % 2], colour_, depth_, uniforms.size};
  drawScene(frame);
  if (!frame.cleared) frame.beginScenePass("clear");
  post(frame, picture);
  commands.submit();
}

void Renderer::repeat(const gpu::Texture& picture) {
  gpu::Commands commands(device_);
  {
    gpu::RenderPass pass = commands.beginPass("repeat", {{picture.view}});
    pass.setPipeline(postPipeline(picture.spec.format, true));
    pass.setBindGroup(0, frameGroups_[(index_ + 1) % 2]);
    pass.setBindGroup(1, postGroup_);
    pass.draw(3);
  }
  commands.submit();
}

}  // namespace aleph::render
