#include "runtime/land_scenery.h"

#include "edit/placings.h"
#include "runtime/translation.h"
#include "scenery/layout/haunts.h"

namespace aleph::runtime {
namespace {

using scenery::Region;
using scenery::Thing;

constexpr float kFarthestDoor = 24;  // Metres, from the middle of a building.

land::Point under(const game::Position& position) { return land::Point::under(toEngine(position)); }

std::optional<Thing> doorOf(const Thing& thing) {
  return isBuilding(thing.specimen.kind) ? std::optional(movingPartOf(thing)) : std::nullopt;
}

}  // namespace

std::vector<LandSample> LandScenery::sample(const game::Position& corner, float spacing, int count) const {
  constexpr int kMostCount = 1025;
  if (count < 1 || count > kMostCount) refuse("cannot sample {} rows; use 1 to {}", count, kMostCount);
  checked(spacing, 0.01f, 64, "the samples' spacing");
  const scenery::Survey survey = layout_.survey(scenery::exactGrid(under(corner), spacing, 0, count - 1));
  std::vector<LandSample> samples;
  for (int z = 0; z < count; ++z) {
    for (int x = 0; x < count; ++x) {
      const float height = survey.shape.height.at(x, z), depth = std::max(survey.shape.water.at(x, z) - height, 0.0f);
      const bool isPath = survey.useAt(x, z).wear > 0.5f && depth == 0;
      samples.push_back(
          {height, depth,
           isPath ? Ground::Gravel : static_cast<Ground>(groundTypeAt(survey.shape, survey.cover, x, z))});
    }
  }
  return samples;
}

std::vector<Thing> LandScenery::standingNear(land::Point centre, float radius, bool areBuilt) const {
  std::vector<Thing> found = areBuilt ? layout_.builtNear(centre, radius) : std::vector<Thing>();
  const Region first = Region::under(centre + vec2(-radius)), last = Region::under(centre + vec2(radius));
  for (Region region = first; region.z <= last.z && !areBuilt; ++region.z) {
    for (region.x = first.x; region.x <= last.x; ++region.x) {
      for (const auto storey : {scenery::Storey::Tall, scenery::Storey::Low})
        std::ranges::copy(layout_.thingsIn(region, storey), std::back_inserter(found));
    }
  }
  std::erase_if(found, [&](const Thing& thing) { return isRemoved(strokes_, thing.positionOf()); });
  for (const auto& [thing, since] : stampedOn(strokes_, centre + vec2(-radius), 2 * radius, layout_.land().seed())) {
    if (!isRemoved(strokes_, thing.positionOf(), since)) found.push_back(thing);
  }
  std::erase_if(found, [&](const Thing& thing) { return length(thing.place - centre) > radius; });
  return found;
}

std::vector<game::Thing> LandScenery::things(const game::Position& centre, float radius, std::string_view kind) const {
  checked(radius, 0, kMostRadius, "a radius");
  const bool areDoors = kind == "door";
  if (!areDoors && !kind.empty()) measure({std::string(kind)});
  std::vector<game::Thing> found;
  for (const Thing& thing : standingNear(under(centre), radius + (areDoors ? kFarthestDoor : 0), areDoors)) {
    if (!areDoors && (kind.empty() || kind == nameOf(thing.specimen.kind))) found.push_back(toPublic(thing));
    const std::optional<Thing> door = areDoors ? doorOf(thing) : std::nullopt;
    if (door && length(door->place - under(centre)) <= radius) found.push_back(toPublic(*door));
  }
  return found;
}

game::Thing LandScenery::measure(const game::Generated& model) const {
  const Design design(model);
  if (design.isCreature()) refuse("{} is an animal, and stands nowhere", model.generator);
  return toPublic(Thing{designs_->specimenOf(design)});
}

std::vector<game::Haunt> LandScenery::haunts(const game::Position& position) const {
  std::vector<game::Haunt> found;
  if (!layout_.isSettled()) return found;
  for (const scenery::Haunt& haunt : hauntsIn(layout_, Region::under(under(position)))) {
    const auto axis = [&](vec2 own) { return toPublic(scenery::atHeight(haunt.offsetOf(own), 0)); };
    found.push_back({kCreatures[static_cast<size_t>(haunt.species)], haunt.animals,
                     toPublic(haunt.centre.at(haunt.height)), axis({1, 0}), axis({0, 1})});
  }
  return found;
}

std::optional<game::Position> LandScenery::villageAt(const game::Position& position) const {
  const auto parish = layout_.isSettled() ? layout_.parishAt(scenery::ParishCoord::under(under(position))) : nullptr;
  if (!parish || parish->site() == nullptr) return std::nullopt;
  return toPublic(parish->site()->centre.at(layout_.spotAt(parish->site()->centre).height));
}

std::vector<WorldPosition> LandScenery::pivotsWith(const WorldPosition& pivot) const {
  constexpr float kSignsReach = 1.6f, kSame = 0.005f;  // Metres.
  const land::Point place = land::Point::under(pivot);
  std::vector<WorldPosition> sign;
  for (const Thing& thing : standingNear(place, kFarthestDoor, true)) {
    const std::optional<Thing> door = doorOf(thing);
    if (door && length(door->positionOf() - pivot) < kSame) return {thing.positionOf()};
    const scenery::Kind kind = thing.specimen.kind;
    if (kind >= scenery::Kind::Signpost && kind <= scenery::Kind::Letter && length(thing.place - place) < kSignsReach)
      sign.push_back(thing.positionOf());
  }
  const bool isOfASign =
      std::ranges::any_of(sign, [&](const WorldPosition& any) { return length(any - pivot) < kSame; });
  return isOfASign ? sign : std::vector{pivot};
}

}  // namespace aleph::runtime
