#pragma once

#include "land/grid.h"
#include "scenery/catalogue.h"
#include "scenery/drawing/maths.h"
#include "scenery/layout/survey.h"

namespace aleph::scenery {

/// A model, standing on the land.
struct Thing {
  Specimen specimen;
  int colourVariant = 0;  ///< For `paletteOf`. No two houses of a village share one; a plant has one of a few.
  land::Point place;
  float height = 0;      ///< Of its pivot.
  mat3 rotation{1};      ///< It may be mirrored. Low things lean with the slope.
  vec3 scale{1};         ///< Along its own axes. It multiplies the size of its voxels.
  float slope = 0;       ///< It is sheared to rise so much along its own X, as a fence does on a hill.
  bool hasBook = false;  ///< One building of each village does.

  /// From its own space to the world's.
  mat3 axes() const {
    return {(rotation[0] + vec3(0, slope, 0)) * scale.x, rotation[1] * scale.y, rotation[2] * scale.z};
  }
  /// A place on the map in its own X and Z, and back.
  vec2 toOwn(land::Point point) const { return inPlan(atHeight(point - place, 0) * rotation / scale); }
  land::Point fromOwn(vec2 own) const { return place + inPlan(axes() * atHeight(own, 0)); }
  WorldPosition positionOf(vec3 own = {}) const { return place.at(height) + dvec3(axes() * own); }
};

/// What shows of a thing when it is to come alive: most are themselves. A building is its indoors, its furniture, its
/// door, and last its shell.
std::vector<Thing> partsOf(const Thing& thing);
/// A building's door alone, without the work of furnishing it.
Thing movingPartOf(const Thing& thing);

/// Turns +Z toward `front`, as far as that goes with Y along `up`.
inline mat3 facing(vec2 front, vec3 up = {0, 1, 0}, bool mirrored = false) {
  const vec3 right = normalize(cross(up, vec3(front.x, 0, front.y)));
  return {mirrored ? -right : right, up, cross(right, up)};
}

/// A piece of hedge, wall or fence, stretched and sheared to join two points of the ground, as X and Z from `origin`.
inline Thing spanning(const Specimen& specimen, land::Point origin, const Survey& ground, vec2 from, vec2 to) {
  constexpr float kPieceLength = 4_m;
  const float start = ground.heightAt(from), end = ground.heightAt(to), run = distance(from, to);
  float hollow = 0;  // It sinks by this, so that no daylight shows under it.
  for (const float share : {0.25f, 0.5f, 0.75f})
    hollow = std::max(hollow, blend(start, end, share) - ground.footingAt(mix(from, to, share)));
  return {.specimen = specimen,
          .place = origin + (from + to) / 2.0f,
          .height = (start + end) / 2 - hollow,
          .rotation = facing(sideways((to - from) / run)),
          .scale = {run / kPieceLength, 1, 1},
          .slope = (end - start) / run};
}

}  // namespace aleph::scenery
