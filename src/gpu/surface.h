#pragma once

#include <string>

#include "gpu/device.h"

namespace aleph::gpu {

/// An X11 window, or in the browser a canvas.
struct NativeWindow {
  void* display = nullptr;
  uint64_t x11Window = 0;
  std::string canvasSelector;
};

class Surface {
 public:
  Surface(Device& device, const NativeWindow& window);

  /// The texture for this frame, or none where the window cannot take one just now.
  std::optional<Texture> acquire(ivec2 size);
  void present();

 private:
  void configure(ivec2 size);

  Device& device_;
  Handle<WGPUSurface> surface_;
  TextureSpec spec_{.size = ivec2(0), .format = WGPUTextureFormat_BGRA8Unorm};
};

}  // namespace aleph::gpu
