#include "render/landscape.h"

namespace aleph::render {

Landscape::Landscape(Renderer* renderer, Streamer& streamer, const scene::TileLayout& layout,
                     const scene::TileRecipe& recipe, double urgency)
    : land_(recipe.land),
      layout_(layout),
      rings_(
          streamer, layout, recipe,
          [this](int slot, const scene::Tile& tile) {
            if (tiles_) tiles_->store(slot, tile);
          },
          urgency) {
  if (renderer != nullptr) tiles_.emplace(*renderer, layout);
}

void Landscape::update(const WorldPosition& origin, const View& view, ivec2 pictureSize, float seconds, float hollow) {
  constexpr float kBesideASlope = 0.7f;  // The nearest ground can be nearer than that straight below.
  const land::Spot below = land_.at(land::Point::under(origin + dvec3(view.eye)));
  const float height = std::max(view.eye.y - std::max(below.height, below.water), 0.0f);
  viewpoint_ = {origin, view.eye, height * kBesideASlope, geometry::Frustum(view.toClip(pictureSize))};
  hollow_ = hollow;
  rings_.update(*viewpoint_, seconds, hollow);
}

void Landscape::draw(gpu::RenderPass& pass, const std::function<bool(const geometry::Box&)>& hides) {
  if (!tiles_ || !viewpoint_) return;
  std::vector<scene::Patch> patches = rings_.patchesInSight();
  if (hides) std::erase_if(patches, [&](const scene::Patch& patch) { return hides(patch.bounds); });
  patchesDrawn_ = static_cast<int>(patches.size());
  tiles_->draw(pass, *viewpoint_, patches, hollow_);
}

int Landscape::triangles() const {
  const int side = layout_.segments / layout_.patches();
  return patchesDrawn_ * side * side * 2;
}

}  // namespace aleph::render
