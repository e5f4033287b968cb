#pragma once

#include "aleph/world.h"
#include "render/mesh_pass.h"

namespace aleph::own {

/// Draws whatever meshes a frame names, in one call each.
class Meshes {
 public:
  explicit Meshes(render::Renderer& renderer);

  /// `offset` takes the poses to the frame's origin.
  void add(std::span<const MeshInstance> instances, vec3 offset, bool moving);
  /// Draws what was added since the last time.
  void draw(gpu::RenderPass& pass);

 private:
  using Shape = std::shared_ptr<const Mesh::State>;

  render::MeshPass pass_;
  std::map<Shape, std::vector<render::MeshInstance>> added_;
  std::vector<Shape> uploaded_;  ///< Sorted.
};

}  // namespace aleph::own
