#include "scene/edits/carved_ground.h"

#include <climits>

namespace aleph::scene {
namespace {

using edit::Block;
using edit::Rows;
using voxel::Brick;

constexpr int kSide = Block::kSide;
constexpr int kSkirt = 6;  // Cells behind a new surface that the edges keep, to close the step to a neighbour.

class GroundCarver {
 public:
  GroundCarver(const GroundToCarve& ground, voxel::BrickGrid& voxels, voxel::GrowingPalette& palette)
      : ground_(ground), voxels_(voxels), palette_(palette), patterns_(ground.lattice, ground.season) {}

  std::vector<bool> carve(std::span<const edit::Stroke> strokes) && {
    if (ground_.sculpted != nullptr) sculpt();
    int lowest = INT_MAX, highest = INT_MIN;
    for (const Brick& brick : voxels_.bricks()) {
      lowest = std::min(lowest, brick.place.y * Brick::kSide);
      highest = std::max(highest, (brick.place.y + 1) * Brick::kSide);
    }
    const edit::Carving::Search search{{0, INT_MIN, 0},
                                       {ground_.count.x, INT_MAX, ground_.count.y},
                                       ground_.hasSkirts ? kSkirt : 1,
                                       [=](int from, int to) { return from <= highest && to >= lowest; }};
    edit::Carving(strokes, ground_.lattice).forEachBlock(search, [this](const Block& block) {
      findLandIn(block.corner);
      if (ground_.sculpted != nullptr) ground_.sculpted->reshape(block.corner, natural_);
      carveBlock(block);
    });
    return std::move(isWorked_);
  }

 private:
  int topAt(int x, int z) const { return ground_.topAt(std::min(x, ground_.count.x), std::min(z, ground_.count.y)); }

  void findLandIn(ivec3 corner) {
    natural_ = groundIn(corner, [this](int x, int z) { return topAt(x, z); });
  }

  /// As one stroke, which both digs and adds.
  void sculpt() {
    const auto block = std::make_unique<Block>();
    block->hasFace = true;
    for (ivec2 column(0); column.y < ground_.count.y; column.y += kSide) {
      for (column.x = 0; column.x < ground_.count.x; column.x += kSide) {
        for (const ivec3 corner : ground_.sculpted->blocksNearSurfaces(column, 1)) {
          findLandIn(block->corner = corner);
          Rows solid = natural_;
          if (!ground_.sculpted->reshape(corner, solid)) continue;
          Rows::forEach([&](int y, int z) {
            block->dug.at(y, z) = natural_.at(y, z) & ~solid.at(y, z);
            block->added.at(y, z) = solid.at(y, z) & ~natural_.at(y, z);
          });
          carveBlock(*block);
        }
      }
    }
  }

  void carveBlock(const Block& block) {
    Rows::forEach([&](int y, int z) {
      const uint32_t solid = (natural_.at(y, z) & ~block.dug.at(y, z)) | block.added.at(y, z);
      air_.at(y, z) = ~solid;
      open_.at(y, z) = ~solid | block.clear.at(y, z);
      bared_.at(y, z) = natural_.at(y, z) & open_.at(y, z);
    });
    for (int eighth = 0; eighth < 8; ++eighth) {
      const ivec3 from = ivec3(eighth & 1, eighth >> 1 & 1, eighth >> 2) * Brick::kSide;
      const ivec3 place = (block.corner + from) >> 3;
      if (voxels_.find(place) != nullptr) rework(block, from, voxels_.brick(place));
    }
    const ivec2 count = glm::min(ground_.count - ivec2(block.corner.x, block.corner.z), kSide);
    const uint32_t inside = Rows::bitOf(count.x) - 2;
    for (int z = 0; z < count.y; ++z) {
      for (int y = 0; y < kSide; ++y) {
        const uint32_t tops = natural_.at(y, z) & ~natural_.at(y + 1, z);
        Rows::forEachCell(
            inside & tops & (block.dug.at(y, z) | block.coated.at(y, z) | block.added.at(y + 1, z)),
            [&](int x) { isWorked_[(block.corner.z + z) * ground_.count.x + block.corner.x + x] = true; });
        if (block.hasFace) addFaces(block, y, z, inside);
      }
    }
  }

  /// Of the voxels that were drawn, those that are dug or built over go, and others may be painted. Water stays.
  void rework(const Block& block, ivec3 from, Brick& brick) {
    for (int slice = 0; slice < Brick::kSide; ++slice) {
      for (uint64_t rest = brick.solid[slice]; rest != 0; rest &= rest - 1) {
        const ivec3 inBrick(std::countr_zero(rest) & 7, std::countr_zero(rest) >> 3, slice), cell = from + inBrick;
        const auto isSet = [&](const Rows& rows) { return (rows.at(cell.y, cell.z) & Rows::bitOf(cell.x)) != 0; };
        const bool isWater = palette_.palette()[brick.at(inBrick)].substance == voxel::Substance::Water;
        if (isSet(block.added) || (isSet(block.dug) && !isWater)) {
          brick.set(inBrick, 0);
        } else if (isSet(block.coated) && !isWater) {
          brick.set(inBrick, coatAt(block, cell));
        }
      }
    }
  }

