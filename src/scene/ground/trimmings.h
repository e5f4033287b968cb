#pragma once

#include "core/hash.h"
#include "scene/ground/chunk_coord.h"
#include "scene/ground/soils.h"
#include "voxel/growing_palette.h"

namespace aleph::scene {

/// A chunk's voxels. It numbers only the soils that it has, which are mostly few enough for four bits a voxel.
class ChunkCanvas {
 public:
  explicit ChunkCanvas(voxel::Palette soils) : soils_(std::move(soils)) {}

  void set(ivec3 cell, voxel::MaterialIndex soil) { voxels_.set(cell, entryFor(soil)); }
  void fill(int x, int z, int from, int to, voxel::MaterialIndex soil) {
    const voxel::MaterialIndex entry = entryFor(soil);
    for (int y = from; y < to; ++y) voxels_.set({x, y, z}, entry);
  }

  /// 0 for a soil that it has not used.
  voxel::MaterialIndex entryOf(voxel::MaterialIndex soil) const { return entries_[soil]; }
  voxel::GrowingPalette& palette() { return used_; }
  voxel::BrickGrid& voxels() { return voxels_; }

 private:
  voxel::MaterialIndex entryFor(voxel::MaterialIndex soil) {
    if (entries_[soil] == 0) entries_[soil] = used_.add(soils_[soil]);
    return entries_[soil];
  }

  voxel::Palette soils_;
  voxel::GrowingPalette used_;
  std::array<voxel::MaterialIndex, 256> entries_{};
  voxel::BrickGrid voxels_;
};

/// What is finer than a survey's samples: cobbles, fallen leaves, blades, flowers and pebbles.
class Trimmings {
 public:
  Trimmings(ChunkCanvas& canvas, ChunkCoord coord, float voxelSize);

  /// What a column's own cells are of. `dice` are its random bits.
  voxel::MaterialIndex soilAt(ivec2 column, const Plot& plot, uint64_t dice) const;
  /// `root` is the first cell above the ground.
  void addTo(ivec3 root, const Plot& plot, uint64_t dice);

 private:
  /// They lie in rows that break joint.
  struct Cobble {
    float chance;
    float fromMiddle;  ///< 1 at its edge.
  };

  vec2 pointOf(ivec2 column) const { return corner_ + (vec2(column) + 0.5f) * voxelSize_; }
  Cobble cobbleAt(ivec2 column) const;
  /// The shade of the fallen leaf that lies there, if one does.
  std::optional<float> leafAt(ivec2 column) const;
  void addBlade(ivec3 root, const Plot& plot, Random random);
  void addPebble(ivec3 middle, Random random);

  ChunkCanvas& canvas_;
  float voxelSize_;
  vec2 corner_;  ///< Metres from a point that is the same for a great many chunks.
};

}  // namespace aleph::scene
