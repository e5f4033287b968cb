#pragma once

#include "scenery/design.h"
#include "scenery/drawing/sheet.h"

// What things are built of: one palette's layout for them all, and the surfaces of masonry and wood.
namespace aleph::scenery {

inline constexpr Ramp kRubble{1, 6};
inline constexpr Ramp kMortar = kRubble.then(1);
inline constexpr Ramp kTimber = kMortar.then(4);  ///< Old oak.
inline constexpr Ramp kPlank = kTimber.then(5);   ///< Sawn, and bleached by the weather.
inline constexpr Ramp kIron = kPlank.then(1);
inline constexpr Ramp kBrick = kIron.then(7);
inline constexpr Ramp kPlaster = kBrick.then(6);
inline constexpr Ramp kAshlar = kPlaster.then(3);  ///< Dressed stone.
inline constexpr Ramp kPaint = kAshlar.then(3);    ///< Of doors and shutters.
inline constexpr Ramp kTrim = kPaint.then(2);      ///< Of window frames.
inline constexpr Ramp kRoofing = kTrim.then(10);
inline constexpr Ramp kRoofMoss = kRoofing.then(3);
inline constexpr Ramp kRidge = kRoofMoss.then(3);
inline constexpr Ramp kClay = kRidge.then(2);
inline constexpr Ramp kEndGrain = kClay.then(3);
inline constexpr Ramp kCreeper = kEndGrain.then(5);
inline constexpr Ramp kBlooms = kCreeper.then(3);
inline constexpr Ramp kWallMoss = kBlooms.then(2);
inline constexpr Ramp kSoot = kWallMoss.then(2);
inline constexpr Ramp kBoarding = kSoot.then(5);  ///< Tarred, or burnt brown by the sun.
inline constexpr Ramp kGilding = kBoarding.then(1);
inline constexpr Ramp kFlame = kGilding.then(2);

/// Each lights up by itself. A room's ramp is its panes, from the top one down, and then its curtain.
inline constexpr int kRooms = 5;
inline constexpr int kBlindRoom = kRooms - 1;  ///< For windows with no room behind them, which never turn clear.
constexpr Ramp roomRamp(int room) { return {kFlame.then(0).first + room * 4, 4}; }

enum class Roofing { Thatch, Tiles, Slates, Shingles };

Palette housePalette(const PaletteParameters& parameters, Roofing roofing);
/// For what has no roof to speak of.
inline Palette buildingPalette(const PaletteParameters& parameters) {
  return housePalette(parameters, Roofing::Shingles);
}

/// A point of a brick or a tile, in rows that break joint.
struct Unit {
  float chance;  ///< Its own, from 0 to 1.
  vec2 within;   ///< Shares of its size, from its lower left corner.
  bool onBed;    ///< In its lowest row of voxels,
  bool onSide;   ///< and in its first column. Neither is ever true if the voxels are too coarse to show joints.
};

/// Units are a whole number of voxels, so that they make no beats. Where that would be too few they are twice the size.
class Bond {
 public:
  Bond(float voxel, vec2 size);
  Bond(const Canvas& canvas, vec2 size) : Bond(canvas.voxel(), size) {}

  Unit at(vec2 point) const;

 private:
  float perMetre_;
  ivec2 size_;
  bool showsJoints_;
};

enum class Masonry { Rubble, Brick, Plaster, DryStone, Boarding };

inline constexpr vec2 kBrickWithJoint{24_cm, 8_cm};

/// At a point across a wall, and above the ground. `bond` is that of its bricks.
Relief masonryAt(Masonry masonry, const Bond& bond, vec2 point, float voxel);
/// The mean of it, from afar.
MaterialIndex colourOf(Masonry masonry);

void layMasonry(Sheet& sheet, const Rect& area, Masonry masonry, float rise = 0);
/// Moss climbs from the ground, as far as it is damp.
void growMoss(Sheet& sheet);
/// The four sides of a box. They blacken toward the top over `sooty` metres.
void addPier(Canvas& canvas, const Box& box, Masonry masonry, float sooty = 0);

/// The grain of wood, as a shade about 0.5. It runs along Y.
float grainAt(vec2 point);
/// A timber that is let into a wall, and stands a little proud of it.
void layTimber(Sheet& sheet, vec2 start, vec2 end, float width);
/// Upright boards, as of a door.
void layBoards(Sheet& sheet, const Rect& area, Ramp ramp, float rise);
void addBeam(Canvas& canvas, vec3 start, vec3 end, vec2 section, Ramp ramp);
/// A slab of dressed stone.
void addSlab(Canvas& canvas, const Box& box);

}  // namespace aleph::scenery
