#pragma once

#include <climits>

#include "edit/strokes.h"
#include "scene/ground/columns.h"
#include "scene/ground/impressions.h"

namespace aleph::scene {

/// The trees and buildings of a far chunk, as one run of cells in each column. Crowns may overhang the chunk's edge.
class FarThings {
 public:
  struct Run {
    static constexpr int kFromTheGround = INT_MIN;  ///< As `bottom`: it takes the ground's place.

    int bottom = 0;
    int top = 0;
    voxel::MaterialIndex above = 0;  ///< Entries of `Impressions::palette`.
    voxel::MaterialIndex side = 0;
    voxel::MaterialIndex window = 0;  ///< For the cell above its lowest, if it has one.

    bool holds(int cell) const { return cell >= bottom && cell < top; }
  };

  /// Metres. With larger voxels, woods are a canopy that is drawn from the land's cover, and not tree by tree.
  static constexpr float kCoarsestWithTrees = 4;

  FarThings(const scenery::Layout& layout, const Impressions& impressions, const Columns& columns,
            const edit::Strokes& strokes);

  bool hidesGround(int x, int z) const { return at(x, z).bottom == Run::kFromTheGround; }
  /// Visits each cell that can be seen from above or from the side, with its entry.
  void forEachBareCell(const std::function<void(ivec3, voxel::MaterialIndex)>& visit) const;

 private:
  Run& at(int x, int z) { return runs_[static_cast<size_t>(z + margin_) * stride_ + x + margin_]; }
  const Run& at(int x, int z) const { return runs_[static_cast<size_t>(z + margin_) * stride_ + x + margin_]; }
  bool isOpen(int x, int y, int z) const;
  /// Unless a stroke from the index `since` on has removed it.
  void add(const scenery::Thing& thing, size_t since = 0);
  void addCanopy();
  void addBuildings();

  const scenery::Layout& layout_;
  const Impressions& impressions_;
  const Columns& columns_;
  const edit::Strokes& strokes_;
  int margin_;
  int stride_;
  std::vector<Run> runs_;
};

}  // namespace aleph::scene
