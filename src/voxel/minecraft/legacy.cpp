#include "voxel/minecraft/legacy.h"

#include <fmt/format.h>

#include "voxel/minecraft/paints.h"

namespace aleph::voxel::minecraft {
namespace {

// By number. The data value chooses a wood for @, a dye for # and a stone for %.
constexpr std::string_view kNames =
    "air stone grass_block dirt cobblestone @_planks @_sapling bedrock water water lava lava sand gravel gold_ore "
    "iron_ore coal_ore @_log @_leaves sponge glass lapis_ore lapis_block dispenser sandstone note_block red_bed "
    "powered_rail detector_rail sticky_piston cobweb short_grass dead_bush piston piston_head #_wool "
    "moving_piston dandelion poppy brown_mushroom red_mushroom gold_block iron_block %_slab %_slab bricks tnt "
    "bookshelf mossy_cobblestone obsidian torch fire spawner oak_stairs chest redstone_wire diamond_ore "
    "diamond_block crafting_table wheat farmland furnace furnace oak_sign oak_door ladder rail cobblestone_stairs "
    "oak_wall_sign lever stone_pressure_plate iron_door oak_pressure_plate redstone_ore redstone_ore "
    "redstone_torch redstone_torch stone_button snow ice snow_block cactus clay sugar_cane jukebox oak_fence "
    "pumpkin netherrack soul_sand glowstone nether_portal jack_o_lantern cake repeater repeater #_stained_glass "
    "oak_trapdoor infested_stone stone_bricks brown_mushroom_block red_mushroom_block iron_bars glass_pane melon "
    "pumpkin_stem melon_stem vine oak_fence_gate brick_stairs stone_brick_stairs mycelium lily_pad nether_bricks "
    "nether_brick_fence nether_brick_stairs nether_wart enchanting_table brewing_stand cauldron end_portal "
    "end_portal_frame end_stone dragon_egg redstone_lamp redstone_lamp @_slab @_slab cocoa sandstone_stairs "
    "emerald_ore ender_chest tripwire_hook tripwire emerald_block spruce_stairs birch_stairs jungle_stairs "
    "command_block beacon cobblestone_wall flower_pot carrots potatoes oak_button skeleton_skull anvil "
    "trapped_chest light_weighted_pressure_plate heavy_weighted_pressure_plate comparator comparator "
    "daylight_detector redstone_block nether_quartz_ore hopper quartz_block quartz_stairs activator_rail dropper "
    "#_terracotta #_stained_glass_pane @_leaves @_log acacia_stairs dark_oak_stairs slime_block barrier "
    "iron_trapdoor prismarine sea_lantern hay_block #_carpet terracotta coal_block packed_ice tall_grass "
    "white_banner white_wall_banner daylight_detector red_sandstone red_sandstone_stairs red_sandstone_slab "
    "red_sandstone_slab spruce_fence_gate birch_fence_gate jungle_fence_gate dark_oak_fence_gate "
    "acacia_fence_gate spruce_fence birch_fence jungle_fence dark_oak_fence acacia_fence spruce_door birch_door "
    "jungle_door acacia_door dark_oak_door end_rod chorus_plant chorus_flower purpur_block purpur_pillar "
    "purpur_stairs purpur_slab purpur_slab end_stone_bricks beetroots dirt_path end_gateway command_block "
    "command_block ice magma_block nether_wart_block red_nether_bricks bone_block structure_void observer";

std::string_view pick(std::string_view words, int index) {
  const std::vector<std::string_view> all = split(words, ' ');
  return all[static_cast<size_t>(index) < all.size() ? index : 0];
}

std::string nameOf(int id, int data) {
  constexpr int kShulkerBoxes = 219, kGlazedTerracottas = 235, kConcrete = 251;
  const std::string dye(kDyes[data].name);
  if (id == 1)
    return std::string(
        pick("stone granite polished_granite diorite polished_diorite andesite polished_andesite", data));
  if (id == 12 && data == 1) return "red_sand";
  if (id == 38)
    return std::string(
        pick("poppy blue_orchid allium azure_bluet red_tulip orange_tulip white_tulip pink_tulip oxeye_daisy", data));
  if (id == 98)
    return std::string(pick("stone_bricks mossy_stone_bricks cracked_stone_bricks chiseled_stone_bricks", data));
  if (id > kConcrete + 1) return id == 255 ? "structure_block" : fmt::format("legacy:{}", id);
  if (id >= kConcrete) return dye + (id == kConcrete ? "_concrete" : "_concrete_powder");
  if (id >= kGlazedTerracottas) return std::string(kDyes[id - kGlazedTerracottas].name) + "_glazed_terracotta";
  if (id >= kShulkerBoxes) return std::string(kDyes[id - kShulkerBoxes].name) + "_shulker_box";
  const int wood = id == 161 || id == 162 ? 4 + (data & 1) : data & (id == 17 || id == 18 ? 3 : 7);
  const std::string name = replaceAll(pick(kNames, id), "@", pick("oak spruce birch jungle acacia dark_oak", wood));
  const std::string_view stone =
      pick("smooth_stone sandstone oak cobblestone brick stone_brick nether_brick quartz", data & 7);
  return replaceAll(replaceAll(name, "#", dye), "%", stone);
}

std::string stateOf(const Block& block, int id, int data) {
  const auto facing = [&](std::string_view ways, int mask) {
    return fmt::format("facing={},", pick(ways, data & mask));
  };
  const auto flag = [&](int bit, const char* set, const char* clear = "") { return (data & bit) != 0 ? set : clear; };
  if (block.endsWith("stairs")) return facing("east west south north", 3) + flag(4, "half=top");
  if (block.endsWith("slab"))
    return id == 43 || id == 125 || id == 181 || id == 204 ? "type=double" : flag(8, "type=top");
  if (block.endsWith("door"))
    return data >= 8 ? std::string("half=upper,") + flag(1, "hinge=right")
                     : facing("east south west north", 3) + flag(4, "open=true");
  if (block.endsWith("trapdoor"))
    return facing("north south west east", 3) + flag(4, "open=true,") + flag(8, "half=top");
  if (block.endsWith("gate")) return facing("south west north east", 3) + flag(4, "open=true");
  if (block.endsWith("bed")) return facing("south west north east", 3) + flag(8, "part=head");
  if (block.endsWith("torch")) return data >= 1 && data <= 4 ? facing("up east west south north", 7) : "";
  if (block.endsWith("button lever")) return facing("north east west south north", 7);
  if (block.endsWith("log hay_block")) return fmt::format("axis={}", pick("y x z", data >> 2));
  if (block.is("snow")) return fmt::format("layers={}", (data & 7) + 1);
  if (block.is("vine"))
    return std::string(flag(1, "south=true,")) + flag(2, "west=true,") + flag(4, "north=true,") + flag(8, "east=true");
  if (block.is("rail")) return data == 1 ? "shape=east_west" : "";
  if (block.is("redstone_lamp")) return id == 124 ? "lit=true" : "";
  return block.has("ladder chest furnace wall_sign wall_banner") ? facing("north north north south west east", 7) : "";
}

}  // namespace

Block legacyBlock(int id, int data) {
  const Block block(nameOf(id, data));
  return block.with(stateOf(block, id, data));
}

}  // namespace aleph::voxel::minecraft
