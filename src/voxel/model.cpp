#include "voxel/model.h"

#include <climits>
#include <glm/gtc/packing.hpp>
#include <utility>

#include "core/error.h"

namespace aleph::voxel {
namespace {

constexpr int kSide = Brick::kSide;
constexpr uint32_t kCoreMaterialBits = 8;

/// An eighth of a brick.
struct Leaf {
  uint32_t path;  ///< The child taken at each node from the root down, six bits each.
  uint64_t mask;
  const MaterialIndex* materials;  ///< In its brick, from its lowest corner on.
};

uint32_t pathTo(ivec3 cell) {
  uint32_t path = 0;
  for (int shift = 10; shift >= 2; shift -= 2) path = path << 6 | childOf(cell, shift);
  return path;
}

uint64_t leafMask(const Brick& brick, ivec3 corner) {
  uint64_t mask = 0;
  for (int z = 0; z < kLeafSide; ++z) {
    // Four rows of four bits, a byte apart, are drawn together.
    uint64_t rows = brick.solid[corner.z + z] >> (corner.y * kSide + corner.x) & 0x0f0f0f0f;
    rows = (rows | rows >> 4) & 0x00ff00ff;
    mask |= ((rows | rows >> 8) & 0xffff) << 16 * z;
  }
  return mask;
}

std::vector<Leaf> leavesInTreeOrder(const BrickGrid& grid, ivec3 originBrick, Pacer pacer) {
  std::vector<Leaf> leaves;
  for (const Brick& brick : grid.bricks()) {
    pacer.step();
    for (int eighth = 0; eighth < 8; ++eighth) {
      const ivec3 corner = ivec3(eighth & 1, eighth >> 1 & 1, eighth >> 2) * kLeafSide;
      if (const uint64_t mask = leafMask(brick, corner)) {
        const MaterialIndex* materials = &brick.materials[(corner.z * kSide + corner.y) * kSide + corner.x];
        leaves.push_back({pathTo((brick.place - originBrick) * kSide + corner), mask, materials});
      }
    }
  }
  std::ranges::sort(leaves, {}, &Leaf::path);
  return leaves;
}

class TreeWriter {
 public:
  TreeWriter(std::vector<uint32_t>& words, uint32_t materialBits, Pacer pacer)
      : words_(words), materialBits_(materialBits), pacer_(pacer) {}

  uint32_t reserve(size_t count) {
    words_.resize(words_.size() + count);
    return static_cast<uint32_t>(words_.size() - count);
  }

  /// Fills in the node at `address`, whose children are 2^`shift` voxels wide, and appends all that is under it.
  void writeNode(uint32_t address, int shift, std::span<const Leaf> leaves) {
    const auto childHolding = [shift](const Leaf& leaf) { return leaf.path >> 3 * (shift - 2) & 63; };
    uint64_t mask = 0;
    for (const Leaf& leaf : leaves) mask |= uint64_t{1} << childHolding(leaf);
    writeMask(address, mask);
    words_[address + 2] = static_cast<uint32_t>(words_.size());
    if (shift == 2) return appendLeaves(leaves);

    for (uint32_t child = reserve(kNodeWords * std::popcount(mask)); !leaves.empty(); child += kNodeWords) {
      const auto end = std::ranges::upper_bound(leaves, childHolding(leaves.front()), {}, childHolding);
      writeNode(child, shift - 2, {leaves.begin(), end});
      leaves = {end, leaves.end()};
    }
  }

 private:
  void writeMask(uint32_t address, uint64_t mask) { std::memcpy(&words_[address], &mask, sizeof mask); }

  void appendLeaves(std::span<const Leaf> leaves) {
    uint32_t address = reserve(kLeafWords * leaves.size());
    size_t voxels = 0;
    for (const Leaf& leaf : leaves) {
      __builtin_prefetch(leaf.materials);
      __builtin_prefetch(leaf.materials + ptrdiff_t{2} * kSide * kSide);
      writeMask(std::exchange(address, address + kLeafWords), leaf.mask);
      voxels += std::popcount(leaf.mask);
    }
    address = reserve((voxels * materialBits_ + 31) / 32);
    uint32_t* const materials = &words_[address];
    const uint32_t bitsEach = materialBits_;
    uint32_t bit = 0;
    for (const Leaf& leaf : leaves) {
      pacer_.step();
      for (uint64_t rest = leaf.mask; rest != 0; rest &= rest - 1, bit += bitsEach) {
        const ivec3 voxel = placeOf(std::countr_zero(rest));
        materials[bit / 32] |= uint32_t{leaf.materials[(voxel.z * kSide + voxel.y) * kSide + voxel.x]} << bit % 32;
      }
    }
  }

