#include "voxel/minecraft/paints.h"

#include <optional>
#include <span>

#include "core/hash.h"

namespace aleph::voxel::minecraft {
namespace {

using enum Pattern;

constexpr Stuff kRock = Stuff::Rock, kWood = Stuff::Wood, kMetal = Stuff::Metal, kSoil = Stuff::Soil,
                kPlain = Stuff::Plain, kLeaves = Stuff::Leaves;
constexpr uint32_t kEarth = 0x7c5a3c, kStone = 0x828282, kGreen = 0x5c9038;

struct Rule {
  std::string_view phrases;
  Paint paint;
};

// In each table, the first rule that fits counts.
// clang-format off
/// These win over a dye or a wood in the same name.
constexpr Rule kSingular[] = {
  {"soul_torch soul_wall_torch soul_lantern soul_fire soul_campfire", {Smooth, 0x70e0ff, kPlain, 0, 200}},
  {"redstone_torch redstone_wall_torch", {Smooth, 0xff3820, kPlain, 0, 130}},
  {"sea_lantern beacon conduit end_rod", {Plate, 0xd0f0ea, kPlain, 0, 90}},
  {"glowstone shroomlight froglight jack_o_lantern", {Cobbles, 0xffd088, kPlain, 0, 100}},
  {"torch lantern fire campfire", {Smooth, 0xffb860, kPlain, 0, 200}},
  {"lava", {Cobbles, 0xff7018, kPlain, 0xd03808, 80}},
  {"magma", {Cobbles, 0x70280c, kRock, 0xff7018, 40}},
  {"nether_portal", {Mottled, 0x8030e0, kPlain, 0, 50}},
  {"cauldron anvil hopper chain spawner", {Plate, 0x48484c, kMetal}},
  {"water bubble_column", {Water, 0x285878, Stuff::Water}},
  {"tinted_glass", {Glass, 0x403848, Stuff::Glass}},
  {"packed_ice blue_ice", {Mottled, 0x94b8ec, Stuff::Snow}},
  {"ice", {Glass, 0xa8c8f4, Stuff::Glass}},
  {"red_sand red_sandstone", {Mottled, 0xb8662c, Stuff::Sand}},
  {"red_nether", {Bricks, 0x58161a, Stuff::Brick}},
  {"nether_wart crimson_roots crimson_fungus weeping_vines crimson_nylium", {Mottled, 0x8a1c1c, kLeaves}},
  {"warped_wart warped_roots warped_fungus twisting_vines nether_sprouts warped_nylium", {Mottled, 0x1c8478, kLeaves}},
  {"mushroom_stem bone skull head egg cake cobweb tripwire", {Mottled, 0xdcd6c4, kPlain}},
  {"red_mushroom", {Ore, 0xbc2c28, kPlain, 0xe8e0d0}},
  {"brown_mushroom dead cocoa", {Mottled, 0x94704c, kPlain}},
  {"bookshelf", {Books, 0xa88450, kWood}},
  {"grass_block", {Turf, kEarth, Stuff::Turf, 0x68983c}},
  {"path", {Turf, kEarth, kSoil, 0xa08850}},
  {"podzol", {Turf, kEarth, kSoil, 0x5c4020}},
  {"mycelium", {Turf, kEarth, kSoil, 0x786870}},
  {"flower_pot potted decorated_pot", {Mottled, 0x985438, Stuff::Brick}},
  {"rail", {Plate, 0x9c9c9c, kMetal}},
};

constexpr Rule kWoods[] = {
  {"dark_oak", {Log, 0x3c2c1a, kWood, 0x4c321a}}, {"pale_oak", {Log, 0x5c544c, kWood, 0xe0d4cc}},
  {"spruce", {Log, 0x402c18, kWood, 0x745634}},   {"birch", {Log, 0xd4d2c8, kWood, 0xc8b67e}},
  {"jungle", {Log, 0x584420, kWood, 0xa47650}},   {"acacia", {Log, 0x686258, kWood, 0xac5c34}},
  {"mangrove", {Log, 0x54402c, kWood, 0x783632}}, {"cherry", {Log, 0x3a2430, kWood, 0xe0b2aa}},
  {"crimson", {Log, 0x5c1c24, kWood, 0x6a344a}},  {"warped", {Log, 0x38384c, kWood, 0x2c6a64}},
  {"bamboo", {Log, 0x7c9034, kWood, 0xc4b054}},
  {"oak log wood planks wooden chest barrel table ladder lectern composter loom note_block jukebox scaffolding beehive "
   "bee_nest sign door trapdoor gate daylight_detector", {Log, 0x685030, kWood, 0xa88450}},
};

constexpr Rule kMinerals[] = {
  {"oxidized", {Plate, 0x54a488, kMetal}},   {"weathered", {Plate, 0x6c9c74, kMetal}},
  {"exposed", {Plate, 0xa47e68, kMetal}},    {"copper lightning_rod", {Plate, 0xc46c4c, kMetal}},
  {"gold bell light_weighted", {Plate, 0xecc440, kMetal}}, {"iron heavy_weighted", {Plate, 0xd0d0d0, kMetal}},
  {"netherite debris", {Plate, 0x483e3e, kMetal}},         {"diamond", {Plate, 0x64dcd4}},
  {"emerald", {Plate, 0x38c464}},            {"lapis", {Mottled, 0x28489c}},
  {"redstone_lamp", {Plate, 0x7c4c28}},      {"redstone tnt target", {Mottled, 0xb02418}},
  {"coal", {Mottled, 0x202022}},             {"amethyst", {Mottled, 0x8c68c4}},
  {"quartz calcite", {Smooth, 0xe6e0d8}},
};

constexpr Rule kOthers[] = {
  {"sandstone", {Mottled, 0xd8cc9c}},
  {"sand", {Mottled, 0xdccea0, Stuff::Sand}},
  {"snow", {Smooth, 0xeef2f6, Stuff::Snow}},
  {"gravel", {Cobbles, 0x8a8482, Stuff::Gravel}},
  {"mud_brick mud_bricks packed_mud", {Mottled, 0x90704f, kSoil}},
  {"mud farmland", {Mottled, 0x4c382a, kSoil}},
  {"dirt", {Mottled, kEarth, kSoil}},
  {"clay", {Mottled, 0xa0a6b2, kSoil}},
  {"terracotta", {Smooth, 0x985e44, Stuff::Brick}},
  {"blackstone obsidian bedrock sculk ender_chest end_portal end_gateway jigsaw structure_block", {Mottled, 0x2e2a32}},
  {"deepslate basalt", {Mottled, 0x4e4e52}},
  {"netherrack", {Mottled, 0x6c3030}},
  {"nether", {Mottled, 0x38202a}},
  {"end_stone", {Mottled, 0xdade9e}},
  {"purpur chorus shulker", {Ashlar, 0xa87ca8}},
  {"dark_prismarine", {Ashlar, 0x365c4e}},
  {"prismarine", {Mottled, 0x64a496}},
  {"granite dripstone", {Mottled, 0x966a58}},
  {"diorite", {Mottled, 0xc2c2c4}},
  {"tuff", {Mottled, 0x6e7068}},
  {"smooth_stone", {Plate, 0xa0a0a0}},
  {"mossy", {Mottled, 0x748064}},
  {"furnace smoker dispenser dropper observer piston lever stonecutter grindstone brewing_stand command_block crafter",
   {Cobbles, 0x727272}},
  {"stone cobblestone andesite ore repeater comparator lodestone", {Mottled, kStone}},
  {"brick bricks", {Bricks, 0x9a5642, Stuff::Brick, 0xb0a498}},
  {"hay wheat sponge", {Stalks, 0xc4a430, kPlain}},
  {"pumpkin honey honeycomb resin", {Stalks, 0xd8801c, kPlain}},
  {"melon cactus", {Stalks, 0x60902c, kPlain}},
  {"slime", {Glass, 0x78c860, Stuff::Glass}},
  {"candle", {Smooth, 0xe8d8a8, kPlain}},
  {"poppy rose fire_coral sweet_berry", {Smooth, 0xc42424, kLeaves}},
  {"dandelion sunflower horn_coral torchflower", {Smooth, 0xf4d030, kLeaves}},
  {"cornflower tube_coral", {Smooth, 0x4c6ce0, kLeaves}},
  {"allium lilac peony coral blossom", {Smooth, 0xd090d8, kLeaves}},
  {"bluet daisy valley", {Smooth, 0xeceee8, kLeaves}},
  {"moss grass fern vine vines kelp seagrass pad cane bush stem carrots potatoes beetroots azalea dripleaf lichen pickle "
   "plant crop roots sapling", {Mottled, kGreen, kLeaves}},
  {"barrier light structure_void", {}},
};
// clang-format on

std::optional<Paint> firstIn(std::span<const Rule> rules, const Block& block) {
  const auto rule = std::ranges::find_if(rules, [&](const Rule& any) { return block.has(any.phrases); });
  return rule == rules.end() ? std::nullopt : std::optional(rule->paint);
}

std::optional<Paint> dyed(const Block& block) {
  const Dye* dye = nullptr;
  for (const Dye& any : kDyes)
    dye = block.has(any.name) && (dye == nullptr || any.name.size() > dye->name.size()) ? &any : dye;
  if (block.has("glass")) return Paint{Glass, dye != nullptr ? dye->colour : 0xe4f0f4, Stuff::Glass};
  if (dye == nullptr) return std::nullopt;
  constexpr uint32_t kHalves = 0xfefefe, kFiredClay = 0xa07058;
  if (block.has("terracotta") && !block.has("glazed"))
    return Paint{Smooth, ((dye->colour & kHalves) + (kFiredClay & kHalves)) / 2, Stuff::Brick};
  return Paint{block.has("glazed box") ? Plate : block.has("concrete") ? Smooth : Mottled, dye->colour, kPlain};
}

std::optional<Paint> wooden(const Block& block) {
  if (block.has("leaves sapling propagule")) {
    const uint32_t colour = block.has("cherry")   ? 0xeca8c8
                            : block.has("spruce") ? 0x406c44
                            : block.has("birch")  ? 0x709848
                                                  : 0x4c8430;
    return Paint{Leaves, colour, kLeaves};
  }
  const std::optional<Paint> wood = block.has("iron copper ender") ? std::nullopt : firstIn(kWoods, block);
  if (!wood) return std::nullopt;
  if (!block.has("log wood stem hyphae") && !block.is("bamboo")) return Paint{Planks, wood->other, kWood};
  return Paint{Log, block.has("stripped") ? wood->other : wood->colour, kWood, wood->other};
}

/// A stone takes its pattern from how it was worked.
Paint worked(Paint paint, const Block& block) {
  if (paint.pattern != Mottled && paint.pattern != Smooth) return paint;
  if (block.has("smooth")) paint.pattern = Smooth;
  if (block.has("polished chiseled cut")) paint.pattern = Plate;
  if (block.has("cobblestone cobbled")) paint.pattern = Cobbles;
  if (block.has("brick bricks")) paint.pattern = block.has("nether mud") ? Bricks : Ashlar;
  if (block.has("tile tiles")) paint.pattern = Bricks;
  if (block.has("pillar")) paint.pattern = Stalks;
  return paint;
}

std::optional<Paint> knownPaintOf(const Block& block) {
  if (block.has("soul_sand soul_soil")) return Paint{Mottled, 0x524034, kSoil};
  if (block.has("lamp bulb") && block.isOn("lit")) return Paint{Plate, 0xffc880, kPlain, 0, 90};
  if (block.has("piston coral")) return firstIn(kOthers, block);
  if (const auto paint = firstIn(kSingular, block)) return paint;
  if (const auto paint = dyed(block)) return paint;
  if (const auto paint = wooden(block)) return paint;
  const std::optional<Paint> mineral = firstIn(kMinerals, block), other = firstIn(kOthers, block);
  if (mineral && block.has("ore")) return Paint{Ore, other.value().colour, kRock, mineral->colour};
  return mineral || other ? std::optional(worked(mineral ? *mineral : *other, block)) : std::nullopt;
}

}  // namespace

Paint paintOf(const Block& block) {
  constexpr uint32_t kGrey = 0x787878, kTints = 0x3f3f3f;
  if (const auto paint = knownPaintOf(block)) return *paint;
  const Paint guess{Mottled, kGrey + (static_cast<uint32_t>(hashRange(block.name())) & kTints), kPlain};
  return block.has("lamp glow glowing") ? Paint{Plate, 0xffe0b0, kPlain, 0, 90} : worked(guess, block);
}

bool isGuessed(const Block& block) { return block.isModded() || !knownPaintOf(block); }

}  // namespace aleph::voxel::minecraft
