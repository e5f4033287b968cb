#include "render/tile_pass.h"

#include <cstddef>

namespace aleph::render {
namespace {

ALEPH_SHARED_STRUCT(TileUniforms,
                    wgsl::vec2f uvPerSegment;  //
                    wgsl::u32 patchSegments;   //
                    wgsl::f32 aboveGround;);

constexpr int kNoEdge = 4;

/// A patch's squares, then the one row of a skirt, which is seen from both sides.
std::vector<uint32_t> patchIndices(uint32_t segments) {
  std::vector<uint32_t> indices;
  const auto addSquare = [&](uint32_t first, uint32_t right, uint32_t down) {
    // The shader relies on this diagonal.
    indices.insert(indices.end(),
                   {first, first + down, first + down + right, first, first + down + right, first + right});
  };
  const uint32_t row = segments + 1;
  for (uint32_t square = 0; square < segments * segments; ++square) {
    addSquare(square / segments * row + square % segments, 1, row);
  }
  for (uint32_t square = 0; square < segments; ++square) {
    addSquare(square, 1, row);
    addSquare(square, row, 1);
  }
  return indices;
}

}  // namespace

/// The fields are those of `Patch` in tiles.wgsl.
struct TilePass::Instance {
  ivec2 heightTexel;
  ivec2 twiceParentTexel;
  ivec2 inRing;
  vec2 ringCorner;
  vec2 uv;
  vec2 parentUv;
  float segmentMetres;
  float radius;
  float arrival;
  int32_t edge;
};

TilePass::TilePass(Renderer& renderer, const scene::TileLayout& layout)
    : renderer_(renderer), device_(renderer.device()), layout_(layout) {
  heights_ =
      device_.createTexture({.size = layout.slotGrid() * (layout.segments + 1), .format = WGPUTextureFormat_R32Float});
  surface_ = device_.createTexture({.size = layout.slotGrid() * (layout.texels + 1)});
  colours_ = device_.createTexture(surface_.spec);
  uniforms_ = device_.createBuffer(sizeof(TileUniforms), WGPUBufferUsage_Uniform);
  indices_ = device_.createBufferWith(patchIndices(layout.segments / layout.patches()), WGPUBufferUsage_Index);
  const int mostInstances = layout.slots() * layout.patches() * layout.patches() * (1 + kNoEdge);
  instances_ = device_.createBuffer(mostInstances * sizeof(Instance), WGPUBufferUsage_Vertex);

  using enum gpu::Slot;
  bindings_ = device_.createBindLayout({Uniform, UnfilteredTexture, Texture2d, Texture2d});
  group_ = device_.createBindGroup(bindings_, {uniforms_, heights_.view, surface_.view, colours_.view});
  pipeline_ = createPipeline(false);
}

gpu::RenderPipeline TilePass::createPipeline(bool isParallel) const {
  const std::string declarations =
      TileUniforms::declaration() + wgsl::constant("kNoEdge", kNoEdge) + wgsl::constant("kIsParallel", isParallel);
  gpu::RenderPipelineSpec spec = renderer_.sceneSpec(renderer_.shader("tiles.wgsl", declarations), bindings_);
  spec.buffers = {{sizeof(Instance),
                   true,
                   {{WGPUVertexFormat_Sint32x2, offsetof(Instance, heightTexel)},
                    {WGPUVertexFormat_Sint32x2, offsetof(Instance, twiceParentTexel)},
                    {WGPUVertexFormat_Sint32x2, offsetof(Instance, inRing)},
                    {WGPUVertexFormat_Float32x2, offsetof(Instance, ringCorner)},
                    {WGPUVertexFormat_Float32x2, offsetof(Instance, uv)},
                    {WGPUVertexFormat_Float32x2, offsetof(Instance, parentUv)},
                    {WGPUVertexFormat_Float32, offsetof(Instance, segmentMetres)},
                    {WGPUVertexFormat_Float32, offsetof(Instance, radius)},
                    {WGPUVertexFormat_Float32, offsetof(Instance, arrival)},
                    {WGPUVertexFormat_Sint32, offsetof(Instance, edge)}}}};
  spec.cull = WGPUCullMode_Back;
  return device_.createRenderPipeline(spec);
}

void TilePass::store(int slot, const scene::Tile& tile) {
  const auto regionOf = [&](int side) { return gpu::TextureRegion{layout_.placeOfSlot(slot) * side, ivec2(side)}; };
  device_.write(heights_, regionOf(layout_.segments + 1), tile.heights);
  device_.write(surface_, regionOf(layout_.texels + 1), tile.surface);
  device_.write(colours_, regionOf(layout_.texels + 1), tile.colours);
}

TilePass::Instance TilePass::instanceOf(const scene::Patch& patch) const {
  constexpr float kNeverEases = 1e9;
  const auto segments = static_cast<float>(layout_.segments);
  const auto uvOf = [&](int slot, vec2 vertex) {
    const vec2 texel =
        vec2(layout_.placeOfSlot(slot) * (layout_.texels + 1)) + vertex / segments * static_cast<float>(layout_.texels);
    return (texel + 0.5f) / vec2(surface_.spec.size);
  };
  return {.heightTexel = layout_.placeOfSlot(patch.slot) * (layout_.segments + 1) + patch.inTile,
          .twiceParentTexel = layout_.placeOfSlot(patch.parentSlot) * (2 * layout_.segments + 2) + patch.inParent,
          .inRing = patch.inRing,
          .ringCorner = patch.ringCorner,
          .uv = uvOf(patch.slot, patch.inTile),
          .parentUv = uvOf(patch.parentSlot, vec2(patch.inParent) / 2.0f),
          .segmentMetres = layout_.metres(patch.ring) / segments,
          .radius = patch.ring == layout_.rings - 1 ? kNeverEases : layout_.radius(patch.ring),
          .arrival = patch.arrival,
          .edge = kNoEdge};
}

void TilePass::draw(gpu::RenderPass& pass, const scene::Viewpoint& viewpoint, std::span<const scene::Patch> patches) {
  std::vector<Instance> instances;
  for (const scene::Patch& patch : patches) instances.push_back(instanceOf(patch));
  for (size_t index = 0; index < patches.size(); ++index) {
    Instance skirt = instances[index];
    for (skirt.edge = 0; skirt.edge < kNoEdge; ++skirt.edge) {
      if (viewpoint.isParallel || (patches[index].openEdges >> skirt.edge & 1) != 0) instances.push_back(skirt);
    }
  }
  const auto side = static_cast<uint32_t>(layout_.segments / layout_.patches());
  const float texelsPerSegment = static_cast<float>(layout_.texels) / static_cast<float>(layout_.segments);
  device_.writeValue(uniforms_, TileUniforms{texelsPerSegment / vec2(surface_.spec.size), side, viewpoint.aboveGround});
  if (!instances.empty()) device_.write(instances_, instances);

  const auto count = static_cast<uint32_t>(patches.size());
  if (viewpoint.isParallel && !parallelPipeline_) parallelPipeline_ = createPipeline(true);
  pass.setPipeline(viewpoint.isParallel ? parallelPipeline_ : pipeline_);
  pass.setBindGroup(1, group_);
  pass.setVertexBuffer(0, instances_);
  pass.setIndexBuffer(indices_, WGPUIndexFormat_Uint32);
  pass.drawIndexed(side * side * 6, count);
  pass.drawIndexed(side * 12, static_cast<uint32_t>(instances.size()) - count, side * side * 6, 0, count);
}

}  // namespace aleph::render
