#pragma once

#include "play/step.h"
#include "render/conditions.h"

namespace aleph::outdoors {

inline bool isPiece(const scenery::Thing& thing, scenery::Piece piece) {
  return thing.specimen.kind == scenery::Kind::Furniture && thing.specimen.variant == static_cast<int>(piece);
}

/// Negative among a building's rooms.
inline float distanceToRooms(const scene::Fixture& building, land::Point point) {
  const vec2 middle = (building.measures->roomsFrom + building.measures->roomsTo) / 2.0f;
  return scenery::distanceToRectangle(building.thing->toOwn(point) - middle, building.measures->roomsTo - middle);
}

/// The rooms of the building that is nearest to the eye, from the scene's origin.
inline render::Shelter shelterAt(const play::Step& step) {
  render::Shelter nearest;
  float least = INFINITY;
  for (const scene::Fixture& fixture : step.fixtures) {
    const auto& [thing, measures, entity] = fixture;
    if (thing->specimen.part != scenery::Part::Indoors) continue;
    const vec2 middle = (measures->roomsFrom + measures->roomsTo) / 2.0f, half = measures->roomsTo - middle;
    const float away = distanceToRooms(fixture, land::Point::under(step.camera.eye));
    if (away >= std::exchange(least, std::min(least, away))) continue;
    nearest = {thing->positionOf(scenery::atHeight(middle, measures->height)) - step.scene.origin(),
               scenery::inPlan(thing->rotation[0]), half * scenery::inPlan(thing->scale)};
  }
  return nearest;
}

/// Whether the eye is among those rooms, and has a ceiling over it.
inline bool isIndoors(const play::Step& step, const render::Shelter& shelter) {
  constexpr double kHighestCeiling = 10;
  return shelter.holds(step.camera.eye - step.scene.origin()) &&
         step.queries.ray(step.camera.eye, scenery::kUp, kHighestCeiling, {.ground = false});
}

/// The box around a point that a made roof or a cave covers, if one does.
inline std::optional<render::Shelter> madeShelterAt(const play::Step& step, const WorldPosition& point) {
  constexpr float kHighestRoof = 30, kWidest = 24;  // Metres.
  const edit::Strokes& strokes = step.queries.ground().strokes();
  const auto roofOver = [&](vec2 offset) {
    return step.queries.ray(point + dvec3(scenery::atHeight(offset, 0)), scenery::kUp, kHighestRoof,
                            {.entities = false});
  };
  const edit::Bounds above = edit::Bounds::of({{}, {0, kHighestRoof, 0}}, point);
  const bool mayHaveRoof =
      step.queries.ground().layout().sculpture() != nullptr || strokes.touch(above, edit::kShaping);
  const std::optional<play::Touch> roof = mayHaveRoof ? roofOver({}) : std::nullopt;
  if (!roof) return std::nullopt;
  geometry::Box covered{{}, {}};
  for (const vec3 way : scenery::kSides) {
    for (vec3 reach = way / 2.0f; length(reach) < kWidest && roofOver(scenery::inPlan(reach)); reach *= 1.7f)
      covered.add(reach * 1.3f);
  }
  return render::Shelter{
      vec3(point - step.scene.origin()) + covered.centre() + scenery::kUp * (static_cast<float>(roof->distance) + 1),
      {1, 0},
      scenery::inPlan(covered.size()) / 2.0f + 0.3f};
}

/// The same for one who looks in from outside.
inline std::optional<render::Shelter> madeShelterInSight(const play::Step& step) {
  constexpr float kFarthestDrop = 24;  // Metres.
  const WorldPosition& eye = step.camera.eye;
  if (!step.queries.ground().strokes().touch(edit::Bounds::around(eye, vec3(kFarthestDrop)), edit::kShaping))
    return std::nullopt;
  const vec3 ahead = step.camera.directionThrough(vec2(0.5f));
  const std::optional<play::Touch> wall = step.queries.ray(eye, ahead, kFarthestDrop, {.entities = false});
  for (const double share : {0.5, 0.9, 0.2}) {
    if (auto shelter = madeShelterAt(step, eye + dvec3(ahead) * (share * (wall ? wall->distance : kFarthestDrop))))
      return shelter;
  }
  return std::nullopt;
}

}  // namespace aleph::outdoors
