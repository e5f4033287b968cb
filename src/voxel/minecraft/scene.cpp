#include "voxel/minecraft/scene.h"

#include <bitset>
#include <optional>

#include "core/error.h"
#include "voxel/growing_palette.h"
#include "voxel/minecraft/patterns.h"
#include "voxel/minecraft/shapes.h"
#include "voxel/twig.h"

namespace aleph::voxel::minecraft {
namespace {

/// The sections of a cube of 4 × 4 × 4, which becomes a few models.
using Region = std::array<const Build::Section*, 64>;

std::map<Build::Key, Region> regionsOf(const Build& build) {
  std::map<Build::Key, Region> regions;
  for (const auto& [key, section] : build.sections())
    regions[{key[0] >> 2, key[1] >> 2, key[2] >> 2}][childOf({key[0], key[1], key[2]}, 0)] = &section;
  return regions;
}

Twig twigOf(const Block& block, const Shape& shape, GrowingPalette& palette) {
  const std::string_view axis = block["axis"];
  Twig twig;
  for (const auto& [low, high, paint] : shape.parts) {
    // What a ray passes, or what would be listed as a light, has only its surface.
    const bool isHollow = paint.pattern == Pattern::Glass || paint.emission > 0;
    for (ivec3 cell = low; cell.z < high.z; ++cell.z) {
      for (cell.y = low.y; cell.y < high.y; ++cell.y) {
        for (cell.x = low.x; cell.x < high.x; ++cell.x) {
          if (isHollow && all(greaterThan(cell, low)) && all(lessThan(cell, high - 1))) continue;
          const ivec3 upright = axis == "x"   ? ivec3(cell.y, cell.x, cell.z)
                                : axis == "z" ? ivec3(cell.x, cell.z, cell.y)
                                              : cell;
          const std::optional<Material> material = materialAt(paint, paint.stuff == Stuff::Water ? ivec3(8) : upright);
          if (!material) continue;
          twig.rowAt(cell.y, cell.z) |= 1 << cell.x;
          twig.materialAt(cell) = palette.entryFor(*material);
        }
      }
    }
  }
  return twig;
}

/// States that share a palette, a role and so their models. Those that glow keep apart, and are quick to list.
struct Family {
  bool isPassable = false;
  bool glows = false;
  GrowingPalette palette;
};

struct Look {
  size_t family;
  TwigPatch twig;
};

/// Makes each state's look when it is first met.
class Wardrobe {
 public:
  explicit Wardrobe(const Build& build) : build_(build), looks_(build.states.size()) {}

  const Look& lookOf(Build::State state) { return looks_[state] ? *looks_[state] : make(state); }
  const std::vector<Family>& families() const { return families_; }

 private:
  const Look& make(Build::State state) {
    constexpr size_t kRoomForOne = 24;  // Materials.
    const Shape shape = shapeOf(build_.states[state]);
    const bool glows = std::ranges::any_of(shape.parts, [](const Part& part) { return part.paint.emission > 0; });
    auto family = std::ranges::find_if(families_, [&](const Family& any) {
      return any.isPassable == shape.isPassable && any.glows == glows &&
             any.palette.palette().size() + kRoomForOne <= 256;
    });
    if (family == families_.end()) family = families_.insert(family, Family{shape.isPassable, glows, GrowingPalette()});
    return looks_[state].emplace(static_cast<size_t>(family - families_.begin()),
                                 TwigPatch({}, twigOf(build_.states[state], shape, family->palette)));
  }