  std::vector<uint32_t>& words_;
  uint32_t materialBits_;
  Pacer pacer_;
};

}  // namespace

Model::Model(BrickGrid grid, const ModelTraits& traits, BrickGrid core) : reliefSpacing_(traits.reliefSpacing) {
  if (!traits.isHollow) hollow(grid, traits, traits.hasCore ? &core : nullptr);
  const Pacer pacer(traits);
  measure(grid, pacer);
  if (materials_.none()) return;

  const int side = std::max({high_.x - low_.x, high_.y - low_.y, high_.z - low_.z});
  if (side > kMostModelSide) {
    refuse("a voxel model is {} voxels long, and the limit is {}; split it, or use larger voxels", side,
           kMostModelSide);
  }
  ivec3 originBrick = origin_ / kSide;
  addLevel(grid, originBrick, pacer);
  while (std::cmp_less(levelCount_, std::min(kMostLevels, traits.mostLevels)) && side >> levelCount_ >= 2) {
    grid = halve(grid, std::exchange(originBrick, ivec3(0)), traits);
    hollow(grid, traits);
    addLevel(grid, originBrick, pacer);
  }
  if (traits.relief) addRelief(traits.relief);
  words_.resize(words_.size() + kLeafWords);  // `Tree::twigHolds` may read one leaf past the last.
  checkBytes();
  addCore(std::move(core), pacer);
  words_.shrink_to_fit();
}

Model::Model(const geometry::Mesh& mesh, float cellSize)
    : origin_(glm::floor(mesh.bounds.low / cellSize) - 1.0f),
      high_(ivec3(glm::floor(mesh.bounds.high / cellSize)) + 2 - origin_),
      materials_(1 << 1),
      levelCount_(1),
      words_(packTriangles(mesh, cellSize, origin_)) {
  checkBytes();
}

void Model::checkBytes() const {
  if (words().size_bytes() <= kMostModelBytes) return;
  refuse("a {} takes {} MiB, and the limit is {}; split it{}", isMesh() ? "mesh" : "voxel model",
         words().size_bytes() >> 20, kMostModelBytes >> 20, isMesh() ? "" : ", or use larger voxels");
}

void Model::forEachField(auto& model, const auto& visit) {
  [&](auto&... fields) { (visit(std::span(&fields, 1)), ...); }(
      model.origin_, model.low_, model.high_, model.materials_, model.materialBits_, model.reliefAddress_,
      model.reliefSpacing_, model.isTiled_, model.levelCount_, model.core_, model.levels_);
}

std::string Model::toBytes() const {
  std::string bytes;
  const auto append = [&](auto values) {
    bytes.append(reinterpret_cast<const char*>(values.data()), values.size_bytes());
  };
  bytes.reserve(this->bytes());
  forEachField(*this, append);
  append(std::span(words_));
  return bytes;
}

Model Model::fromBytes(std::string_view bytes) {
  Model model;
  const auto take = [&](auto values) {
    bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(values.data()), values.size_bytes()));
  };
  forEachField(model, take);
  model.words_.resize(bytes.size() / sizeof(uint32_t));
  take(std::span(model.words_));
  return model;
}

