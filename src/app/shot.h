#pragma once

#include "app/frame_drawer.h"
#include "app/panel.h"

namespace aleph::app {

/// A photograph that is being taken, at a size of its own.
class Shot {
 public:
  /// Without a device, the CPU traces its paths. Throws InputError for a size that the device cannot draw.
  Shot(ivec2 size, gpu::Device* device);

  ivec2 size() const { return size_; }
  bool isOnCpu() const { return !texture_; }
  DrawTarget target() const { return {size_, texture_ ? &*texture_ : nullptr}; }

  /// After each frame. One in which detail was still on its way starts the count again.
  void count(bool isWhole) { frames_ = isWhole ? frames_ + 1 : 0; }
  /// From 0 to 1.
  double progress(const FrameDrawer& drawer) const;
  /// A device calls `save` later.
  void develop(const FrameDrawer& drawer, const std::function<void(Image)>& save) const;
  /// The photo mode's panel meanwhile.
  Json describe(const FrameDrawer& drawer) const;

 private:
  ivec2 size_;
  gpu::Device* device_;
  std::optional<gpu::Texture> texture_;
  int frames_ = 0;
};

/// The option photo-size, and the list from which the photo mode sets it.
class ShotSizes {
 public:
  ShotSizes(const Options& viewer, ivec2 window, int mostPixels);

  /// Throws InputError if it has too many pixels.
  ivec2 chosen() const;
  Json describe() const;
  /// Writes what the list's command asks for.
  void choose(const Json& command, Options& viewer) const;

 private:
  std::vector<ivec2> sizes_;  ///< The first is the window's.
  int chosen_ = 0;
  int mostPixels_;
};

}  // namespace aleph::app
