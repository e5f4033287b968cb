#include "scene/placing.h"

#include "scenery/drawing/maths.h"
#include "voxel/queries.h"

namespace aleph::scene {
namespace {

constexpr float kBodyRadius = 0.25f;
constexpr float kStepHeight = 0.55f;
constexpr float kBodyHeight = 1.8f;
constexpr float kObstacleReach = 60;

}  // namespace

bool Obstacles::block(vec3 feet) const {
  const auto touches = [&](vec3 trunk) {
    return distance(scenery::inPlan(trunk), scenery::inPlan(feet)) < trunk.y + kBodyRadius;
  };
  return std::ranges::any_of(trunks, touches) || overlaps(solids, {feet + vec3(-kBodyRadius, kStepHeight, -kBodyRadius),
                                                                   feet + vec3(kBodyRadius, kBodyHeight, kBodyRadius)});
}

std::optional<float> Obstacles::floorUnder(vec3 feet) const {
  // Two feet, so that one finds a plank where the other finds a gap.
  std::optional<float> floor;
  for (const float aside : {-0.03f, 0.03f}) {
    const vec3 knee = feet + vec3(aside, kStepHeight, aside / 2);
    if (const auto hit = voxel::castRay(solids, {knee, -scenery::kUp}, 4 * kStepHeight)) {
      floor = std::max(floor, std::optional(knee.y - hit->distance));
    }
  }
  return floor;
}

Placed place(const scenery::Layout& layout, scenery::Season season, ThingReach reach, Placing placing) {
  std::map<std::pair<size_t, int>, std::shared_ptr<const voxel::Palette>> palettes;
  std::vector<voxel::Instance> instances;
  std::vector<voxel::Instance> solids;
  Obstacles obstacles;
  for (const auto& list : placing.lists) {
    for (const scenery::Thing& thing : *list) {
      const float away = length(thing.place - placing.anchor);
      if (away > reach.of(thing)) continue;
      const vec2 offset = thing.place - placing.origin();
      const size_t index = layout.indexOf(thing.specimen);
      auto& palette = palettes[{index, thing.livery}];
      if (!palette)
        palette = std::make_shared<voxel::Palette>(paletteOf(thing.specimen, season, placing.glow, thing.livery));
      instances.push_back({placing.models[index], palette, scenery::atHeight(offset, thing.height), thing.rotation,
                           thing.scale / static_cast<float>(placing.voxelsPerMetre)});
      const float girth = away < kObstacleReach ? measure(thing.specimen).footprint.x * thing.scale : 0;
      if (girth == 0) continue;
      if (thing.specimen.kind <= scenery::Kind::Spruce) {
        obstacles.trunks.emplace_back(offset.x, girth, offset.y);
      } else {
        solids.push_back(instances.back());
      }
    }
  }
  obstacles.solids.sets[voxel::Scene::Static] = std::make_shared<voxel::InstanceSet>(solids);
  return {std::move(placing), std::make_shared<voxel::InstanceSet>(instances), std::move(obstacles)};
}

}  // namespace aleph::scene
