#pragma once

// The desktop's and the browser's WebGPU headers name the same enums, which the passes use as they are.
#ifdef __EMSCRIPTEN__
#include <webgpu/webgpu.h>
#else
#include <webgpu.h>
#endif

#include <memory>
#include <type_traits>

namespace aleph::gpu {

/// Shared ownership of a WebGPU object.
template <typename Pointer>
using Handle = std::shared_ptr<std::remove_pointer_t<Pointer>>;

template <typename Pointer>
Handle<Pointer> own(Pointer object, void (*release)(Pointer)) {
  return object != nullptr ? Handle<Pointer>(object, release) : nullptr;
}

using BindGroup = Handle<WGPUBindGroup>;
using BindLayout = Handle<WGPUBindGroupLayout>;
using ComputePipeline = Handle<WGPUComputePipeline>;
using RenderPipeline = Handle<WGPURenderPipeline>;
using Sampler = Handle<WGPUSampler>;
using Shader = Handle<WGPUShaderModule>;
using TextureView = Handle<WGPUTextureView>;

}  // namespace aleph::gpu
