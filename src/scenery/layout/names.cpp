#include "core/hash.h"
#include "scenery/layout/site.h"

namespace aleph::scenery {
namespace {

constexpr int kBlockSide = 8;  // Parishes. Each of a block has a stem of its own.

// clang-format off
constexpr std::array<std::string_view, size_t{kBlockSide} * kBlockSide> kStems{
  "Alder", "Ash", "Aven", "Barl", "Beck", "Birch", "Black", "Bram", "Brook", "Buck", "Cald",
  "Chal", "Clay", "Cold", "Cran", "Crow", "Dun", "Elder", "Elm", "Fair", "Fal", "Fern",
  "Finch", "Fox", "Glen", "Gos", "Hale", "Hart", "Haw", "Hazel", "Heath", "Holly", "Ivy",
  "Kes", "Lark", "Lin", "Long", "Maple", "Mar", "Mel", "Nether", "Oak", "Otter", "Pen",
  "Quar", "Raven", "Red", "Rook", "Rush", "Sal", "Sedge", "Shep", "Sil", "Stan", "Swan",
  "Tarn", "Thorn", "Ul", "Wan", "Wend", "Whit", "Wil", "Wren", "Yar",
};

/// By `Setting`.
constexpr std::array<std::string_view, 6> kEndings[] = {
  {"ford", "bourne", "bridge", "wade", "mouth", "wick"},
  {"mere", "water", "pool", "haven", "strand", "hythe"},
  {"combe", "ridge", "don", "bank", "cliffe", "hope"},
  {"ton", "ham", "field", "stead", "worth", "bury"},
  {"ley Farm", "garth Farm", "hurst Farm", "ley Grange", "cott Farm", "croft"},
  {"ley Ruin", "hold Ruin", "dale Ruin", "wold Ruin", "gate Ruin", "moor Ruin"}};
constexpr std::array<std::string_view, 6> kHillEndings{"thwaite", "dale", "gill", "scar", "fell", "rigg"};
// clang-format on

}  // namespace

std::string nameFor(uint64_t seed, ParishCoord parish, const Site& site) {
  const auto inBlock =
      static_cast<uint64_t>(floorMod(parish.z, kBlockSide) * kBlockSide + floorMod(parish.x, kBlockSide));
  const uint64_t oddStride = seed >> 8 | 1;  // So that it visits every stem.
  std::string name(kStems[(inBlock * oddStride + seed) % kStems.size()]);
  Random random(hashOf(seed, parish.x, parish.z, 9));
  const bool isNorse = site.isVillage() && site.vernacular == Vernacular::StoneAndSlate && random.unit() < 0.5f;
  const std::string_view ending = (isNorse ? kHillEndings : kEndings[static_cast<int>(site.setting)])[random.below(6)];
  if (name.back() == ending.front()) name.pop_back();
  return name.append(ending);
}

}  // namespace aleph::scenery