  uint32_t edgesOf(const Block& block, int z) const {
    if (!ground_.hasSkirts) return 0;
    if (block.corner.z + z == 0 || block.corner.z + z == ground_.count.y - 1) return ~0U;
    return (block.corner.x == 0 ? Rows::bitOf(0) : 0) |
           (block.corner.x + kSide == ground_.count.x ? Rows::bitOf(kSide - 1) : 0);
  }

  void addFaces(const Block& block, int y, int z, uint32_t inside) {
    const uint32_t opaque = ~open_.at(y, z), glass = ~air_.at(y, z) & block.clear.at(y, z);
    const uint32_t shown = inside & ((opaque & (open_.beside(y, z) | edgesOf(block, z))) | (glass & air_.beside(y, z)));
    if (shown == 0) return;
    const uint32_t coated = block.coated.at(y, z), tops = ~natural_.at(y + 1, z);
    Rows::forEachCell(shown & coated,
                      [&](int x) { voxels_.set(block.corner + ivec3(x, y, z), coatAt(block, {x, y, z})); });
    // The skin keeps its soil, but where a cut lays it bare under the top.
    const uint32_t cut = bared_.beside(y, z) & ~tops;
    Rows::forEachCell(shown & ~coated, [&](int x) {
      const ivec3 cell = block.corner + ivec3(x, y, z);
      if ((cut & Rows::bitOf(x)) != 0 || voxels_.brick(cell >> 3).at(cell & 7) == 0) voxels_.set(cell, stratumAt(cell));
    });
  }

  voxel::MaterialIndex coatAt(const Block& block, ivec3 cell) {
    return palette_.entryFor(patterns_.at(block.fillAt(cell), block.corner + cell, open_.facingAt(cell)));
  }

  voxel::MaterialIndex stratumAt(ivec3 cell) {
    constexpr float kSod = 0.03f;  // Metres. Under it, turf is earth and roots.
    const Strata strata = ground_.strataAt(cell.x, cell.z);
    const float height = static_cast<float>(ground_.lattice.origin.y.approximately()) +
                         (static_cast<float>(cell.y) + 0.5f) * ground_.lattice.edges[1].y;
    const float depth = strata.height - height;
    if (cell.y >= topAt(cell.x, cell.z)) {  // Only a sculpture is there. Grass grows where it is level.
      const ivec3 own = cell & (kSide - 1);
      const bool isTop = (air_.at(own.y + 1, own.z) & Rows::bitOf(own.x)) != 0 && air_.facingAt(own) == 1;
      return palette_.entryFor(isTop ? patterns_.at({edit::Pattern::Turf}, cell, 1)
                                     : patterns_.stratumAt(voxel::Stuff::Rock, cell, -height));
    }
    const voxel::Stuff stuff = strata.stuffAt(depth);
    const bool isCover =
        depth < kSod || (stuff != voxel::Stuff::Turf && stuff != voxel::Stuff::Soil && stuff != voxel::Stuff::Rock);
    if (isCover) return palette_.entryFor(patterns_.soil(strata.cover));
    return palette_.entryFor(
        patterns_.stratumAt(stuff == voxel::Stuff::Rock ? stuff : voxel::Stuff::Soil, cell, depth));
  }

  const GroundToCarve& ground_;
  voxel::BrickGrid& voxels_;
  voxel::GrowingPalette& palette_;
  Patterns patterns_;
  std::vector<bool> isWorked_ = std::vector<bool>(static_cast<size_t>(ground_.count.x) * ground_.count.y);
  // Of the block in hand.
  Rows natural_;
  Rows air_;
  Rows open_;   ///< Air or glass,
  Rows bared_;  ///< where there was ground.
};

}  // namespace

Rows groundIn(ivec3 corner, const std::function<int(int, int)>& topAt) {
  Rows rows;
  for (int z = -1; z <= kSide; ++z) {
    for (int x = -1; x <= kSide; ++x) {
      const int highest = std::min(topAt(corner.x + x, corner.z + z) - 1 - corner.y, kSide);
      if (highest >= -1) rows.at(highest, z) |= 1U << (x + 1);
    }
    for (int y = kSide - 1; y >= -1; --y) rows.at(y, z) |= rows.at(y + 1, z);
  }
  return rows;
}

std::vector<bool> carve(const GroundToCarve& ground, std::span<const edit::Stroke> strokes, voxel::BrickGrid& voxels,
                        voxel::GrowingPalette& palette) {
  return GroundCarver(ground, voxels, palette).carve(strokes);
}

}  // namespace aleph::scene
