#include "worlds/valley/households.h"

#include <fmt/format.h>

#include "aleph/babel.h"
#include "core/text.h"
#include "worlds/valley/shelter.h"

namespace aleph::valley {
namespace {

using scenery::Kind;
using scenery::Piece;

constexpr float kDoorsReach = 14;  // Metres. Beyond it they shut, before their rooms are let go.

/// As the stock has it, and turned about its own axes.
void pose(play::Step& step, const scene::Fixture& fixture, const mat3& turn) {
  step.scene.move(fixture.entity, fixture.thing->positionOf(), fixture.thing->axes() / fixture.thing->scale.y * turn);
}

voxel::SceneLight lightOf(const scene::Fixture& fixture, float strength) {
  constexpr vec3 kFirelight{1, 0.42f, 0.14f}, kCandlelight{1, 0.56f, 0.25f};
  const voxel::PointLight fire{{}, 0.12f, kFirelight * (2.2f * strength), 14},
      candle{{}, 0.03f, kCandlelight * (1.4f * strength), 10};
  return {isPiece(*fixture.thing, Piece::Hearth) ? fire : candle, fixture.thing->positionOf(fixture.measures->flame)};
}

}  // namespace

void Households::swing(play::Step& step, const scene::Fixture& leaf, Door& door) {
  constexpr float kSeconds = 0.7f, kWidest = radians(98), kArmsLength = 1.2f;
  const float halfWidth = leaf.measures->door.x - leaf.measures->hinge.x;
  const vec3 offset = leaf.thing->positionOf({halfWidth, 1.3f, 0}) - step.camera.eye;
  const bool isAtIt = length(offset) < halfWidth + kArmsLength;
  // One who has shut it from close by has to walk right into it.
  if ((isAtIt && !door.wasAtIt) || length(offset) < halfWidth + 0.15f) door.opens = true;
  if (length(offset) > kDoorsReach) door.opens = false;
  door.wasAtIt = isAtIt;
  door.entity = leaf.entity;
  const float before =
      std::exchange(door.openness, saturate(door.openness + (door.opens ? step.delta : -step.delta) / kSeconds));
  if ((before == 0) != (door.openness == 0))
    step.output.cues.push_back({before == 0 ? sound::Event::DoorOpens : sound::Event::DoorShuts, {offset, 1.5f}});
  isSwinging_ = isSwinging_ || door.openness != (door.opens ? 1.0f : 0.0f);
  const float angle = kWidest * door.openness * (2 - door.openness);
  if (before + door.openness > 0) pose(step, leaf, voxel::turned(-angle));
}

/// Its foot goes with the stream.
void Households::turn(play::Step& step, const scene::Fixture& wheel) {
  constexpr double kSecondsATurn = 11;
  const scenery::Thing& thing = *wheel.thing;
  const auto [entry, isNew] = wheels_.try_emplace({thing.place.x, thing.place.z});
  const auto levelAt = [&](float along) { return layout_.land().at(thing.fromOwn({along, -1})).water; };
  if (isNew) entry->second = levelAt(-2) > levelAt(2) ? 1 : -1;
  const float angle = entry->second * scenery::kTurn * static_cast<float>(glm::fract(step.seconds / kSecondsATurn));
  pose(step, wheel, {{std::cos(angle), std::sin(angle), 0}, {-std::sin(angle), std::cos(angle), 0}, {0, 0, 1}});
}

void Households::offer(play::Step& step, const scene::Fixture& shelf) {
  constexpr float kNoticed = 2.6f;  // Metres.
  const std::string& village = layout_.parishAt(scenery::ParishCoord::under(shelf.thing->place))->site()->name;
  if (book_.village != village) book_ = {.village = village};
  book_.shelf = shelf.entity;
  const vec3 offset = shelf.thing->positionOf({0, 1.5f, 1}) - step.camera.eye;
  if (length(offset * vec3(1, 2, 1)) < kNoticed && step.delta > 0 && !std::exchange(book_.isPointedOut, true)) {
    step.output.notices.push_back(
        fmt::format("A book lies open on the shelf. Click or tap it to read of {}.", village));
  }
}

void Households::update(play::Step& step) {
  std::map<Key, Door> doors;
  std::map<Key, voxel::LightId> flames;
  isSwinging_ = false;
  const land::Point eye = land::Point::under(step.camera.eye);
  float firelight = 0;
  for (const scene::Fixture& fixture : step.fixtures) {
    const scenery::Thing& thing = *fixture.thing;
    const Key key{thing.place.x + std::lround(thing.height), thing.place.z};
    if (thing.specimen.kind == Kind::MillWheel) turn(step, fixture);
    if (isPiece(thing, Piece::BookShelf)) offer(step, fixture);
    if (thing.specimen.part == scenery::Part::Moving && isBuilding(thing.specimen.kind)) {
      const auto known = doors_.find(key);
      const bool isAjar = known != doors_.end() && known->second.openness > 0;
      if (isAjar || length(thing.place - eye) < kDoorsReach)
        swing(step, fixture, doors[key] = known != doors_.end() ? known->second : Door{});
    }
    // By day, lamps are worth their rays only to one who is in the house. Its furniture follows its rooms.
    if (thing.specimen.part == scenery::Part::Indoors)
      firelight = std::max(2 * step.darkness, 0.6f * smoothstep(3, 0, distanceToRooms(fixture, eye)));
    if (fixture.measures->flame.y > 0 && thing.specimen.kind == Kind::Furniture && firelight > 0) {
      const auto lit = flames_.extract(key);
      flames[key] = lit ? lit.mapped() : step.scene.addLight({});
      step.scene.setLight(flames[key], lightOf(fixture, firelight));
    }
  }
  for (const auto& [key, light] : std::exchange(flames_, std::move(flames))) step.scene.remove(light);
  doors_ = std::move(doors);
}

bool Households::click(play::Step& step, const play::Click& click) {
  const auto touch =
      step.queries.ray(step.camera.eye, step.camera.directionThrough(click.point), kDoorsReach, {.soft = true});
  if (!touch || !touch->entity) return false;
  if (touch->entity == book_.shelf) {
    step.output.journey = babel::search(lowerCase(book_.village), babel::Mode::Words).location.link();
    return true;
  }
  const auto door = std::ranges::find(doors_, touch->entity, [](const auto& entry) { return entry.second.entity; });
  if (door == doors_.end()) return false;
  if (!click.isSecond) door->second.opens = !door->second.opens;
  return true;
}

}  // namespace aleph::valley