void Model::measure(const BrickGrid& grid, Pacer pacer) {
  ivec3 low(INT_MAX), high(INT_MIN);
  std::array<bool, MaterialSet().size()> isUsed{};
  for (const Brick& brick : grid.bricks()) {
    pacer.step();
    ivec3 occupied(0);  // For each axis, a bit for each layer that has a voxel.
    uint64_t anySlice = 0;
    for (int z = 0; z < kSide; ++z) {
      anySlice |= brick.solid[z];
      occupied.z |= int{brick.solid[z] != 0} << z;
      for (uint64_t rest = brick.solid[z]; rest != 0; rest &= rest - 1)
        isUsed[brick.materials[z * kSide * kSide + std::countr_zero(rest)]] = true;
    }
    for (int y = 0; y < kSide; ++y) {
      const int row = static_cast<int>(anySlice >> y * kSide & 0xff);
      occupied |= ivec3(row, int{row != 0} << y, 0);
    }
    for (int axis = 0; axis < 3 && occupied.x != 0; ++axis) {
      const auto layers = static_cast<unsigned>(occupied[axis]);
      low[axis] = std::min(low[axis], brick.place[axis] * kSide + std::countr_zero(layers));
      high[axis] = std::max(high[axis], brick.place[axis] * kSide + static_cast<int>(std::bit_width(layers)));
    }
  }
  for (size_t material = 0; material < isUsed.size(); ++material) materials_[material] = isUsed[material];
  if (materials_.none()) return;
  materialBits_ = (materials_ >> 16).none() ? 4 : 8;
  origin_ = low & ~(kSide - 1);
  low_ = low - origin_;
  high_ = high - origin_;
}

Model::Level Model::appendTree(const BrickGrid& grid, ivec3 originBrick, int halvings, uint32_t materialBits,
                               Pacer pacer) {
  const std::vector<Leaf> leaves = leavesInTreeOrder(grid, originBrick, pacer);
  const int lastCell = (std::max({high_.x, high_.y, high_.z}) - 1) >> halvings;
  Level level;
  for (level.rootShift = 2; lastCell >> level.rootShift >= 4;) level.rootShift += 2;

  TreeWriter writer(words_, materialBits, pacer);
  level.root = writer.reserve(kNodeWords);
  writer.writeNode(level.root, level.rootShift, leaves);
  level.wordCount = static_cast<uint32_t>(words_.size()) - level.root;
  for (const Leaf& leaf : leaves) level.voxelCount += std::popcount(leaf.mask);
  return level;
}

void Model::addLevel(const BrickGrid& grid, ivec3 originBrick, Pacer pacer) {
  levels_[levelCount_] = appendTree(grid, originBrick, static_cast<int>(levelCount_), materialBits_, pacer);
  ++levelCount_;
}

void Model::addCore(BrickGrid core, Pacer pacer) {
  bool isEmpty = true;
  for (Brick& brick : core.bricks()) {
    const ivec3 corner = brick.place * kSide - origin_;
    if (glm::clamp(corner, ivec3(0), high_ - 1) != corner) brick.solid = {};
    isEmpty = isEmpty && brick.solid == Brick::Mask{};
  }
  if (isEmpty) return;
  core_ = appendTree(core, origin_ / kSide, 0, kCoreMaterialBits, pacer);
  words_.resize(words_.size() + kLeafWords);
  core_.wordCount += kLeafWords;
}

std::optional<Tree> Model::core() const {
  if (core_.wordCount == 0) return std::nullopt;
  return Tree{words_.data(), core_.root, core_.rootShift, kCoreMaterialBits};
}

void Model::addRelief(const std::function<vec3(ivec2)>& normalAt) {
  reliefAddress_ = static_cast<uint32_t>(words_.size());
  for (int row = 0, index = 0; row < high_.z / reliefSpacing_ + 2; ++row) {
    for (int column = 0; column < reliefRowLength(); ++column, ++index) {
      const vec3 normal = normalAt(ivec2(origin_.x, origin_.z) + ivec2(column, row) * reliefSpacing_);
      if (index % 2 == 0) words_.push_back(0);
      words_.back() |= uint32_t{glm::packSnorm2x8({normal.x, normal.z})} << index % 2 * 16;
    }
  }
}

MaterialIndex Model::at(ivec3 cell) const {
  if (levelCount_ == 0 || isMesh()) return 0;
  cell -= origin_;
  for (const std::optional<Tree>& part : {std::optional(tree(0)), core()}) {
    if (part && part->holds(cell)) return part->materialAt(part->twigAt(cell), cell);
  }
  return 0;
}

}  // namespace aleph::voxel
