#pragma once

#include "voxel/tree.h"

namespace aleph::voxel {

/// The 16³ voxels of a twig, unpacked so that they can be changed.
struct Twig {
  std::array<uint16_t, size_t{kTwigSide} * kTwigSide> rows{};                      ///< A bit for each X.
  std::array<MaterialIndex, size_t{kTwigSide} * kTwigSide * kTwigSide> materials;  ///< Of those that are set.

  /// From the lowest cell of a twig, which may be missing.
  void read(const Tree& tree, ivec3 corner);

  uint16_t& rowAt(int y, int z) { return rows[z * kTwigSide + y]; }
  uint16_t rowAt(int y, int z) const { return rows[z * kTwigSide + y]; }
  MaterialIndex& materialAt(ivec3 cell) { return materials[(cell.z * kTwigSide + cell.y) * kTwigSide + cell.x]; }
  MaterialIndex materialAt(ivec3 cell) const { return materials[(cell.z * kTwigSide + cell.y) * kTwigSide + cell.x]; }
};

/// A twig that is to take another's place in a tree. It may be empty.
struct TwigPatch {
  TwigPatch(ivec3 lowestCell, const Twig& twig);

  ivec3 corner;
  uint64_t mask = 0;
  std::vector<uint64_t> leaves;
  std::vector<MaterialIndex> materials;
};

}  // namespace aleph::voxel
