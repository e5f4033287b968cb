#pragma once

#include <map>
#include <string>

#include "voxel/listing.h"
#include "voxel/magica/file.h"

namespace aleph::voxel::magica {

/// Collects voxels, at four bytes each, and splits them into models that the format can hold.
class Writer {
 public:
  /// Y is up, and the cell is within `kMostCoordinate`. Of two voxels in one cell, the later counts.
  void add(ivec3 cell, MaterialIndex material);

  /// Throws InputError for a file that `read` would refuse as too large.
  std::string finish(const Palette& palette) &&;

 private:
  std::map<std::array<int, 3>, std::vector<Voxel>> blocks_;  ///< By their lowest cells, with Z up.
};

}  // namespace aleph::voxel::magica
