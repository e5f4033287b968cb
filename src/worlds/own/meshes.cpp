#include "worlds/own/meshes.h"

#include <ranges>

#include "api/conversions.h"

namespace aleph::own {

Meshes::Meshes(render::Renderer& renderer) : pass_(renderer, std::array{render::MeshMaterial{.tinted = true}}) {}

void Meshes::add(std::span<const MeshInstance> instances, vec3 offset, bool moving) {
  for (const auto& [mesh, pose, colour] : instances) {
    api::check(pose);
    const auto placement = geometry::Placement::turned(radians(pose.yaw), api::toEngine(pose.position) + offset);
    render::MeshInstance& instance = added_[mesh.state()].emplace_back(render::instanceAt(placement, vec3(pose.scale)));
    instance.tint = api::lightOf(colour);
    instance.steadiness = moving ? 0.4f : 1;
  }
}

void Meshes::draw(gpu::RenderPass& pass) {
  if (const auto shapes = std::views::keys(added_); !std::ranges::includes(uploaded_, shapes)) {
    uploaded_.assign(shapes.begin(), shapes.end());
    std::vector<geometry::Mesh> meshes;
    for (const Shape& shape : uploaded_) meshes.push_back(shape->mesh);
    pass_.setMeshes(meshes);
  }
  std::vector<render::MeshBatch> batches;
  for (auto& [shape, instances] : std::exchange(added_, {})) {
    batches.push_back(
        {static_cast<size_t>(std::ranges::lower_bound(uploaded_, shape) - uploaded_.begin()), std::move(instances)});
  }
  if (!batches.empty()) pass_.draw(pass, batches);
}

}  // namespace aleph::own
