#pragma once

#include "scenery/layout/layout.h"
#include "voxel/instances.h"

namespace aleph::scene {

inline constexpr int kChunkSide = 256;  ///< Columns of voxels.

/// A square of ground, counted from the origin in squares of its own size.
struct ChunkPlace {
  int voxelCentimetres = 1;
  int64_t x = 0;
  int64_t z = 0;

  float voxelSize() const { return static_cast<float>(voxelCentimetres) / 100; }
  float side() const { return voxelSize() * kChunkSide; }
  /// Within a millimetre.
  land::Point corner() const;
  static ChunkPlace under(land::Point point, int voxelCentimetres);
};

/// Cell zero of its model is at its corner, at height 0.
struct Chunk {
  std::shared_ptr<const voxel::Model> model;
  std::shared_ptr<const voxel::Palette> palette;
};

/// The ground's skin with its water and, where voxels are small enough, its blades and pebbles.
Chunk makeChunk(const scenery::Layout& layout, scenery::Season season, ChunkPlace place);

}  // namespace aleph::scene
