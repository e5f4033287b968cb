#include "scene/ground/soils.h"

#include "scene/ground_colours.h"
#include "scenery/drawing/maths.h"

namespace aleph::scene {
namespace {

using scenery::Season;

/// From linear light. The square root and a line stand in for sRGB's power, which differs between C libraries.
uint32_t encoded(vec3 light) {
  const vec3 root = sqrt(light);
  const ivec3 bytes((0.8345f * root + 0.2988f * sqrt(root) - 0.0567f * light - 0.0773f) * 255.0f + 0.5f);
  return bytes.r << 16 | bytes.g << 8 | bytes.b;
}

scenery::Colours between(vec3 first, vec3 last) {
  return {encoded(first), encoded(mix(first, last, 0.4f)), encoded(last)};
}

GroundColours groundColoursIn(Season season) {
  switch (season) {
    case Season::Spring:
      return {.lushGrass = {0.06f, 0.135f, 0.016f},
              .dryGrass = {0.14f, 0.18f, 0.035f},
              .woodShade = {0.028f, 0.058f, 0.014f}};
    case Season::Summer:
      return {};
    case Season::Autumn:
      return {.lushGrass = {0.085f, 0.1f, 0.02f},
              .dryGrass = {0.2f, 0.15f, 0.045f},
              .woodShade = {0.065f, 0.042f, 0.012f},
              .forestFloor = {0.13f, 0.06f, 0.016f}};
    case Season::Winter:
      return {.lushGrass = {0.085f, 0.095f, 0.045f},
              .dryGrass = {0.2f, 0.175f, 0.1f},
              .woodShade = {0.03f, 0.034f, 0.022f},
              .forestFloor = {0.075f, 0.055f, 0.032f}};
  }
  return {};
}

/// How a sown field looks.
struct Stand {
  scenery::Ramp ramp;
  float height = 0;
  bool isInRows = false;
};

constexpr Stand kPloughed{soil::kTilth, 0.12f, true}, kStubble{soil::kStraw, 0.1f},
    kShoots{soil::kGreenCorn, 0.22f, true};

const Stand& standOf(scenery::Crop crop, Season season) {
  // From hay to roots, and from spring to winter.
  static constexpr Stand kStands[][4] = {
      {{soil::kGreenCorn, 0.3f}, kStubble, {soil::kGreenCorn, 0.12f}, {soil::kTurf, 0.06f}},
      {kShoots, {soil::kRipeCorn, 0.85f}, kStubble, kPloughed},
      {{soil::kGreenCorn, 0.35f}, {soil::kStraw, 0.7f}, kPloughed, {soil::kGreenCorn, 0.1f, true}},
      {{soil::kBlossom, 0.7f}, {soil::kBlossom, 0.9f}, kStubble, kStubble},
      {kPloughed, {soil::kGreenCorn, 0.36f, true}, {soil::kGreenCorn, 0.42f, true}, kPloughed}};
  return kStands[static_cast<int>(crop) - static_cast<int>(scenery::Crop::Hay)][static_cast<int>(season)];
}

constexpr float kEarShare = 0.35f;  // Of a crop's height, which is single stalks where voxels allow.

/// From 0 in a furrow to 1 on a ridge.
float ridgeAt(float row) {
  constexpr float kRowsApart = 0.9f;
  return scenery::arch(scenery::fraction(row / kRowsApart));
}

/// From 1 where a cart's wheels run to 0.
float rutAt(const scenery::LandUse& use) {
  return smoothstep(0.3f, 0.08f, std::abs(use.fromCrown - 0.72f)) * (1 - use.cobbles);
}

Plot fieldAt(const scenery::LandUse& use, Season season, const Mottling& mottling, float spacing) {
  constexpr float kSwathe = 7;  // Metres.
  const Stand& stand = standOf(use.crop, season);
  const bool showsRows = stand.isInRows && spacing < 0.7f;
  const float shade =
      0.15f + 0.6f * use.tone + mottling.patch / 3 + 0.2f * scenery::arch(scenery::fraction(use.row / kSwathe)) - 0.1f;
  if (stand.ramp.first == soil::kTilth.first) return {soil::kTilth, showsRows ? ridgeAt(use.row) : shade, 0.05f};
  if (showsRows && ridgeAt(use.row) < 0.55f) return {soil::kTilth, 0.7f};
  return {stand.ramp, shade, 0, 0.3f, kEarShare * stand.height + 0.06f, stand.ramp};
}

Plot wayAt(const scenery::LandUse& use, const Mottling& mottling, float threshold) {
  if (use.cobbles > threshold) return {soil::kCobble, 0.5f + mottling.patch / 2};
  if (rutAt(use) * (mottling.patch + mottling.drift / 2) > 0.3f) return {soil::kWater};
  return {soil::kEarth, 0.62f * use.wear - 0.3f * rutAt(use) + 0.5f * mottling.patch, 0.25f * (1 - rutAt(use))};
}

Plot grassAt(const scenery::LandUse& use, float dryness, Season season, const Mottling& mottling) {
  constexpr float kTallest = 0.13f;
  const float cropped = std::max({use.tended, use.wear, use.growing() == scenery::Crop::None ? 0 : 0.6f});
  const float rankness = saturate(0.55f - mottling.patch - mottling.drift) * (1 - 0.85f * cropped);
  const float tuft = smoothstep(-0.05f, 0.35f, mottling.tuft);
  const float ownTone = use.growing() == scenery::Crop::None ? 0 : 0.6f * use.tone - 0.15f;
  Plot plot{soil::kTurf,
            1.3f * square(dryness) + 0.3f + 0.6f * mottling.patch + 0.7f * mottling.drift + 0.3f * use.wear + ownTone -
                (0.25f + 0.8f * rankness) * mottling.tuft,
            0.004f, 0.03f + 0.16f * tuft * rankness, 0.05f + kTallest * rankness * (0.3f + 0.7f * tuft)};
  if (season <= Season::Summer && cropped < 0.7f &&
      std::abs(mottling.drift) > 0.17f + 0.2f * cropped + mottling.patch / 4) {
    plot.flower = soil::kFlower.at(mottling.drift > 0 ? 0 : dryness < 0.3f ? 0.5f : 1);
  }
  return plot;
}

}  // namespace

voxel::Palette soilPalette(Season season, float farness) {
  constexpr voxel::Material kSoft{.grain = 30, .smoothness = 235};
  constexpr voxel::Material kGritty{.grain = 56, .smoothness = 215};
  constexpr voxel::Material kBladeFinish{
      .clearness = 70, .substance = voxel::Substance::Foliage, .grain = 12, .smoothness = 215};
  constexpr voxel::Material kSward{.clearness = 110, .grain = 30, .smoothness = 235};
  constexpr voxel::Material kCorn{.clearness = 230, .grain = 40, .smoothness = 200};
  constexpr voxel::Material kWaterFinish{
      .roughness = 12, .clearness = 95, .substance = voxel::Substance::Water, .smoothness = 255};
  constexpr vec3 kEarth{0.2f, 0.135f, 0.078f};
  constexpr vec3 kDeadLeaves{0.1f, 0.058f, 0.026f};
  const GroundColours colours = groundColoursIn(season);
  const vec3 litter = mix(mix(kDeadLeaves, colours.forestFloor, 0.3f), colours.woodShade, farness);
  const vec3 moss = mix(colours.lushGrass * vec3(0.8f, 0.85f, 0.6f), colours.woodShade, farness);
  voxel::Palette palette;
  paint(palette, soil::kTurf, between(colours.lushGrass * 0.82f, colours.dryGrass), kSward);
  paint(palette, soil::kBlade, between(colours.lushGrass * 1.1f, colours.dryGrass), kBladeFinish);
  paint(palette, soil::kMoss, between(moss * 0.8f, moss * 1.25f), kSoft);
  paint(palette, soil::kLitter, between(litter * 0.55f, litter * 1.7f), kSoft);
  paint(palette, soil::kCobble, {0x585248, 0x756e60, 0x8e8674}, {.grain = 22, .smoothness = 170});
  paint(palette, soil::kFlower, {0xe0dcc8, 0xe0b820, 0x9068b8}, kBladeFinish);
  paint(palette, soil::kGreenCorn, {0x405c2c, 0x506c32, 0x68803c}, kCorn);
  paint(palette, soil::kRipeCorn, {0x887440, 0x9c8648, 0xb09a5c}, kCorn);
  paint(palette, soil::kStraw, {0x7c6c3c, 0x908048, 0xa49458}, kCorn);
  paint(palette, soil::kBlossom, {0x788430, 0x9c9a2c, 0xb4ac30}, kCorn);
  paint(palette, soil::kTilth, {0x503e2c, 0, 0x68523a}, kGritty);
  paint(palette, soil::kEarth, between(kEarth * 0.68f, kEarth * 1.25f), {.grain = 30, .smoothness = 235});
  paint(palette, soil::kGravel, between(colours.gravel * vec3(0.55f, 0.55f, 0.45f), colours.gravel), kGritty);
  paint(palette, soil::kSand, between(colours.sand, colours.sand), {.grain = 20, .smoothness = 245});
  paint(palette, soil::kRock, between(colours.darkRock, colours.paleRock), {.grain = 36, .smoothness = 150});
  paint(palette, soil::kPebble, between(colours.gravel * 1.5f, colours.gravel * 1.5f), {.grain = 60, .smoothness = 60});
  paint(palette, soil::kSnow, between(colours.snow, colours.snow), {.grain = 6, .smoothness = 250});
  paint(palette, soil::kWater, between(colours.deepWater * 1.6f, colours.deepWater * 1.6f), kWaterFinish);
  using voxel::Stuff;
  scenery::setStuff(
      palette, Stuff::Turf,
      {soil::kTurf, soil::kMoss, soil::kLitter, soil::kGreenCorn, soil::kRipeCorn, soil::kStraw, soil::kBlossom});
  scenery::setStuff(palette, Stuff::Leaves, {soil::kBlade, soil::kFlower});
  scenery::setStuff(palette, Stuff::Soil, {soil::kEarth, soil::kTilth});
  scenery::setStuff(palette, Stuff::Gravel, {soil::kGravel, soil::kPebble, soil::kCobble});
  scenery::setStuff(palette, Stuff::Sand, {soil::kSand});
  scenery::setStuff(palette, Stuff::Rock, {soil::kRock});
  scenery::setStuff(palette, Stuff::Snow, {soil::kSnow});
  scenery::setStuff(palette, Stuff::Water, {soil::kWater});
  return palette;
}

Plot plotAt(const scenery::Survey& survey, ivec2 sample, Season season, const Mottling& mottling, float chance) {
  const auto here = [&](const land::Field& field) { return field.at(sample.x, sample.y); };
  const land::Cover& cover = survey.cover;
  const scenery::LandUse& use = survey.useAt(sample.x, sample.y);
  const float threshold = 0.5f + mottling.patch * 0.5f + (chance - 0.5f) * 0.45f;
  const float depth = here(survey.shape.water) - here(survey.shape.height), spacing = survey.grid.spacing();
  const bool isStill = here(survey.shape.halfWidth) > 10 || here(survey.shape.shore) > 10;
  const Plot shore = isStill ? Plot{soil::kSand} : Plot{soil::kGravel, 0.45f + mottling.patch - depth, 1};
  if (here(cover.snow) > threshold) return {soil::kSnow};
  if (depth > 0) return shore;
  // Grass grows between the ruts.
  const bool isCrown = use.fromCrown < 0.2f + 0.4f * mottling.patch && use.cobbles == 0 && spacing < 0.7f;
  if (use.wear > threshold && !isCrown) return wayAt(use, mottling, threshold);
  if (here(cover.rock) > threshold) return {soil::kRock, here(cover.dryness) + mottling.patch, 0.3f};
  if (here(cover.sand) > threshold) return shore;
  // Where hedges are too small to be drawn, a dark line stands for them.
  if (use.crop != scenery::Crop::None && spacing > 6 && use.inset > 0 && use.inset < 0.4f * spacing)
    return {soil::kMoss};
  if (isSown(use.growing())) return fieldAt(use, season, mottling, spacing);
  if (here(cover.forest) > threshold + 0.15f) {
    const float damp = mottling.patch + mottling.drift / 2 + mottling.tuft / 4;
    return damp < -0.1f ? Plot{soil::kMoss, 0.5f + mottling.tuft, 0, damp < -0.25f ? 0.06f : 0, 0.2f}
                        : Plot{soil::kLitter, 0.5f + mottling.patch / 2, 0.02f};
  }
  return grassAt(use, here(cover.dryness), season, mottling);
}

float reliefOf(const scenery::LandUse& use, Season season, float voxelSize) {
  constexpr float kRutDepth = 0.05f;
  if (!isSown(use.growing())) return voxelSize < kFinestWithoutBlades ? -kRutDepth * rutAt(use) : 0;
  const Stand& stand = standOf(use.crop, season);
  const bool hasEars = voxelSize < kFinestWithoutBlades && stand.ramp.first != soil::kTilth.first;
  return stand.height * (hasEars ? 1 - kEarShare : 1) * (stand.isInRows && voxelSize < 0.17f ? ridgeAt(use.row) : 1);
}

Plot fromAfar(Plot plot) {
  const bool keepsShades = plot.soil.first == soil::kTurf.first || plot.soil.first == soil::kRock.first;
  if (plot.soil.first == soil::kMoss.first) plot.soil = soil::kLitter;
  return keepsShades ? plot : Plot{{plot.soil.middle(), 1}};
}

}  // namespace aleph::scene
