#pragma once

#include "aleph/step.h"
#include "api/conversions.h"
#include "play/queries.h"
#include "scene/things.h"

// Between a game's types and the engine's. What comes from a game is checked, and throws InputError.
namespace aleph::runtime {

using api::toEngine;
using api::toPublic;

[[noreturn]] void refusePosition(const game::Position& position);

/// For one that was checked.
inline WorldPosition unchecked(const game::Position& position) {
  const auto along = [&](size_t axis) {
    return Coordinate{position.metres[axis], std::min(position.fraction[axis], 1 - 0x1p-53)};
  };
  return {along(0), along(1), along(2)};
}

inline WorldPosition toEngine(const game::Position& position) {
  constexpr int64_t kHighest = 100'000;
  for (size_t axis = 0; axis < 3; ++axis) {
    const int64_t most = axis == 1 ? kHighest : kFarthestMetres;
    const bool isNear = position.metres[axis] >= -most && position.metres[axis] <= most;
    if (!(isNear && position.fraction[axis] >= 0 && position.fraction[axis] <= 1)) refusePosition(position);
  }
  return unchecked(position);
}

inline game::Position toPublic(const WorldPosition& position) {
  game::Position converted;
  converted.metres = {position.x.metres, position.y.metres, position.z.metres};
  converted.fraction = {position.x.fraction, position.y.fraction, position.z.fraction};
  return converted;
}

/// Finite, and no longer than `most`. `what` names it.
vec3 checked(Vector vector, float most, std::string_view what);
float checked(float number, float least, float most, std::string_view what);
/// Of length 1.
vec3 directionOf(Vector direction);
Look lookAlong(vec3 forward);

/// It need not have length 1.
inline mat3 axesOf(const game::Rotation& rotation, float scale = 1) {
  const auto [x, y, z] = rotation.axis;
  const float w = rotation.w, twice = 2 * scale / (x * x + y * y + z * z + w * w);
  return {{scale - twice * (y * y + z * z), twice * (x * y + z * w), twice * (x * z - y * w)},
          {twice * (x * y - z * w), scale - twice * (x * x + z * z), twice * (y * z + x * w)},
          {twice * (x * z + y * w), twice * (y * z - x * w), scale - twice * (x * x + y * y)}};
}
game::Rotation checked(const game::Rotation& rotation);

inline bool isDoor(const scenery::Thing& part) {
  return part.specimen.part == scenery::Part::Moving && isBuilding(part.specimen.kind);
}
game::Thing toPublic(const scenery::Thing& thing);
/// A part of a building is the building, but for its door and its furniture.
game::Thing toPublic(const scene::Identity& identity);

std::string_view nameOf(voxel::Stuff stuff);
/// `start` has gone `touch.distance` along `direction`. It has neither entity nor thing.
game::Touch toPublic(const play::Touch& touch, const WorldPosition& start, vec3 direction);
/// The name of the fill that is most like what a ray has met at a point.
std::string fillAt(const scene::GroundVolume& ground, const WorldPosition& point, const play::Touch& touch);

edit::Stroke toEngine(const game::Stroke& stroke, size_t files);

}  // namespace aleph::runtime
