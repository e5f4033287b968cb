#pragma once

#include <optional>
#include <vector>

#include "scenery/layout/survey.h"
#include "scenery/layout/thing.h"

// Points of pads and paths are metres from the village's centre, along X and Z.
namespace aleph::scenery {

struct Footpath {
  std::vector<vec2> points;
  float halfWidth = 0;
};

/// A rectangle of level ground.
struct Pad {
  vec2 centre{};
  vec2 front{0, 1};  ///< A unit vector.
  vec2 half{};       ///< Of its sides, across and along `front`.
  float height = 0;

  /// From metres across and along its front.
  vec2 pointAt(vec2 own) const { return centre + vec2(front.y, -front.x) * own.x + front * own.y; }
  /// Negative inside.
  float distanceTo(vec2 point) const;
};

struct Village {
  static constexpr int kRadius = 80;      ///< Metres from the centre. Every pad and path is within it.
  static constexpr int kInfluence = 200;  ///< The same for the woods that it raises around its glade.
  static constexpr float kGreenRadius = 8;

  land::Point centre;  ///< Of the green, which is open ground: a place for the camera and the lamp.
  float height = 0;    ///< Of the ground there.
  float extent = 0;    ///< From the centre to the farthest house.
  vec2 toRiver{};      ///< A unit vector, toward the bridge.
  std::vector<Thing> houses;
  Thing bridge;
  std::vector<Footpath> paths;
  std::vector<Pad> pads;  ///< One for each house, then one for each end of the bridge.

  /// Levels the pads. A sample's value does not depend on the grid that it is part of, here and below.
  void level(const land::Grid& grid, land::Shape& shape) const;
  /// Clears the glade, raises the woods around it, and treads the paths.
  void clear(Survey& survey) const;
};

/// The map is cut into squares of this many metres. Each has at most one village, whose influence stays inside it.
inline constexpr int64_t kParishMetres = 1280;
inline constexpr int64_t kParishUnits = kParishMetres * land::kUnitsPerMetre;

/// The village of a square, counted from the origin, if it has a river with room beside it. Takes some milliseconds.
std::optional<Village> planVillage(const land::Land& land, int64_t parishX, int64_t parishZ, int variants);

}  // namespace aleph::scenery
