#include "worlds/terrain/landscape.h"

namespace aleph::terrain {

Landscape::Landscape(render::Renderer* renderer, Streamer& streamer, const scene::TileLayout& layout,
                     const scene::TileRecipe& recipe)
    : land_(recipe.land), layout_(layout), rings_(streamer, layout, recipe, [this](int slot, const scene::Tile& tile) {
        if (tiles_) tiles_->store(slot, tile);
      }) {
  if (renderer != nullptr) tiles_.emplace(*renderer, layout);
}

void Landscape::update(const WorldPosition& origin, const render::View& view, ivec2 pictureSize, float seconds) {
  constexpr float kBesideASlope = 0.7f;  // The nearest ground can be nearer than that straight below.
  const land::Spot below = land_.at(land::Point::under(origin + dvec3(view.eye)));
  const float height = std::max(view.eye.y - std::max(below.height, below.water), 0.0f);
  viewpoint_ = {origin, view.eye, height * kBesideASlope, geometry::Frustum(view.toClip(pictureSize)),
                view.parallelAt > 0};
  rings_.update(*viewpoint_, seconds);
}

void Landscape::draw(gpu::RenderPass& pass) {
  if (!tiles_ || !viewpoint_) return;
  const std::vector<scene::Patch> patches = rings_.patchesInSight();
  patchesDrawn_ = static_cast<int>(patches.size());
  tiles_->draw(pass, *viewpoint_, patches);
}

int Landscape::triangles() const {
  const int side = layout_.segments / layout_.patches();
  return patchesDrawn_ * side * side * 2;
}

}  // namespace aleph::terrain
