#include "voxel/twig.h"

namespace aleph::voxel {

void Twig::read(const Tree& tree, ivec3 corner) {
  rows = {};
  const uint32_t twig = tree.twigAt(corner);
  if (twig == Tree::kNoTwig) return;
  uint32_t index = 0, leaf = tree.firstChildOf(twig);
  for (uint64_t leaves = tree.maskOf(twig); leaves != 0; leaves &= leaves - 1, leaf += kLeafWords) {
    const ivec3 leafCorner = placeOf(std::countr_zero(leaves)) * kLeafSide;
    for (uint64_t voxels = tree.maskOf(leaf); voxels != 0; voxels &= voxels - 1) {
      const ivec3 cell = leafCorner + placeOf(std::countr_zero(voxels));
      rowAt(cell.y, cell.z) |= 1 << cell.x;
      materialAt(cell) = tree.materialIn(twig, index++);
    }
  }
}

TwigPatch::TwigPatch(ivec3 lowestCell, const Twig& twig) : corner(lowestCell) {
  for (uint32_t child = 0; child < 64; ++child) {
    const ivec3 from = placeOf(child) * kLeafSide;
    uint64_t voxels = 0;
    for (int row = 0; row < 16; ++row)
      voxels |= uint64_t{twig.rowAt(from.y + row % 4, from.z + row / 4) >> from.x & 15U} << 4 * row;
    if (voxels == 0) continue;
    mask |= uint64_t{1} << child;
    leaves.push_back(voxels);
    for (; voxels != 0; voxels &= voxels - 1)
      materials.push_back(twig.materialAt(from + placeOf(std::countr_zero(voxels))));
  }
}

}  // namespace aleph::voxel
