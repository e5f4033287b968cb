#ifdef __EMSCRIPTEN__

#include "gpu/surface.h"

namespace aleph::gpu {
namespace {

WGPUSurface createSurface(WGPUInstance instance, const NativeWindow& window) {
  WGPUSurfaceDescriptorFromCanvasHTMLSelector canvas{};
  canvas.chain.sType = WGPUSType_SurfaceDescriptorFromCanvasHTMLSelector;
  canvas.selector = window.canvasSelector.c_str();
  WGPUSurfaceDescriptor descriptor{};
  descriptor.nextInChain = &canvas.chain;
  return wgpuInstanceCreateSurface(instance, &descriptor);
}

}  // namespace

Surface::Surface(Device& device, const NativeWindow& window)
    : device_(device), surface_(own(createSurface(device.connection().instance.get(), window), wgpuSurfaceRelease)) {
  spec_.format = wgpuSurfaceGetPreferredFormat(surface_.get(), device.connection().adapter.get());
}

std::optional<Texture> Surface::acquire(ivec2 size) {
  if (size != spec_.size) configure(size);
  WGPUSurfaceTexture current{};
  wgpuSurfaceGetCurrentTexture(surface_.get(), &current);
  if (current.texture == nullptr) return std::nullopt;
  return Texture{own(current.texture, wgpuTextureRelease), viewOf(current.texture, spec_), spec_};
}

void Surface::present() {}  // The browser does so when the frame's callback returns.

}  // namespace aleph::gpu

#endif
