#pragma once

#include "play/behaviour.h"
#include "render/conditions.h"

namespace aleph::valley {

/// The rooms of the building that is nearest to the eye, from the scene's origin.
inline render::Shelter shelterAt(const play::Step& step) {
  render::Shelter nearest;
  float least = INFINITY;
  for (const auto& [thing, measures, entity] : step.fixtures) {
    if (thing->specimen.part != scenery::Part::Indoors) continue;
    const vec2 middle = (measures->roomsFrom + measures->roomsTo) / 2.0f, half = measures->roomsTo - middle;
    const float away = scenery::distanceToRectangle(thing->toOwn(land::Point::under(step.camera.eye)) - middle, half);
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

}  // namespace aleph::valley
