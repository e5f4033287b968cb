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
void visitNode(const Tree& tree, uint32_t node, int shift, ivec3 corner, const VoxelVisitor& visit) {
  if (1 << shift == kLeafSide) return visitTwig(tree, node, corner, visit);
  forEachChild(tree.maskOf(node), [&](uint32_t child) {
    visitNode(tree, tree.nodeIn(node, child), shift - 2, corner + (placeOf(child) << shift), visit);
  });
}

}  // namespace

void forEachVoxel(const Tree& tree, const VoxelVisitor& visit) {
  visitNode(tree, tree.root, tree.rootShift, ivec3(0), visit);
}

void forEachVoxel(const Model& model, const VoxelVisitor& visit) {
  if (model.levels().empty()) return;
  const Tree tree = model.tree(0);
  visitNode(tree, tree.root, tree.rootShift, model.origin(), visit);
}

}  // namespace aleph::voxel
