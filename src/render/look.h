#pragma once

#include <string>

#include "scene/ground/chunk_coord.h"

// The constants of the look that the shaders and the CPU's renderer share.
namespace aleph::render {

// The air.
inline constexpr float kCloudHeight = 4200;                      ///< Metres.
inline constexpr vec2 kWind{9, 4};                               ///< Metres a second.
inline constexpr float kWispDepth = 0.22f;                       ///< How much fine noise changes a cloud.
inline constexpr vec3 kHazePerMetre{3.3e-5f, 4.4e-5f, 6.6e-5f};  ///< At height 0, on a fine day.
inline constexpr float kHazeScaleHeight = 1700;
inline constexpr float kHazeLift = 0.1f;  ///< The sine of the lowest sky whose colour the near air takes.
inline constexpr float kClearAir = 10;    ///< Metres before the haze begins, so that a room has none.
inline constexpr float kHaloReach = 5;    ///< Metres.
inline constexpr float kMistReach = 30;   ///< Metres of air in which shafts of sunlight show.
inline constexpr float kLandEnds = scene::kHorizon;
inline constexpr float kSunRadius = 0.0095f;  ///< Radians: twice the real one, which would look hard on a screen.
inline constexpr float kKeyRadius = 0.2f;     ///< The same of a studio's key light, in a photograph.
inline constexpr float kBrightestStar = 0.4f;
inline constexpr vec2 kStarRarity{36,
                                  16};   ///< Powers of a chance that give a brightness: anywhere, and in the Milky Way.
inline constexpr float kStarCells = 70;  ///< Along the radius of the sky.
inline constexpr vec3 kGalacticPole{0.62f, 0.42f, -0.66f};
inline constexpr float kDropSpeed = 8;  ///< Metres a second.
inline constexpr float kFlakeSpeed = 1.1f;
inline constexpr float kLeastMotePixels = 1.6f;  ///< Of a mote's radius. A smaller one is drawn fainter.

// Surfaces.
inline constexpr vec3 kGroundAlbedo{0.13f, 0.13f, 0.08f};  ///< Of the ground that lights things from below.
inline constexpr vec3 kCutEarth{0.075f, 0.05f, 0.035f};    ///< Where a view without perspective cuts the land.
inline constexpr float kSunOnCut = 0.3f;
inline constexpr float kDielectricReflectance = 0.04f;
inline constexpr vec3 kThroughLeaf{1.15f, 1.2f, 0.45f};  ///< The tint of light that shines through.
inline constexpr vec3 kSnowAlbedo{0.66f, 0.68f, 0.72f};
inline constexpr vec3 kWaterDimming{1.9f, 0.9f, 1};  ///< The powers of its clearness that a metre lets through.
inline constexpr float kWayThroughWater = 2.3f;      ///< Times the depth: refracted down to the bed, and up again.
inline constexpr float kRippleMetres = 16;           ///< The period of the noise on water.
inline constexpr float kFlowSeconds = 1.4f;          ///< That ripples drift with the current before they are replaced.
inline constexpr float kFoamAlbedo = 0.6f;
inline constexpr float kRingsAMetre = 2.5f;  ///< Of rain on water.
inline constexpr float kRingFoam = 6;        ///< Whitens their crests, whose slope alone would not show under cloud.
inline constexpr float kGustSpeed = 0.3f;    ///< Of `kWind`, at which ripples cross grass.
inline constexpr float kLeafPliancy = 0.3f;  ///< As `Material::clearness` is for the ground.
inline constexpr float kWaterTrust = 0.85f;  ///< Ripples move by themselves; see `kColourFormat`.

// What pixels add to the light cache.
inline constexpr float kOcclusionAngle = 0.035f;  ///< Radians, of the occlusion that is read from the picture's depths.
inline constexpr float kProminence = 0.6f;        ///< How much of its ambient light a point gains or loses by that.
inline constexpr float kNearAmbient = 0.6f;  ///< What a short ray meets has this share of the pixel's ambient light.
inline constexpr float kBrightestBounce = 0.22f;  ///< Exposed. More would sparkle, and is left to the cache.

// The camera. Exposed light x shows as x (a x + b) / (x (x + c) + d), which has a film's toe and shoulder.
inline constexpr vec4 kToneCurve{1.08f, 0.1f, 0.5f, 0.087f};
inline constexpr float kWhitest = 4.5f;     ///< Exposed light is scaled down to this, so that a lamp keeps its hue.
inline constexpr float kCrosstalk = 0.04f;  ///< Each channel's share of the others.
inline constexpr vec3 kNightVision{0.72f, 0.92f, 1.3f};  ///< What dim colours tend to at night, as to an eye's rods.
inline constexpr float kBloomThreshold = 1.3f;           ///< Of exposed light.
inline constexpr float kMostBloom = 3.5f;                ///< Times the threshold.
inline constexpr float kBloomShare = 0.16f;              ///< Of the light above it.
inline constexpr int kBloomRadius = 6;                   ///< Cells.
inline constexpr float kHistoryMetres = 16;  ///< The unit of the last picture's depths, so that 16 bits hold 1,000 km.

/// They add up to 1.
constexpr float bloomWeightAt(int cells) { return 0.3215f / square(1 + square(cells) / 4); }

inline float luminanceOf(vec3 colour) { return glm::dot(colour, vec3(0.2126f, 0.7152f, 0.0722f)); }

/// All of them, in WGSL.
std::string lookDeclarations();

}  // namespace aleph::render
