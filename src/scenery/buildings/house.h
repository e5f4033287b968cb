#pragma once

#include "scenery/buildings/stuffs.h"

// A house's plan, and the trades that build it. Points in plan are X and Z.
namespace aleph::scenery {

inline constexpr float kFootingDepth = 40_cm;
inline constexpr float kFloorHeight = 16_cm;  ///< The top of the doorstep.
inline constexpr float kStepDepth = 55_cm;
inline constexpr float kYardWidth = 75_cm;  ///< What stands against a wall reaches no further from it.

/// A box under a pitched roof: the main range, a cross wing, a dormer or a porch.
struct Wing {
  enum class Role { Range, Dormer, Porch };

  Role role = Role::Range;
  vec2 centre{};
  vec2 half{};
  int ridgeAxis = 0;
  float eave = 0;   ///< The height of the roof's surface over the side walls.
  float pitch = 1;  ///< Rise over run.
  float hip = 0;    ///< The share of the gable, from the top, that slopes too.
  float overhang = 0;

  float ridge() const { return eave + pitch * half[1 - ridgeAxis]; }
  float distanceTo(vec2 point) const { return distanceToRectangle(point - centre, half); }
};

struct WindowStyle {
  vec2 size{};
  ivec2 panes{};
  float sill = 0;  ///< Above the floor.
  bool hasShutters = false;
};

struct Storey {
  float height = 0;
  Masonry masonry = Masonry::Plaster;
  bool isFramed = false;
};

struct HousePlan {
  Roofing roofing = Roofing::Tiles;
  std::vector<Wing> wings;      ///< The main range is first. Its ridge runs along X.
  std::vector<Storey> storeys;  ///< The last goes on up into the gables.
  std::vector<float> eyebrows;  ///< Where along the front the thatch lifts over a window.
  std::vector<vec2> chimneys;
  Masonry chimneyMasonry = Masonry::Brick;
  WindowStyle window;
  float bay = 0;  ///< From one window to the next, roughly.
  float doorX = 0;

  float roofThickness() const { return roofing == Roofing::Thatch ? 42_cm : 17_cm; }
  /// Of a wing's smooth roof, which goes on beyond its edges.
  float roofHeight(const Wing& wing, vec2 point) const;
  /// The highest roof of the other wings whose walls are around this point by `inset`, or else the footings' depth.
  float buriedTo(const Wing& wing, vec2 point, float inset) const;
  vec3 roofNormal(vec2 point) const;
};

inline constexpr float kEyebrowLift = 1.25_m;
inline constexpr float kRoofRelief = 15_cm;     ///< The most that a ridge stands above the smooth roof.
inline constexpr float kChimneyHeight = 1.3_m;  ///< Above the ridge, with its pots.

void addRoof(Canvas& canvas, const HousePlan& plan, const Wing& wing);
void addChimney(Canvas& canvas, const HousePlan& plan, vec2 place);
void addWalls(Canvas& canvas, Random& random, const HousePlan& plan, const Wing& wing, Season season);
void addPorchFrame(Canvas& canvas, const HousePlan& plan, const Wing& porch);

// Joinery. `masonry` is that of the wall around the opening.
void layWindow(Sheet& wall, const Rect& opening, const WindowStyle& style, Masonry masonry, int room);
void layDoor(Sheet& wall, const Rect& opening, Masonry masonry);

// What stands against a wall, or grows on it. Places are in the wall's plane.
void addWindowBox(Canvas& canvas, Random random, const Sheet::Plane& wall, const Rect& window, Season season);
/// It keeps off `openings`.
void addCreeper(Canvas& canvas, Random random, const Sheet::Plane& wall, const Rect& area,
                std::span<const Rect> openings, Season season);
void addWoodpile(Canvas& canvas, Random random, const Sheet::Plane& wall, float across);
void addBarrel(Canvas& canvas, const Sheet::Plane& wall, float across);
void addBench(Canvas& canvas, const Sheet::Plane& wall, float across);

}  // namespace aleph::scenery
