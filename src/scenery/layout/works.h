#pragma once

#include <span>

#include "scenery/layout/survey.h"
#include "scenery/layout/thing.h"

namespace aleph::scenery {

/// A rectangle of ground.
struct Pad {
  vec2 centre{};
  vec2 front{0, 1};  ///< A unit vector.
  vec2 half{};       ///< Of its sides, across and along `front`.
  float height = 0;  ///< Where it is levelled.

  /// From metres across and along its front.
  vec2 pointAt(vec2 own) const { return centre + vec2(front.y, -front.x) * own.x + front * own.y; }
  /// Negative inside.
  float distanceTo(vec2 point) const {
    return distanceToRectangle({dot(point - centre, sideways(front)), dot(point - centre, front)}, half);
  }
  bool isApartFrom(const Pad& other, float gap) const;
};

enum class Paving : uint8_t { Footpath, Lane, Cobbles, Road };

/// A straight piece of a way.
struct Stretch {
  vec2 from, to;
  float halfWidth = 0;
  Paving paving = Paving::Footpath;

  /// From its edge.
  float distanceTo(vec2 point) const { return distanceToSegment(point, from, to) - halfWidth; }
};

/// What has been built: a village, or a parish's roads. Points are metres from `origin`, along X and Z. What it does to
/// a sample does not depend on the grid that the sample is part of.
struct Works {
  land::Point origin;
  std::vector<Stretch> ways;
  std::vector<Pad> pads;       ///< Levelled, under a building or at the end of a bridge.
  std::vector<Pad> obstacles;  ///< Not levelled. As over a pad, no bough hangs there.
  std::vector<Pad> plots;      ///< Tended: gardens and greens.
  std::vector<Stretch> yards;  ///< Paved or trodden, without ruts.
  std::vector<Thing> things;

  void addWay(std::span<const vec2> points, float halfWidth, Paving paving);
  void level(const land::Grid& grid, land::Shape& shape) const;
  /// Treads the ways, and keeps woods and crops off them and off the plots.
  void mark(Survey& survey) const;

  /// Takes in all but the things of other works, as far as they come within `reach` of a point.
  void absorb(const Works& other, vec2 point, float reach);
  /// Whether there is room for a stem and a crown of these radii.
  bool hasRoomFor(vec2 point, float foot, float spread) const;
};

/// A place in the middle of a river.
struct Crossing {
  vec2 middle;
  vec2 across;  ///< A unit vector.
};

/// Builds a bridge that suits the river, or lays stepping stones beside a ford. Returns how far from the middle the way
/// must run straight.
float addCrossing(Works& works, const Survey& ground, const Crossing& crossing, Vernacular vernacular, uint64_t seed,
                  Random& random);

}  // namespace aleph::scenery
