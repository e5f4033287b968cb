// A model of twigs that repeat. The leaves and materials of each are stored once, so one more costs three words.
#include <climits>
#include <map>

#include "voxel/model.h"
#include "voxel/twig.h"

namespace aleph::voxel {
namespace {

class TileWriter {
 public:
  explicit TileWriter(std::vector<uint32_t>& words) : words_(words) {}

  uint32_t reserve(size_t bytes) {
    const auto address = static_cast<uint32_t>(words_.size());
    words_.resize(address + (bytes + 3) / 4);
    return address;
  }

  /// Fills in the node at `address`, whose children are 2^`shift` voxels wide, and appends all that is under it.
  void writeNode(uint32_t address, int shift, std::span<const Tile> tiles) {
    if (shift == 2) return link(address, tiles.front().twig->mask, leavesOf(*tiles.front().twig));
    const auto childHolding = [shift](const Tile& tile) { return childOf(tile.place * kTwigSide, shift); };
    uint64_t mask = 0;
    for (const Tile& tile : tiles) mask |= uint64_t{1} << childHolding(tile);
    uint32_t child = reserve(sizeof(uint32_t) * kNodeWords * std::popcount(mask));
    for (link(address, mask, child); !tiles.empty(); child += kNodeWords) {
      const auto end = shift == 4 ? tiles.begin() + 1
                                  : std::ranges::upper_bound(tiles, childHolding(tiles.front()), {}, childHolding);
      writeNode(child, shift - 2, {tiles.begin(), end});
      tiles = {end, tiles.end()};
    }
  }

  const MaterialSet& materials() const { return materials_; }

 private:
  void link(uint32_t node, uint64_t mask, uint32_t firstChild) {
    std::memcpy(&words_[node], &mask, sizeof mask);
    words_[node + 2] = firstChild;
  }

  uint32_t append(const auto& values) {
    const uint32_t address = reserve(std::span(values).size_bytes());
    std::memcpy(&words_[address], values.data(), std::span(values).size_bytes());
    return address;
  }

  uint32_t leavesOf(const TwigPatch& twig) {
    const auto [entry, isNew] = stored_.try_emplace(&twig);
    if (!isNew) return entry->second;
    entry->second = append(twig.leaves);
    append(twig.materials);
    for (const MaterialIndex material : twig.materials) materials_[material] = true;
    return entry->second;
  }

  std::vector<uint32_t>& words_;
  std::map<const TwigPatch*, uint32_t> stored_;
  MaterialSet materials_;
};

}  // namespace

Model Model::tiled(std::span<const Tile> tiles) {
  Model model;
  Level& level = model.levels_[model.levelCount_++];
  model.low_ = ivec3(INT_MAX);
  for (const Tile& tile : tiles) {
    model.low_ = glm::min(model.low_, tile.place * kTwigSide);
    model.high_ = glm::max(model.high_, (tile.place + 1) * kTwigSide);
    level.voxelCount += static_cast<uint32_t>(tile.twig->materials.size());
  }
  const int lastCell = std::max({model.high_.x, model.high_.y, model.high_.z}) - 1;
  for (level.rootShift = 2; lastCell >> level.rootShift >= 4;) level.rootShift += 2;
  TileWriter writer(model.words_);
  writer.writeNode(writer.reserve(sizeof(uint32_t) * kNodeWords), level.rootShift, tiles);
  level.wordCount = writer.reserve(sizeof(uint32_t) * kLeafWords);
  model.materials_ = writer.materials();
  model.materialBits_ = 8;
  model.isTiled_ = true;
  model.words_.shrink_to_fit();
  return model;
}

}  // namespace aleph::voxel
