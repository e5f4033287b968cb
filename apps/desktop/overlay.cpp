#include "desktop/overlay.h"

#include "desktop/theme.h"

namespace aleph::desktop {

Overlay::Overlay(gpu::Device& device)
    : device_(device),
      layout_(device.createBindLayout({gpu::Slot::Uniform, gpu::Slot::Texture2d, gpu::Slot::LinearSampler})),
      clipPerUnit_(device.createBuffer(sizeof(vec2), WGPUBufferUsage_Uniform, gpu::Budget::Screen)) {
  ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasTextures | ImGuiBackendFlags_RendererHasVtxOffset;
}

Overlay::~Overlay() {
  for (ImTextureData* texture : ImGui::GetPlatformIO().Textures) {
    texture->SetTexID(ImTextureID_Invalid);
    texture->SetStatus(ImTextureStatus_Destroyed);
  }
}

void Overlay::createPipeline(WGPUTextureFormat format) {
  const gpu::VertexBuffer corners{.stride = sizeof(ImDrawVert),
                                  .attributes = {{WGPUVertexFormat_Float32x2, offsetof(ImDrawVert, pos)},
                                                 {WGPUVertexFormat_Float32x2, offsetof(ImDrawVert, uv)},
                                                 {WGPUVertexFormat_Unorm8x4, offsetof(ImDrawVert, col)}}};
  pipeline_ = device_.createRenderPipeline({
      .shader = device_.createShader("overlay", std::string(desktopFile("overlay.wgsl"))),
      .groups = {layout_},
      .buffers = {corners},
      .targets = {format},
      .blend = gpu::Blend::Over,
  });
}

void Overlay::update(ImTextureData& texture) {
  if (texture.Status == ImTextureStatus_WantDestroy) {
    atlases_.erase(texture.TexID);
    texture.SetTexID(ImTextureID_Invalid);
    texture.SetStatus(ImTextureStatus_Destroyed);
  }
  const ivec2 size(texture.Width, texture.Height);
  if (texture.Status == ImTextureStatus_WantCreate) {
    texture.SetTexID(++lastId_);
    Atlas& atlas = atlases_[lastId_];
    atlas.texture = device_.createTexture({.size = size, .budget = gpu::Budget::Screen});
    atlas.group = device_.createBindGroup(layout_, {clipPerUnit_, atlas.texture.view, device_.createSampler({})});
  }
  if (texture.Status == ImTextureStatus_WantCreate || texture.Status == ImTextureStatus_WantUpdates) {
    device_.write(atlases_.at(texture.TexID).texture, {.size = size},
                  std::span(texture.Pixels, texture.GetSizeInBytes()));
    texture.SetStatus(ImTextureStatus_OK);
  }
}

void Overlay::upload(const ImDrawData& data) {
  std::vector<ImDrawVert> vertices;
  std::vector<uint32_t> indices;
  for (const ImDrawList* list : data.CmdLists) {
    vertices.insert(vertices.end(), list->VtxBuffer.begin(), list->VtxBuffer.end());
    indices.insert(indices.end(), list->IdxBuffer.begin(), list->IdxBuffer.end());
  }
  const auto fill = [&](gpu::Buffer& buffer, uint32_t usage, const auto& values) {
    const size_t bytes = std::span(values).size_bytes();
    if (buffer.size <= bytes) buffer = device_.createBuffer(bytes * 2, usage, gpu::Budget::Screen);
    device_.write(buffer, values);
  };
  fill(vertices_, WGPUBufferUsage_Vertex, vertices);
  fill(indices_, WGPUBufferUsage_Index, indices);
  device_.writeValue(clipPerUnit_, vec2(2 / data.DisplaySize.x, -2 / data.DisplaySize.y));
}

void Overlay::draw(const ImDrawData& data, const gpu::Texture& picture, bool clear) {
  if (!pipeline_) createPipeline(picture.spec.format);
  for (ImTextureData* texture : *data.Textures) update(*texture);
  upload(data);

  gpu::Commands commands(device_);
  {
    gpu::RenderPass pass = commands.beginPass("overlay", {{picture.view, clear}});
    pass.setPipeline(pipeline_);
    pass.setVertexBuffer(0, vertices_);
    pass.setIndexBuffer(indices_, WGPUIndexFormat_Uint32);
    const auto toPixels = [&](float x, float y) {
      return glm::clamp(ivec2(x * data.FramebufferScale.x, y * data.FramebufferScale.y), ivec2(0), picture.spec.size);
    };
    int firstVertex = 0;
    int firstIndex = 0;
    for (const ImDrawList* list : data.CmdLists) {
      for (const ImDrawCmd& command : list->CmdBuffer) {
        if (command.UserCallback != nullptr) continue;
        const ivec2 corner = toPixels(command.ClipRect.x, command.ClipRect.y);
        pass.setScissor(corner, glm::max(toPixels(command.ClipRect.z, command.ClipRect.w) - corner, 0));
        pass.setBindGroup(0, atlases_.at(command.GetTexID()).group);
        pass.drawIndexed(command.ElemCount, 1, firstIndex + command.IdxOffset, firstVertex + command.VtxOffset);
      }
      firstVertex += list->VtxBuffer.Size;
      firstIndex += list->IdxBuffer.Size;
    }
  }
  commands.submit();
}

}  // namespace aleph::desktop
