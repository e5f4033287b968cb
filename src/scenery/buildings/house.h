#pragma once

#include "scenery/buildings/stuffs.h"

// A house's plan, and the trades that build it. Points in plan are X and Z.
namespace aleph::scenery {

inline constexpr float kFootingDepth = 40_cm;
inline constexpr float kFloorHeight = 16_cm;  ///< The top of the doorstep.
inline constexpr float kWallThickness = 40_cm;
inline constexpr float kStepDepth = 55_cm;
inline constexpr float kHearthHalfWidth = 80_cm;  ///< It is in the middle of the wall toward -X.
inline constexpr float kMantel = 1.3_m;
inline constexpr float kYardWidth = 75_cm;  ///< What stands against a wall reaches no further from it.

/// A box under a pitched roof: the main range, a cross wing, a dormer, a porch or a tower.
struct Wing {
  enum class Role { Range, Dormer, Porch, Tower };

  Role role = Role::Range;
  vec2 centre{};
  vec2 half{};
  int ridgeAxis = 0;
  float eave = 0;   ///< The height of the roof's surface over the side walls.
  float pitch = 1;  ///< Rise over run.
  float hip = 0;    ///< The share of the gable, from the top, that slopes too.
  float overhang = 0;
  float sag = 0;  ///< Of the ridge, at its middle.

  float ridge() const { return eave + pitch * half[1 - ridgeAxis]; }
  float distanceTo(vec2 point) const { return distanceToRectangle(point - centre, half); }
};

struct WindowStyle {
  vec2 size{};
  ivec2 panes{};
  float sill = 0;  ///< Above the floor.
  bool hasShutters = false;
  bool isPointed = false;
};

struct Storey {
  float height = 0;
  Masonry masonry = Masonry::Plaster;
  bool isFramed = false;
};

/// A straight flight of stairs along X, and the floor that it leads to.
struct Flight {
  Rect well;      ///< The hole that it needs in that floor.
  Range heights;  ///< Of the floors.
  float way;      ///< It climbs toward this sign of X.

  /// The free floor before its foot, or beyond its head.
  Rect landing(bool isAtHead) const;
};

enum class Purpose { Home, Inn, Mill, Church, Store };

struct HousePlan {
  Roofing roofing = Roofing::Tiles;
  std::vector<Wing> wings;      ///< The main range is first, and has the door.
  std::vector<Storey> storeys;  ///< The last goes on up into the gables.
  std::vector<float> eyebrows;  ///< Where along the front the thatch lifts over a window.
  std::vector<vec2> chimneys;
  Masonry chimneyMasonry = Masonry::Brick;
  WindowStyle window;  ///< Of no size, for a building without any.
  float bay = 0;       ///< From one window to the next, roughly.
  float doorX = 0;
  vec2 doorSize{1_m, 2_m};
  Purpose purpose = Purpose::Home;
  bool hasBalcony = false;
  std::optional<float> signX;  ///< Where along the front an inn's sign hangs.

  /// It has upper floors and a hearth, and flowers, a bench and firewood outside.
  bool isDwelling() const { return purpose <= Purpose::Mill; }
  vec3 hinge() const { return {doorX - doorSize.x / 2, kFloorHeight, wings.front().half.y - 20_cm}; }
  /// From the ground floor up.
  std::vector<Flight> flights() const;
  float roofThickness() const { return roofing == Roofing::Thatch ? 42_cm : 17_cm; }
  /// Of a wing's smooth roof, which goes on beyond its edges.
  float roofHeight(const Wing& wing, vec2 point) const;
  /// The highest roof of the other wings whose walls are around this point by `inset`, or else the footings' depth.
  float buriedTo(const Wing& wing, vec2 point, float inset) const;
  vec3 roofNormal(vec2 point) const;
};

/// One side of a wing, and where its openings are. Places on it are metres across, from its middle, and heights.
class Facade {
 public:
  struct Window {
    Rect opening;
    WindowStyle style;
  };

  Facade(const HousePlan& plan, const Wing& wing, vec3 out);

  vec2 inPlanAt(float across) const { return inPlan(plane.pointAt({across, 0})); }
  float topAt(float across) const { return plan_.roofHeight(wing_, inPlanAt(across)); }
  float bayEdge(int bay) const { return half * (2 * shareOf(bay, bays) - 1); }
  bool isFront() const { return plane.out.z > 0; }
  bool isGable() const { return inPlan(plane.out)[wing_.ridgeAxis] != 0; }
  /// Whether the area is on the wall, and clear of the roof, the door and the other wings.
  bool isFree(const Rect& area) const;

  Sheet::Plane plane;
  float half;
  int bays;
  std::vector<Window> windows;
  std::optional<Rect> door;

 private:
  void tryWindow(vec2 sill, const WindowStyle& style);
  void chooseOpenings();

  const HousePlan& plan_;
  const Wing& wing_;
};

inline constexpr WindowStyle kAtticWindow{.size = {76_cm, 72_cm}, .panes = {2, 2}};
inline constexpr float kEyebrowLift = 1.25_m;
inline constexpr float kRoofRelief = 15_cm;     ///< The most that a ridge stands above the smooth roof.
inline constexpr float kChimneyHeight = 1.3_m;  ///< Above the ridge, with its pots.

void addRoof(Canvas& canvas, const HousePlan& plan, const Wing& wing);
void addChimney(Canvas& canvas, const HousePlan& plan, vec2 place);
void addWalls(Canvas& canvas, Random& random, const HousePlan& plan, const Wing& wing, Season season);
/// Floors, stairs, ceilings, and the inner faces of the walls, with their openings.
void addIndoors(Canvas& canvas, const HousePlan& plan);
Interior furnishRooms(const HousePlan& plan, Random& random, bool hasBook);
void addBalcony(Canvas& canvas, Random random, const HousePlan& plan, Season season);
void addInnSign(Canvas& canvas, vec3 bracket);
void addPorchFrame(Canvas& canvas, const HousePlan& plan, const Wing& porch);

// Joinery. `masonry` is that of the wall around the opening.
void layWindow(Sheet& wall, const Rect& opening, const WindowStyle& style, Masonry masonry, int room);
/// Louvres where the bells hang, and a clock under them.
void layBelfry(Sheet& wall, float top);
void layDoorway(Sheet& wall, const Rect& opening, Masonry masonry);
/// It runs along +X from the foot of its hinges.
void addDoorLeaf(Canvas& canvas, const HousePlan& plan, vec3 hinge);

// What stands against a wall, or grows on it. Places are in the wall's plane.
void addWindowBox(Canvas& canvas, Random random, const Sheet::Plane& wall, const Rect& window, Season season);
/// It keeps off `openings`.
void addCreeper(Canvas& canvas, Random random, const Sheet::Plane& wall, const Rect& area,
                std::span<const Rect> openings, Season season);
void addWoodpile(Canvas& canvas, Random random, const Sheet::Plane& wall, float across);
void addBarrel(Canvas& canvas, const Sheet::Plane& wall, float across);
void addBench(Canvas& canvas, const Sheet::Plane& wall, float across);

}  // namespace aleph::scenery
