#pragma once

#include <span>
#include <vector>

#include "geometry/mesh.h"

namespace aleph::geometry {

/// A chart's rectangle in a lightmap. The chart's edges run through the centres of its outermost texels, so that
/// filtering never reads another chart's.
struct Tile {
  ivec2 corner{};
  ivec2 size{};
};

struct LightmapAtlas {
  ivec2 size{};
  std::vector<Tile> tiles;  ///< One a chart.

  /// The lightmap's coordinates for a point that is given from 0 to 1 across a tile.
  vec2 lightUv(const Tile& tile, vec2 across) const {
    return (vec2(tile.corner) + 0.5f + across * vec2(tile.size - 1)) / vec2(size);
  }
};

/// A curved chart gets texels for its bend as well as for its size.
ivec2 tileSizeOf(const Chart& chart, float texelsPerMetre);

/// Packs charts in rows, tallest first.
LightmapAtlas packCharts(std::span<const Chart> charts, float texelsPerMetre);

/// Moves a mesh's light coordinates into the atlas, where its charts start at `firstTile`.
void placeInAtlas(Mesh& mesh, const LightmapAtlas& atlas, size_t firstTile);

struct SurfacePoint {
  vec3 position{};
  vec3 normal{};
};

/// The point that each texel of a chart's tile stands for, row by row. The mesh is not yet placed in the atlas.
/// A texel beside the chart takes the nearest point on it, and all keep a little away from the chart's edges.
std::vector<SurfacePoint> texelPoints(const Mesh& mesh, const Chart& chart, ivec2 tileSize);

}  // namespace aleph::geometry
