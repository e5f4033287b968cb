#include "voxel/listing.h"

namespace aleph::voxel {
namespace {

template <typename Visit>
void forEachChild(uint64_t mask, Visit visit) {
  for (; mask != 0; mask &= mask - 1) visit(static_cast<uint32_t>(std::countr_zero(mask)));
}

void visitTwig(const Tree& tree, uint32_t twig, ivec3 corner, const VoxelVisitor& visit) {
  uint32_t index = 0;
  forEachChild(tree.maskOf(twig), [&](uint32_t leaf) {
    forEachChild(tree.maskOf(tree.leafIn(twig, leaf)), [&](uint32_t voxel) {
      visit(corner + placeOf(leaf) * kLeafSide + placeOf(voxel), tree.materialIn(twig, index++));
    });
  });
}

/// The node's children are 2^`shift` voxels wide.
void forEachTwig(const Tree& tree, uint32_t node, int shift, ivec3 corner, const auto& visit) {
  if (1 << shift == kLeafSide) return visit(node, corner);
  forEachChild(tree.maskOf(node), [&](uint32_t child) {
    forEachTwig(tree, tree.nodeIn(node, child), shift - 2, corner + (placeOf(child) << shift), visit);
  });
}

void visitTree(const Tree& tree, ivec3 origin, const VoxelVisitor& visit) {
  forEachTwig(tree, tree.root, tree.rootShift, origin,
              [&](uint32_t twig, ivec3 corner) { visitTwig(tree, twig, corner, visit); });
}

}  // namespace

void forEachVoxel(const Tree& tree, const VoxelVisitor& visit) { visitTree(tree, ivec3(0), visit); }

void forEachVoxel(const BrickGrid& grid, const VoxelVisitor& visit) {
  for (const Brick& brick : grid.bricks()) {
    for (int z = 0; z < Brick::kSide; ++z) {
      forEachChild(brick.solid[z], [&](uint32_t bit) {
        const ivec3 cell(bit % Brick::kSide, bit / Brick::kSide, z);
        visit(brick.place * Brick::kSide + cell, brick.at(cell));
      });
    }
  }
}

void forEachVoxel(const Model& model, const VoxelVisitor& visit) {
  if (!model.levels().empty()) visitTree(model.tree(0), model.origin(), visit);
}

void forEachVoxel(const Tree& tree, const MaterialSet& materials, const VoxelVisitor& visit) {
  std::array<bool, 256> holdsOne{};  // By the value of a byte of materials.
  for (size_t byte = 0; byte < holdsOne.size(); ++byte)
    holdsOne[byte] = tree.materialBits == 8 ? materials[byte] : materials[byte & 15] || materials[byte >> 4];
  forEachTwig(tree, tree.root, tree.rootShift, ivec3(0), [&](uint32_t twig, ivec3 corner) {
    const uint32_t first = tree.firstChildOf(twig) + kLeafWords * std::popcount(tree.maskOf(twig));
    const std::span bytes(reinterpret_cast<const uint8_t*>(tree.words + first),
                          (tree.voxelsBefore(twig, first) * tree.materialBits + 7) / 8);
    if (std::ranges::none_of(bytes, [&](uint8_t byte) { return holdsOne[byte]; })) return;
    visitTwig(tree, twig, corner, [&](ivec3 cell, MaterialIndex material) {
      if (materials[material]) visit(cell, material);
    });
  });
}

}  // namespace aleph::voxel