  const Build& build_;
  std::vector<std::optional<Look>> looks_;
  std::vector<Family> families_;
};

/// A block's voxels at a coarser scale. Each takes the material nearest the block's top and outside, which is what
/// shows.
std::vector<std::pair<ivec3, MaterialIndex>> coarsened(const Twig& twig, int voxelsABlock) {
  const int step = kTwigSide / voxelsABlock;
  std::map<std::array<int, 3>, std::pair<int, MaterialIndex>> best;
  for (int index = 0; index < kTwigSide * kTwigSide * kTwigSide; ++index) {
    const ivec3 cell(index & 15, index >> 4 & 15, index >> 8), outward = abs(2 * cell - 15);
    if ((twig.rowAt(cell.y, cell.z) >> cell.x & 1) == 0) continue;
    const int rank = 1 + cell.y + 4 * std::max(outward.x, outward.z) - std::min(outward.x, outward.z);
    auto& chosen = best[{cell.x / step, cell.y / step, cell.z / step}];
    if (rank > chosen.first) chosen = {rank, twig.materialAt(cell)};
  }
  std::vector<std::pair<ivec3, MaterialIndex>> voxels;
  for (const auto& [cell, chosen] : best) voxels.emplace_back(ivec3(cell[0], cell[1], cell[2]), chosen.second);
  return voxels;
}

}  // namespace

void checkVariety(const Build& build) {
  constexpr size_t kMostStored = 100'000;  // Twigs, of up to 4.6 kB.
  size_t stored = 0;
  for (const auto& [key, region] : regionsOf(build)) {
    std::bitset<Build::kMostStates> isUsed;
    for (const Build::Section* section : region) {
      if (section == nullptr) continue;
      for (const Build::State state : *section) isUsed[state] = true;
    }
    stored += isUsed.count();
  }
  if (stored > kMostStored)
    refuse("its cubes of 64 blocks hold over {} states between them; split the build", kMostStored);
}

std::vector<Instance> instancesOf(const Build& build, float blockSize, const std::function<bool()>& proceed) {
  const vec3 foot(vec3(build.low + build.high) * vec3(0.5f, 0, 0.5f) + vec3(0, build.low.y, 0));
  Wardrobe wardrobe(build);
  std::vector<Instance> instances;
  std::vector<size_t> families;
  std::vector<std::vector<Tile>> tiles;  // By family.
  for (const auto& [key, region] : regionsOf(build)) {
    for (uint32_t child = 0; child < region.size(); ++child) {
      if (region[child] == nullptr) continue;
      if (!proceed()) return {};
      for (uint32_t index = 0; index < region[child]->size(); ++index) {
        const ivec3 place = placeOf(child) * 16 + placeOf(index >> 6) * 4 + placeOf(index & 63);
        const Build::State state = (*region[child])[Build::indexOf(place)];
        if (state == 0) continue;
        const auto& [family, twig] = wardrobe.lookOf(state);
        if (family >= tiles.size()) tiles.resize(family + 1);
        if (twig.mask != 0) tiles[family].push_back({place, &twig});
      }
    }
    for (size_t family = 0; family < tiles.size(); ++family) {
      if (tiles[family].empty()) continue;
      instances.push_back({.model = std::make_shared<Model>(Model::tiled(tiles[family])),
                           .position = (vec3(key[0], key[1], key[2]) * 64.0f - foot) * blockSize,
                           .voxelSize = blockSize / kTwigSide,
                           .role = wardrobe.families()[family].isPassable ? Role::Passable : Role::Obstacle});
      families.push_back(family);
      tiles[family].clear();
    }
  }
  std::vector<std::shared_ptr<const Palette>> palettes;
  for (const Family& family : wardrobe.families())
    palettes.push_back(std::make_shared<Palette>(family.palette.palette()));
  for (size_t index = 0; index < instances.size(); ++index) instances[index].palette = palettes[families[index]];
  return instances;
}

Palette listVoxels(const Build& build, int voxelsABlock, const VoxelVisitor& visit) {
  std::vector<std::pair<uint64_t, Build::State>> counts(build.states.size());
  build.forEach([&](ivec3, Build::State state) { counts[state] = {counts[state].first + 1, state}; });
  // The commonest choose their colours first, since one palette may not hold all.
  std::ranges::sort(counts, std::greater());
  GrowingPalette palette;
  std::vector<std::vector<std::pair<ivec3, MaterialIndex>>> voxels(build.states.size());
  for (const auto& [count, state] : counts) {
    const Block& block = build.states[state];
    if (count > 0) voxels[state] = coarsened(twigOf(block, shapeOf(block), palette), voxelsABlock);
  }
  const ivec3 foot = footOf(build);
  build.forEach([&](ivec3 block, Build::State state) {
    for (const auto& [cell, material] : voxels[state]) visit((block - foot) * voxelsABlock + cell, material);
  });
  return palette.palette();
}

}  // namespace aleph::voxel::minecraft
