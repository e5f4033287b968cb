#pragma once

#include "render/tile_pass.h"

namespace aleph::render {

/// The land out to the horizon: its tiles, kept around the camera and drawn.
class Landscape {
 public:
  /// Without a renderer the tiles are still made. `urgency` is as in TileRings.
  Landscape(Renderer* renderer, Streamer& streamer, const scene::TileLayout& layout, const scene::TileRecipe& recipe,
            double urgency = 0);

  /// Ground within `hollow` metres of the eye is left to another pass.
  void update(const WorldPosition& origin, const View& view, ivec2 pictureSize, float seconds, float hollow = 0);
  /// Leaves out the parts whose bounds, from the origin, something nearer `hides`.
  void draw(gpu::RenderPass& pass, const std::function<bool(const geometry::Box&)>& hides = {});

  const scene::TileRings::Count& count() const { return rings_.count(); }
  int triangles() const;

 private:
  land::Land land_;
  scene::TileLayout layout_;
  std::optional<TilePass> tiles_;
  scene::TileRings rings_;
  std::optional<scene::Viewpoint> viewpoint_;
  float hollow_ = 0;
  int patchesDrawn_ = 0;
};

}  // namespace aleph::render
