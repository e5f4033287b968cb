#include "app/frame_drawer.h"

namespace aleph::app {

FrameDrawer::FrameDrawer(gpu::Device* device, JobPool& jobs, const DrawerSettings& settings)
    : device_(device), jobs_(jobs), settings_(settings) {
  settings.onCpu ? void(cpu_.emplace(jobs, settings.quality, clock_))
                 : void(renderer_.emplace(*device, settings.quality));
}

void FrameDrawer::forgetScene() {
  voxelPass_.reset();
  light_.reset();
  forgetPhotograph();
}

void FrameDrawer::forgetPhotograph() {
  photograph_.reset();
  photoProgress_ = 0;
}

void FrameDrawer::forgetLight() {
  if (light_) light_->clear();
  forgetPhotograph();
}

float FrameDrawer::settleLight(World& world, const render::FrameRequest& request, ivec2 size) {
  if (world.scene() == nullptr) return 1;
  world.scene()->forgetDisturbances();
  framing_.advance(request, size);
  light().settleSome(framing_, *world.scene(), world.conditions());
  return light().progress();
}

void FrameDrawer::photograph(const voxel::Scene& scene, const render::Conditions& conditions,
                             render::ChannelOrder order) {
  constexpr double kLiveMilliseconds = 50;  // So that the camera still answers.
  constexpr double kOfflineMilliseconds = 600;
  render::Framing framing = framing_;
  framing.holdStill();
  const render::LitScene lit{scene, light().emitters(), framing.uniforms(), light().sky(), conditions};
  if (!photograph_)
    photograph_.emplace(
        lit, render::Photograph::Settings{settings_.photoSamples, settings_.denoises, framing.request().view.lens},
        cpu_->linearPicture());
  clock_.run("trace", [&] {
    photograph_->advance(lit, jobs_, framing.request().isLive ? kLiveMilliseconds : kOfflineMilliseconds);
  });
  cpu_->develop(framing, *photograph_, conditions, light(), order);
}

std::vector<vec4> FrameDrawer::radiance() const {
  std::vector<vec4> pixels;
  for (int y = 0; photograph_ && y < photograph_->size().y; ++y) {
    for (int x = 0; x < photograph_->size().x; ++x) {
      const vec4 colour = photograph_->colourAt({x, y});
      pixels.emplace_back(vec3(colour) * (framing_.uniforms().exposure * colour.a), colour.a);
    }
  }
  return pixels;
}

void FrameDrawer::advance(World& world, const render::FrameRequest& request, ivec2 size) {
  shown_.reset();
  clock_.restart();
  const uint32_t daylight = framing_.daylightVersion();
  framing_.advance(request, size);
  if (framing_.isMoving() || framing_.uniforms().index == 0 || framing_.daylightVersion() != daylight)
    photograph_.reset();
  if (world.scene() != nullptr && request.view.cut) world.scene()->forgetMotions();
}

std::function<void()> FrameDrawer::begin(World& world, const render::FrameRequest& request, DrawTarget target) {
  advance(world, request, target.size);
  const bool isBgra = target.texture != nullptr && target.texture->spec.format == WGPUTextureFormat_BGRA8Unorm;
  const auto order = isBgra ? render::ChannelOrder::Bgra : render::ChannelOrder::Rgba;
  const bool mayPose = settings_.photoSamples > 0 && light().isSettled() && world.readiness() == Readiness::Whole;
  if (std::exchange(photographedAt_, request.seconds) != request.seconds) photograph_.reset();
  return [this, &scene = std::as_const(*world.scene()), conditions = world.conditions(), order, mayPose] {
    if (mayPose) {
      clock_.run("light", [&] { light().update(framing_, scene, conditions); });
      if (light().isSettled()) return photograph(scene, conditions, order);
      clock_.restart();
    }
    photograph_.reset();
    cpu_->render(framing_, scene, conditions, light(), order);
  };
}

void FrameDrawer::end(World& world) {
  cpuTimes_ = clock_.times();
  photoProgress_ = photograph_ ? photograph_->progress() : 0;
  if (world.scene() == nullptr) return;
  world.scene()->markDrawn();
  light().markDrawn();
}

void FrameDrawer::drawOnGpu(World& world, const gpu::Texture& target) {
  voxel::Scene* scene = world.scene();
  if (scene != nullptr) clock_.run("light", [&] { light().update(framing_, *scene, world.conditions()); });
  renderer_->render(framing_, target, [&](render::Frame& frame) {
    scene != nullptr ? voxelPass().draw(frame, *scene, world.conditions(), light()) : world.draw(frame);
  });
}

void FrameDrawer::draw(World& world, const render::FrameRequest& request, DrawTarget target) {
  if (cpu_) {
    begin(world, request, target)();
    repeat(target);
  } else {
    advance(world, request, target.size);
    drawOnGpu(world, *target.texture);
  }
  end(world);
}

void FrameDrawer::present(const Image& picture, const gpu::Texture& target) {
  device_->write(target, {.size = picture.size}, picture.pixels);
  gpu::Commands(*device_).submit();  // A write waits for the next submission.
}

void FrameDrawer::repeat(DrawTarget target) {
  if (target.texture != nullptr) renderer_ ? renderer_->repeat(*target.texture) : present(picture(), *target.texture);
}

void FrameDrawer::show(std::shared_ptr<const Image> picture, DrawTarget target) {
  shown_ = std::move(picture);
  if (target.texture == nullptr) return;
  if (target.texture->spec.format != WGPUTextureFormat_BGRA8Unorm) return present(*shown_, *target.texture);
  Image swapped = *shown_;
  for (Rgba& pixel : swapped.pixels) std::swap(pixel.r, pixel.b);
  present(swapped, *target.texture);
}

std::vector<gpu::PassTime> FrameDrawer::passTimes() const {
  std::vector<gpu::PassTime> times = cpuTimes_;
  if (cpu_) return times;
  for (const gpu::PassTime& pass : device_->ledger().passTimes) {
    const auto same = std::ranges::find(times, pass.name, &gpu::PassTime::name);
    same == times.end() ? times.push_back(pass) : void(same->milliseconds += pass.milliseconds);
  }
  return times;
}

}  // namespace aleph::app
