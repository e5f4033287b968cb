#pragma once

#include "edit/strokes.h"
#include "scene/ground/columns.h"
#include "scene/ground/impressions.h"
#include "voxel/instance.h"

namespace aleph::scene {

/// All that a chunk depends on, but its place.
struct ChunkRecipe {
  scenery::Layout layout;
  scenery::Season season = scenery::Season::Summer;
  std::shared_ptr<const Impressions> impressions;  ///< Without them, far ground is bare.
  edit::Strokes strokes;
};

struct Chunk {
  voxel::Instance instance;
  WorldPosition anchor;
  std::shared_ptr<voxel::Palette> palette;  ///< The instance's.
  voxel::MaterialIndex window = 0;          ///< The entry of its houses' windows, if it has any.
  std::vector<voxel::Instance> outliers;    ///< What was built too far above it for one model, or dug below.
};

/// Whether strokes may change a chunk.
bool touch(const edit::Strokes& strokes, ChunkCoord coord);

/// The ground's skin with its water. Near ground has its blades and pebbles, and far ground its woods and houses.
Chunk makeChunk(const ChunkRecipe& recipe, ChunkCoord coord, ChunkDetail detail = ChunkDetail::Full);

}  // namespace aleph::scene
