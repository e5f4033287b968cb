#include "voxel/minecraft/neighbours.h"

#include <fmt/format.h>

#include "voxel/minecraft/shapes.h"

namespace aleph::voxel::minecraft {
namespace {

struct Traits {
  bool isWet = false;
  bool isCube = false;
  bool isLink = false;  ///< A fence, a wall or a pane.
  bool lacksJoints = false;
  bool isDoor = false;
};

Traits traitsOf(const Block& block, bool isLegacy) {
  const bool isLink = block.endsWith("fence wall pane bars");
  return {block.is("water bubble_column kelp kelp_plant seagrass tall_seagrass") || block.isOn("waterlogged"),
          !block.isAir() && shapeOf(block).isCube(), isLink || block.endsWith("gate"), isLink && block["north"].empty(),
          isLegacy && block.endsWith("door")};
}

}  // namespace

void fitToNeighbours(Build& build) {
  constexpr std::array<ivec3, 4> kSteps{{{0, 0, -1}, {1, 0, 0}, {0, 0, 1}, {-1, 0, 0}}};  // As `kSides`.
  std::vector<Traits> traits;
  for (const Block& block : build.states) traits.push_back(traitsOf(block, build.format == "legacy-schematic"));
  std::map<std::pair<Build::State, std::string>, Build::State> derived;
  build.forEach([&](ivec3 cell, Build::State state) {
    const Traits own = traits[state];
    if (!own.isWet && !own.lacksJoints && !own.isDoor) return;
    std::string added;
    const auto add = [&](std::string_view prefix, std::string_view side) {
      added.append(prefix).append(side) += "=true,";
    };
    if (own.isWet && !traits[build.at(cell + ivec3(0, 1, 0))].isWet) add("bare_", "top");
    for (size_t side = 0; side < kSteps.size(); ++side) {
      const Build::State beside = build.at(cell + kSteps[side]);
      if (own.isWet && beside == 0) add("bare_", kSides[side]);
      if (own.lacksJoints && (traits[beside].isCube || traits[beside].isLink)) add("", kSides[side]);
    }
    if (own.isDoor) {
      const bool isUpper = build.states[state]["half"] == "upper";
      const Block& other = build.states[build.at(cell + ivec3(0, isUpper ? -1 : 1, 0))];
      added = isUpper ? fmt::format("facing={},open={}", other["facing"], other["open"])
                      : fmt::format("hinge={}", other["hinge"]);
    }
    if (added.empty()) return;
    const auto [entry, isNew] = derived.try_emplace({state, added});
    if (isNew) entry->second = build.add(build.states[state].with(added)), traits.push_back(own);
    build.set(cell, entry->second);
  });
}

}  // namespace aleph::voxel::minecraft
