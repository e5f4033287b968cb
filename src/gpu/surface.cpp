#include "gpu/surface.h"

namespace aleph::gpu {

void Surface::configure(ivec2 size) {
  spec_.size = size;
  WGPUSurfaceConfiguration configuration{};
  configuration.device = device_.connection().device.get();
  configuration.format = spec_.format;
  configuration.usage = WGPUTextureUsage_RenderAttachment;
  configuration.width = size.x;
  configuration.height = size.y;
  configuration.alphaMode = WGPUCompositeAlphaMode_Auto;  // Opaque, for a canvas.
  configuration.presentMode = WGPUPresentMode_Fifo;
  wgpuSurfaceConfigure(surface_.get(), &configuration);
}

}  // namespace aleph::gpu
