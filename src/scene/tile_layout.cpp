#include "scene/tile_layout.h"

#include "core/error.h"

namespace aleph::scene {
namespace {

constexpr float kWidestTile = 131'072;  // Metres. With its apron, it stays within a land::Grid's reach.
constexpr double kMostVertices = 12e6;  // Their heights then fit a texture of any adapter.

}  // namespace

TileLayout TileLayout::forQuality(Quality quality, bool phone) {
  if (quality == Quality::High) return {.segments = 128, .texels = 384};
  if (quality == Quality::Medium) return {.segments = 80, .texels = 240};
  return {.segments = 32, .texels = phone ? 128 : 160};
}

TileLayout TileLayout::with(const Options& options) const {
  TileLayout layout{.tiles = options.integer("tiles", tiles),
                    .finestSpan = land::toUnits(options.number("tile-size", metres(0))),
                    .rings = options.integer("rings", 1)};
  while (!options.has("rings") && layout.radius(layout.rings - 1) < kHorizon) ++layout.rings;
  // More tiles a side are smaller on the screen, so by default each needs less.
  const auto share = [&](int count) { return count * tiles / std::max(layout.tiles, tiles) / 4 * 4; };
  layout.texels = share(texels);
  layout.segments = options.integer("tile-segments", std::max(share(segments), 4));
  if (layout.rings > 1) layout.segments += layout.segments % 2;  // A finer tile takes the place of half a side.

  if (layout.metres(layout.rings - 1) > kWidestTile) {
    refuse(
        "the outermost tiles would be {:.0f} m wide, and the limit is {:.0f}; use fewer rings or a smaller tile-size",
        layout.metres(layout.rings - 1), kWidestTile);
  }
  const double vertices = layout.slots() * std::pow(layout.segments + 1, 2);
  if (vertices > kMostVertices) {
    refuse("that grid has {:.0f} million vertices, and the limit is {:.0f}; use fewer tiles, rings or tile-segments",
           std::ceil(vertices / 1e6), kMostVertices / 1e6);
  }
  return layout;
}

}  // namespace aleph::scene
