#pragma once

#include "geometry/shapes.h"
#include "hex/plan.h"

// The Library's measures, in metres. A cell's origin is the centre of its floor. An apothem is the distance from the
// centre to a side of one of the hexagons that share it.
namespace aleph::library {

inline constexpr float kTan30 = std::numbers::inv_sqrt3_v<float>;
inline constexpr float kCos30 = std::numbers::sqrt3_v<float> / 2;

inline constexpr float kLevelHeight = 4.2f;
inline constexpr float kCellApothem = static_cast<float>(hex::kCellRadiusMetres) * kCos30;
inline constexpr float kWallApothem = 2.7f;

inline constexpr float kDoorRadius = 0.62f;
inline constexpr float kDoorSpring = 1.95f;  ///< Where the arch leaves the jambs.

inline constexpr float kShaftApothem = 1.0f;   ///< At its narrowest, where it passes a floor.
inline constexpr float kArcadeApothem = 1.2f;  ///< Of the columns and the railing around it.
inline constexpr float kRailHeight = 0.8f;
inline constexpr float kArcadeSpring = 2.48f;

inline constexpr float kLowestShelf = 0.46f;
inline constexpr float kShelfPitch = 0.44f;
inline constexpr float kShelfLength = 2.56f;
inline constexpr float kSpineApothem = kWallApothem + 0.035f;
inline constexpr vec3 kBookSize{0.08f, 0.375f, 0.24f};  ///< The most: across the spine, up, and into the shelf.

inline constexpr float kLiftApothem = 0.9f;
inline constexpr float kLiftPoleRadius = (kLiftApothem + 0.07f) / kCos30;  ///< From the centre to each pole.
inline constexpr float kGuardHeight = 0.95f;

/// A vestibule's corners are cut off this far from the middle of each wall, and so this far from its centre.
inline constexpr float kChamferStart = 1.08f;
inline constexpr float kChamferApothem = kWallApothem * kCos30 + kChamferStart / 2;
inline constexpr int kMirrorCorner = 0;
inline constexpr int kLecternCorner = 3;
inline constexpr float kMirrorCentreHeight = 1.55f;
inline constexpr float kLecternDistance = 2.42f;  ///< From the centre.

/// Each design's lamps hang toward this corner and the opposite one, crosswise to the doors of a room.
inline constexpr int kLampCorner = 2;
inline constexpr float kGlobeRadius = 0.15f;

enum class Design { Room, Vestibule };

/// The haze hides all that is further.
inline constexpr float kSightMetres = 110;

/// A hexagon on a level, counted from a nearby block's vestibule.
struct Cell {
  hex::Axial at;
  int64_t level = 0;

  auto operator<=>(const Cell&) const = default;

  Design design() const { return hex::isVestibule(at) ? Design::Vestibule : Design::Room; }
  Cell beside(int side) const { return {hex::neighbour(at, side), level}; }
  Cell operator+(Cell step) const { return {at + step.at, level + step.level}; }
  Cell above(int64_t levels) const { return {at, level + levels}; }

  /// Where its design stands, from the origin of another cell.
  geometry::Placement placementFrom(Cell origin) const {
    const vec2 centre(hex::centreOf(at - origin.at, hex::kCellRadiusMetres));
    return geometry::Placement::turned(radians(60.0f * static_cast<float>(hex::roomOf(at).value_or(0))),
                                       {centre.x, kLevelHeight * static_cast<float>(level - origin.level), centre.y});
  }
};

/// A cell whose design stands unturned.
inline Cell sampleOf(Design design) { return {design == Design::Room ? hex::kRoomOffsets[0] : hex::Axial{}}; }

/// Turns -z toward the middle of a side, or toward a corner. A side runs from its corner at -x to the next at +x.
inline geometry::Placement facingSide(int side) {
  return geometry::Placement::turned(radians(120 + 60 * static_cast<float>(side)));
}
inline geometry::Placement facingCorner(int corner) {
  return geometry::Placement::turned(radians(90 + 60 * static_cast<float>(corner)));
}
inline vec3 towardSide(int side) {
  constexpr std::array<vec2, hex::kSides> kNormals{
      {{kCos30, 0.5f}, {0, 1}, {-kCos30, 0.5f}, {-kCos30, -0.5f}, {0, -1}, {kCos30, -0.5f}}};
  return {kNormals[side].x, 0, kNormals[side].y};
}

/// The side that a point lies toward, seen from the centre.
inline int sideToward(vec3 point) {
  return static_cast<int>(floorMod(std::lround(std::floor(std::atan2(point.z, point.x) / radians(60))), hex::kSides));
}
/// Of the hexagon about the centre on which a point lies.
inline float apothemOf(vec3 point) { return glm::dot(point, towardSide(sideToward(point))); }

/// Both designs look the same after half a turn, so only the sides 0 to 2 are modelled and lit.
inline constexpr int kModelledSides = hex::kSides / 2;
inline geometry::Placement halfPlacement(int half) { return {.turn = {half == 0 ? 1 : -1, 0}}; }

/// The centre of a lamp's globe, in the design's frame.
inline vec3 lampOf(Design design, int half) {
  const vec3 globe = design == Design::Room ? vec3(0, 2.12f, -0.76f) : vec3(0, 2.2f, 0.62f - kChamferApothem);
  return (halfPlacement(half) * facingCorner(kLampCorner)).toOuter(globe);
}

}  // namespace aleph::library
