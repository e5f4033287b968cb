#include "app/shot.h"

#include "core/error.h"

namespace aleph::app {
namespace {

constexpr ivec2 kUsualSizes[] = {{1280, 720},  {1920, 1080}, {2560, 1440}, {3840, 2160},
                                 {1080, 1080}, {2000, 2000}, {1080, 1920}};
constexpr int kFramesToSmooth = 24;  // Where no paths are traced.

std::string nameOf(ivec2 size) { return fmt::format("{} × {}", size.x, size.y); }

}  // namespace

Shot::Shot(ivec2 size, gpu::Device* device) : size_(size), device_(device) {
  if (device == nullptr) return;
  if (std::max(size.x, size.y) > device->adapter().mostTextureSide)
    refuse("this GPU draws no side over {} pixels; choose a smaller size", device->adapter().mostTextureSide);
  texture_ = device->createPicture(size);
}

double Shot::progress(const FrameDrawer& drawer) const {
  if (texture_) return std::min(1.0 * frames_ / kFramesToSmooth, 1.0);
  return frames_ > 0 ? drawer.photoProgress() : 0;
}

void Shot::develop(const FrameDrawer& drawer, const std::function<void(Image)>& save) const {
  texture_ ? device_->read(*texture_, save) : save(drawer.picture());
}

Json Shot::describe(const FrameDrawer& drawer) const {
  Panel panel;
  panel.tools = {Panel::button("cancel", "Cancel", "Stop, and save nothing (Esc)")};
  return panel.describe().set("progress", progress(drawer)).set("hint", "Taking a photograph of " + nameOf(size_));
}

ShotSizes::ShotSizes(const Options& viewer, ivec2 window, int mostPixels) : sizes_{window}, mostPixels_(mostPixels) {
  std::ranges::copy_if(kUsualSizes, std::back_inserter(sizes_),
                       [&](ivec2 size) { return size.x * size.y <= mostPixels; });
  const std::vector<double> sides = viewer.numbers("photo-size");
  if (sides.empty()) return;
  const ivec2 asked(sides[0], sides[1]);
  chosen_ = static_cast<int>(std::find(sizes_.begin() + 1, sizes_.end(), asked) - sizes_.begin());
  if (chosen_ == std::ssize(sizes_)) sizes_.push_back(asked);
}

ivec2 ShotSizes::chosen() const {
  const ivec2 size = sizes_[chosen_];
  if (size.x * size.y > mostPixels_)
    refuse("there is no room here for more than {} pixels; choose a smaller size", mostPixels_);
  return size;
}

Json ShotSizes::describe() const {
  Json::Array names{"As the window"};
  std::ranges::transform(std::span(sizes_).subspan(1), std::back_inserter(names), nameOf);
  return Panel::list("photoSize", "Size", std::move(names), chosen_);
}

void ShotSizes::choose(const Json& command, Options& viewer) const {
  const int index = Panel::indexIn(command, sizes_.size());
  index == 0 ? viewer.erase("photo-size")
             : viewer.set("photo-size", fmt::format("{},{}", sizes_[index].x, sizes_[index].y));
}

}  // namespace aleph::app
