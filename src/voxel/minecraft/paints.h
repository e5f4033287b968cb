#pragma once

#include "voxel/minecraft/block.h"
#include "voxel/palette.h"

// What blocks are made of. The colours and the patterns are our own.
namespace aleph::voxel::minecraft {

enum class Pattern : uint8_t {
  Smooth,
  Mottled,
  Planks,
  Log,  ///< `other` is the wood in its bark.
  Bricks,
  Ashlar,
  Cobbles,
  Plate,
  Stalks,
  Turf,  ///< `other` lies on top.
  Ore,
  Books,
  Leaves,
  Glass,
  Water,
};

struct Paint {
  Pattern pattern = Pattern::Mottled;
  uint32_t colour = 0;  ///< 0xRRGGBB.
  Stuff stuff = Stuff::Rock;
  uint32_t other = 0;  ///< Of joints, veins and the like. With 0, a darker `colour` serves.
  uint8_t emission = 0;
};

struct Dye {
  std::string_view name;
  uint32_t colour;
};
/// By their old data values.
inline constexpr std::array<Dye, 16> kDyes{{{"white", 0xe6e6e2},
                                            {"orange", 0xe07a24},
                                            {"magenta", 0xb24aa8},
                                            {"light_blue", 0x4aa8d4},
                                            {"yellow", 0xeec030},
                                            {"lime", 0x76b42c},
                                            {"pink", 0xe690ac},
                                            {"gray", 0x44484c},
                                            {"light_gray", 0x90908a},
                                            {"cyan", 0x208890},
                                            {"purple", 0x7434a4},
                                            {"blue", 0x364098},
                                            {"brown", 0x70482c},
                                            {"green", 0x546c24},
                                            {"red", 0xa02c26},
                                            {"black", 0x1c1c20}}};

Paint paintOf(const Block& block);
/// Whether its name tells us nothing, or is a mod's.
bool isGuessed(const Block& block);

}  // namespace aleph::voxel::minecraft
