#include "outdoors/households.h"

#include <fmt/format.h>

#include "aleph/babel.h"
#include "core/text.h"
#include "outdoors/shelter.h"
#include "runtime/translation.h"

namespace aleph::outdoors {
namespace {

using scenery::Kind;
using scenery::Piece;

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

void poseDoors(play::Step& step, std::map<land::Point, game::Rotation>& doors) {
  if (doors.empty()) return;
  for (const scene::Fixture& fixture : step.fixtures) {
    const auto door = runtime::isDoor(*fixture.thing) ? doors.find(fixture.thing->place) : doors.end();
    if (door != doors.end()) pose(step, fixture, runtime::axesOf(door->second));
  }
  std::erase_if(doors, [](const auto& door) { return door.second == game::Rotation{}; });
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
  std::map<Key, voxel::LightId> flames;
  const land::Point eye = land::Point::under(step.camera.eye);
  float firelight = 0;
  for (const scene::Fixture& fixture : step.fixtures) {
    const scenery::Thing& thing = *fixture.thing;
    const Key key{thing.place.x + std::lround(thing.height), thing.place.z};
    if (thing.specimen.kind == Kind::MillWheel) turn(step, fixture);
    if (offersBooks_ && isPiece(thing, Piece::BookShelf)) offer(step, fixture);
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
}

std::optional<std::string> Households::bookAt(const play::Step& step, vec2 point) const {
  constexpr double kReach = 14;  // Metres.
  const auto touch = step.queries.ray(step.camera.eye, step.camera.directionThrough(point), kReach, {.soft = true});
  if (!touch || !touch->entity || touch->entity != book_.shelf) return std::nullopt;
  return babel::search(lowerCase(book_.village), babel::Mode::Words).location.link();
}

}  // namespace aleph::outdoors
