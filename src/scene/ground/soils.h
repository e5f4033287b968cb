#pragma once

#include "scenery/drawing/paints.h"
#include "scenery/layout/survey.h"

namespace aleph::scene {

/// What the ground is made of, as entries of `soilPalette`.
namespace soil {

inline constexpr scenery::Ramp kTurf{1, 5};  ///< From lush to dry.
inline constexpr scenery::Ramp kBlade = kTurf.then(5);
inline constexpr scenery::Ramp kMoss = kBlade.then(2);
inline constexpr scenery::Ramp kLitter = kMoss.then(3);  ///< Dead leaves.
inline constexpr scenery::Ramp kEarth = kLitter.then(3);
inline constexpr scenery::Ramp kGravel = kEarth.then(2);
inline constexpr scenery::Ramp kSand = kGravel.then(1);
inline constexpr scenery::Ramp kRock = kSand.then(3);
inline constexpr scenery::Ramp kPebble = kRock.then(1);
inline constexpr scenery::Ramp kSnow = kPebble.then(1);
inline constexpr scenery::Ramp kWater = kSnow.then(1);
inline constexpr scenery::Ramp kCobble = kWater.then(3);
inline constexpr scenery::Ramp kFlower = kCobble.then(3);
inline constexpr scenery::Ramp kGreenCorn = kFlower.then(3);
inline constexpr scenery::Ramp kRipeCorn = kGreenCorn.then(3);
inline constexpr scenery::Ramp kStraw = kRipeCorn.then(3);
inline constexpr scenery::Ramp kBlossom = kStraw.then(3);
inline constexpr scenery::Ramp kTilth = kBlossom.then(2);

}  // namespace soil

/// `farness` runs from 0, where blades stand on the turf and trees on the litter, to 1, where the ground alone must
/// look as both do together.
voxel::Palette soilPalette(scenery::Season season, float farness);

inline constexpr float kFinestWithoutBlades = 0.06f;  ///< Metres, of a voxel.

/// The ground at one sample of a survey.
struct Plot {
  scenery::Ramp soil;
  float shade = 0;    ///< In that ramp.
  float pebbles = 0;  ///< From 0 to 1, how thickly loose stones lie.
  float blades = 0;   ///< The share of the columns that bear grass or corn,
  float growth = 0;   ///< and how many metres the tallest reach.
  scenery::Ramp blade = soil::kBlade;
  voxel::MaterialIndex flower = 0;  ///< On some of the blades.
};

/// Noises, each from about -0.5 to 0.5.
struct Mottling {
  float tuft = 0;   ///< Alike over a hand's breadth,
  float patch = 0;  ///< over a metre or a few,
  float drift = 0;  ///< and over ten or so.
};

/// `chance`, from 0 to 1, picks among soils that mingle.
Plot plotAt(const scenery::Survey& survey, ivec2 sample, scenery::Season season, const Mottling& mottling,
            float chance);

/// How far what shows of the ground lies above where one walks: a standing crop is higher, and a rut lower.
float reliefOf(const scenery::LandUse& use, scenery::Season season, float voxelSize);

/// With fewer shades, which could not be told apart there.
Plot fromAfar(Plot plot);

}  // namespace aleph::scene
