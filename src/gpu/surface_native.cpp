#ifndef __EMSCRIPTEN__

#include <array>
#include <span>
#include <stdexcept>

#include "gpu/surface.h"

namespace aleph::gpu {
namespace {

WGPUSurface createSurface(WGPUInstance instance, const NativeWindow& window) {
  const WGPUSurfaceSourceXlibWindow x11{{nullptr, WGPUSType_SurfaceSourceXlibWindow}, window.display, window.x11Window};
  WGPUSurfaceDescriptor descriptor{};
  descriptor.nextInChain = &x11.chain;
  return wgpuInstanceCreateSurface(instance, &descriptor);
}

}  // namespace

Surface::Surface(Device& device, const NativeWindow& window)
    : device_(device), surface_(own(createSurface(device.connection().instance.get(), window), wgpuSurfaceRelease)) {
  WGPUSurfaceCapabilities capabilities{};
  wgpuSurfaceGetCapabilities(surface_.get(), device.connection().adapter.get(), &capabilities);
  const std::span formats(capabilities.formats, capabilities.formatCount);
  constexpr std::array kPlainFormats{WGPUTextureFormat_BGRA8Unorm, WGPUTextureFormat_RGBA8Unorm};
  const auto* const format = std::ranges::find_first_of(kPlainFormats, formats);
  wgpuSurfaceCapabilitiesFreeMembers(capabilities);
  if (format == kPlainFormats.end()) {
    throw std::runtime_error(device.adapter().name + " cannot draw to this display; try `aleph render`");
  }
  spec_.format = *format;
}

std::optional<Texture> Surface::acquire(ivec2 size) {
  if (size != spec_.size) configure(size);
  WGPUSurfaceTexture current{};
  wgpuSurfaceGetCurrentTexture(surface_.get(), &current);
  const auto texture = own(current.texture, wgpuTextureRelease);
  if (current.status != WGPUSurfaceGetCurrentTextureStatus_SuccessOptimal) spec_.size = ivec2(0);  // Configure anew.
  if (!texture) return std::nullopt;
  return Texture{texture, viewOf(current.texture, spec_), {.size = size, .format = spec_.format}};
}

void Surface::present() { wgpuSurfacePresent(surface_.get()); }

}  // namespace aleph::gpu

#endif
