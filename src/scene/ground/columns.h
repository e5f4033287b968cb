#pragma once

#include "core/hash.h"
#include "scene/ground/chunk_coord.h"
#include "scenery/layout/layout.h"

namespace aleph::scene {

/// Its number is how many times as large the voxels are. The coarse ones stand in while the full one is made.
enum class ChunkDetail { Full = 1, Draft = 4, Sketch = 8 };

/// The ground and the water of a chunk, as columns of cells. It has a ring of one more column around its own.
class Columns {
 public:
  Columns(const scenery::Layout& layout, scenery::Season season, ChunkCoord coord, ChunkDetail detail);

  int count() const { return count_; }  ///< Along a side.
  float side() const { return voxelSize_ * static_cast<float>(count_); }
  float voxelSize() const { return voxelSize_; }
  /// Above 1 only among cliffs, whose faces would else take too many voxels.
  float stretch() const { return stretch_; }
  /// The height at which cell 0 begins.
  double base() const { return base_; }
  /// The boundary between cells that is nearest to a height.
  int cellOf(float height) const;
  const scenery::Survey& survey() const { return survey_; }
  int columnsASample() const { return 1 << sampleShift_; }

  bool has(int x, int z) const { return std::min(x, z) >= 0 && std::max(x, z) < count_; }
  /// The first cell above each.
  int groundTop(int x, int z) const { return ground_[indexOf(x, z)]; }
  int waterTop(int x, int z) const { return water_[indexOf(x, z)]; }
  /// The lowest cell of each that can be seen from the side.
  int lowestBareGround(int x, int z) const { return lowestBare(ground_, x, z); }
  int lowestBareWater(int x, int z) const { return lowestBare(water_, x, z); }

  /// Random bits that are the column's own.
  uint64_t diceOf(int x, int z) const { return mix64(luck_ << 16 | static_cast<uint64_t>(z << 8 | x)); }
  /// One of the samples around a column, by chance, so that soils mingle and no squares show.
  ivec2 sampleOf(int x, int z, uint64_t dice) const {
    return (ivec2(x, z) + (ivec2(dice, dice >> 2) & (columnsASample() - 1))) >> sampleShift_;
  }

 private:
  size_t indexOf(int x, int z) const { return static_cast<size_t>(z + 1) * (count_ + 2) + x + 1; }
  int lowestBare(const std::vector<int>& tops, int x, int z) const {
    constexpr int kSkirt = 10;  // Cells that the edges hang down, to close the step to a coarser neighbour.
    const int* top = &tops[indexOf(x, z)];
    const bool atEdge = std::min(x, z) == 0 || std::max(x, z) == count_ - 1;
    return std::min({*top - 1, top[-1], top[1], top[-count_ - 2], top[count_ + 2]}) - (atEdge ? kSkirt : 0);
  }
  land::Field surfaceIn(scenery::Season season) const;
  void fitCells();
  void interpolate(const land::Field& field, const auto& take) const;
  void keepShallowWater();

  int count_;
  int sampleShift_;
  float voxelSize_;
  uint64_t luck_;
  scenery::Survey survey_;
  float stretch_ = 1;
  double base_ = 0;
  std::vector<int> ground_;
  std::vector<int> water_;
};

}  // namespace aleph::scene
