// A copy of a model in which some twigs are replaced. The others are copied as they are packed.
#include <glm/gtc/packing.hpp>
#include <unordered_map>

#include "voxel/model.h"
#include "voxel/twig.h"

namespace aleph::voxel {
namespace {

using Patches = std::span<const TwigPatch*>;

/// Children are written before their node, since a patch may leave one empty.
class TreeCopier {
 public:
  TreeCopier(const Tree& tree, std::vector<uint32_t>& words, Pacer pacer, bool isTiled = false)
      : tree_(tree), words_(words), pacer_(pacer), isTiled_(isTiled) {}

  Model::Level copy(std::span<const TwigPatch> patches) {
    std::vector<const TwigPatch*> order;
    for (const TwigPatch& patch : patches) order.push_back(&patch);
    const size_t start = words_.size();
    const Node root = copyNode(tree_.root, tree_.rootShift, order);
    append(std::span(&root, 1));
    return {static_cast<uint32_t>(words_.size()) - kNodeWords, tree_.rootShift,
            static_cast<uint32_t>(words_.size() - start), voxels_};
  }

 private:
  static constexpr uint32_t kMissing = ~0U;

  using Node = std::array<uint32_t, kNodeWords>;

  Node nodeHere(uint64_t mask) const {
    return {static_cast<uint32_t>(mask), static_cast<uint32_t>(mask >> 32), static_cast<uint32_t>(words_.size())};
  }

  void* grow(size_t bytes) {
    const size_t start = words_.size();
    words_.resize(start + (bytes + 3) / 4);
    return words_.data() + start;
  }

  template <typename Value>
  void append(std::span<const Value> values) {
    if (!values.empty()) std::memcpy(grow(values.size_bytes()), values.data(), values.size_bytes());
  }

  Node copyTwig(uint32_t twig) {
    const Node node = nodeHere(tree_.maskOf(twig));
    const uint32_t first = tree_.firstChildOf(twig), end = first + kLeafWords * std::popcount(tree_.maskOf(twig));
    const uint32_t count = tree_.voxelsBefore(twig, end);
    voxels_ += count;
    if (isTiled_) {
      const auto [copied, isNew] = copies_.try_emplace(first, node);
      if (!isNew) return copied->second;
    }
    append(std::span(tree_.words + first, end - first + (tree_.materialBits == 8 ? (count + 3) / 4 : 0)));
    if (tree_.materialBits == 8) return node;
    const auto* packed = reinterpret_cast<const uint8_t*>(tree_.words + end);
    auto* materials = static_cast<uint16_t*>(grow(count));
    for (uint32_t pair = 0; pair < (count + 1) / 2; ++pair)
      materials[pair] = (packed[pair] | packed[pair] << 4) & 0x0f0f;
    return node;
  }

  Node writeTwig(const TwigPatch& patch) {
    const Node node = nodeHere(patch.mask);
    append(std::span(patch.leaves));
    append(std::span(patch.materials));
    voxels_ += static_cast<uint32_t>(patch.materials.size());
    return node;
  }

  Node copyNode(uint32_t old, int shift, Patches patches) {
    pacer_.step();
    if (shift == 2) return patches.empty() ? copyTwig(old) : writeTwig(*patches.front());
    const auto childHolding = [shift](const TwigPatch* patch) { return childOf(patch->corner, shift); };
    std::ranges::sort(patches, {}, childHolding);
    const uint64_t oldMask = old == kMissing ? 0 : tree_.maskOf(old);
    uint64_t candidates = oldMask, mask = 0;
    for (const TwigPatch* patch : patches) candidates |= uint64_t{1} << childHolding(patch);
    std::array<Node, 64> children;
    for (; candidates != 0; candidates &= candidates - 1) {
      const uint32_t child = std::countr_zero(candidates);
      const auto own = std::ranges::equal_range(patches, child, {}, childHolding);
      const Node node = copyNode(has(oldMask, child) ? tree_.nodeIn(old, child) : kMissing, shift - 2, own);
      if ((node[0] | node[1]) == 0) continue;
      children[std::popcount(mask)] = node;
      mask |= uint64_t{1} << child;
    }
    const Node node = nodeHere(mask);
    append(std::span<const Node>(children).first(std::popcount(mask)));
    return node;
  }

  const Tree& tree_;
  std::vector<uint32_t>& words_;
  Pacer pacer_;
  bool isTiled_;
  std::unordered_map<uint32_t, Node> copies_;  ///< By their old leaves.
  uint32_t voxels_ = 0;
};

}  // namespace

Model Model::patched(int firstLevel, std::span<const std::vector<TwigPatch>> patches,
                     const std::vector<TwigPatch>* ofCore, const std::function<void()>& pause) const {
  const ModelTraits traits{.pause = pause};
  Model copy;
  copy.origin_ = origin_ >> firstLevel;
  copy.low_ = low_ >> firstLevel;
  copy.high_ = ((high_ - 1) >> firstLevel) + 1;
  copy.materials_ = materials_;
  copy.materialBits_ = 8;
  copy.isTiled_ = isTiled_;
  copy.words_.reserve(levels_[firstLevel].wordCount * 2);
  for (const std::vector<TwigPatch>& ofLevel : patches) {
    const Tree old = tree(firstLevel + static_cast<int>(copy.levelCount_));
    const Level level = TreeCopier(old, copy.words_, Pacer(traits), isTiled_).copy(ofLevel);
    if (level.voxelCount == 0) break;
    copy.levels_[copy.levelCount_++] = level;
    for (const TwigPatch& patch : ofLevel) {
      for (const MaterialIndex material : patch.materials) copy.materials_[material] = true;
    }
  }
  if (reliefAddress_ != 0) {
    copy.reliefSpacing_ = std::max(reliefSpacing_ >> firstLevel, 1);
    copy.addRelief([&](ivec2 cell) {
      const ivec2 sample = glm::min((cell * (1 << firstLevel) - ivec2(origin_.x, origin_.z)) / reliefSpacing_,
                                    ivec2(high_.x, high_.z) / reliefSpacing_ + 1);
      const int index = sample.y * reliefRowLength() + sample.x;
      const vec2 normal =
          glm::unpackSnorm2x8(static_cast<uint16_t>(words_[reliefAddress_ + index / 2] >> index % 2 * 16));
      return vec3(normal.x, 0, normal.y);
    });
  }
  copy.words_.resize(copy.words_.size() + kLeafWords);
  copy.checkBytes();
  if (const std::optional<Tree> old = core(); old && ofCore != nullptr) {
    copy.core_ = TreeCopier(*old, copy.words_, Pacer(traits)).copy(*ofCore);
    copy.words_.resize(copy.words_.size() + kLeafWords);
    copy.core_.wordCount += kLeafWords;
  }
  copy.words_.shrink_to_fit();
  return copy;
}

}  // namespace aleph::voxel
