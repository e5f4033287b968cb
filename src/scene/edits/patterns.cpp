#include "scene/edits/patterns.h"

#include "scene/ground/soils.h"

namespace aleph::scene {
namespace {

using edit::Pattern;
using scenery::Masonry;
using scenery::mottle;
using voxel::Material;
using voxel::Stuff;

constexpr Material kGlass{.colour = {0xc8, 0xe4, 0xe8},
                          .roughness = 10,
                          .clearness = 235,
                          .substance = voxel::Substance::Glass,
                          .stuff = Stuff::Glass};
constexpr Material kMetal{
    .colour = {0xa8, 0xac, 0xb0}, .roughness = 110, .metal = 200, .grain = 8, .stuff = Stuff::Metal};
constexpr Material kSeam{
    .colour = {0x58, 0x5a, 0x5e}, .roughness = 160, .metal = 160, .grain = 8, .stuff = Stuff::Metal};
constexpr Material kGlow{.colour = {0xff, 0xc8, 0x80}, .emission = 130, .stuff = Stuff::Glass};

/// A model's relief is that of its own ground or roof, and would be wrong on what is cut or built.
voxel::Palette withoutRelief(voxel::Palette palette) {
  for (Material& material : palette) material.smoothness = material.clearness = 0;
  return palette;
}

voxel::Palette builtPalette() {
  voxel::Palette palette = withoutRelief(housePalette({}, scenery::Roofing::Thatch));
  scenery::setStuff(palette, Stuff::Wood, {scenery::kBoarding, scenery::kEndGrain});
  return palette;
}

/// Within a period that whole bricks fit into, and high enough that no wall is damp.
vec3 cornerOf(const WorldPosition& origin) {
  constexpr int64_t kPeriod = 240;  // Metres.
  const auto along = [](Coordinate axis) { return floorMod(axis.metres, kPeriod) + axis.fraction; };
  return {along(origin.x), along(origin.y) + kPeriod, along(origin.z)};
}

float thatchAt(vec2 point) {
  constexpr float kCourse = 0.32f;
  return 0.42f + 0.26f * mottle(point / vec2(0.016f, 0.22f)) +
         0.3f * (0.5f - scenery::fraction(point.y / kCourse + mottle(point / 0.2f) / 10));
}

}  // namespace

Patterns::Patterns(const edit::Lattice& lattice, scenery::Season season)
    : voxel_(lattice.voxelSize()),
      corner_(cornerOf(lattice.origin)),
      bricks_(voxel_, scenery::kBrickWithJoint),
      built_(builtPalette()),
      soils_(withoutRelief(soilPalette(season, 0))) {}

Material Patterns::at(const edit::Fill& fill, ivec3 cell, int facing) const {
  constexpr float kPlate = 1;  // Metres.
  const vec3 point = pointOf(cell);
  const vec2 flat = facing == 1 ? vec2(point.x, point.z + 240) : vec2(facing == 0 ? point.z : point.x, point.y);
  const auto masonry = [&](Masonry kind) { return built_[masonryAt(kind, bricks_, flat, voxel_).material]; };
  switch (fill.pattern) {
    case Pattern::Earth:
      return stratumAt(Stuff::Soil, cell, 1);
    case Pattern::Turf:
      return soils_[soil::kTurf.at(0.4f + 0.25f * mottle(point / 0.7f) + 0.2f * mottle(point / 0.06f))];
    case Pattern::Stone:
      return masonry(Masonry::Rubble);
    case Pattern::Brick:
      return masonry(Masonry::Brick);
    case Pattern::Planks:
      return masonry(Masonry::Boarding);
    case Pattern::Thatch:
      return built_[scenery::kRoofing.at(thatchAt(flat))];
    case Pattern::Glass:
      return kGlass;
    case Pattern::Metal:
      return voxel_ < 0.06f && std::min(scenery::fraction(flat.x / kPlate), scenery::fraction(flat.y / kPlate)) < voxel_
                 ? kSeam
                 : kMetal;
    case Pattern::Glow:
      return kGlow;
    case Pattern::Plain:
      break;
  }
  return {.colour = fill.colour, .grain = 10};
}

Material Patterns::stratumAt(Stuff stuff, ivec3 cell, float depth) const {
  constexpr float kTopsoil = 0.35f, kBed = 0.45f;  // Metres.
  const vec3 point = pointOf(cell);
  const float swirl = mottle(point / vec3(1.3f, 0.5f, 1.3f));
  if (stuff == Stuff::Rock) {
    const float bed = depth / kBed + swirl / 2;
    const bool isParting = scenery::fraction(bed) < 0.06f && voxel_ < 0.06f;
    return soils_[soil::kRock.at(isParting ? 0 : 0.35f + 0.65f * scenery::chanceAt(scenery::floorToInt(bed), 0))];
  }
  const float clod = mottle(point / 0.09f);
  if (depth < kTopsoil * (1 + swirl / 2)) return soils_[soil::kTilth.at(0.4f + clod)];
  return soils_[clod > 0.72f ? soil::kGravel.lightest() : soil::kEarth.at(0.5f + 0.35f * swirl + 0.25f * clod)];
}

Material Patterns::endGrainAt(ivec3 cell, float fromHeart) const {
  const float ring = std::max(0.05f, 3.5f * voxel_);
  return built_[scenery::kEndGrain.at(1 - scenery::fraction(fromHeart / ring + mottle(pointOf(cell) / 0.2f) / 6))];
}

voxel::Palette Patterns::materials() const {
  voxel::Palette all{kGlass, kMetal, kSeam, kGlow};
  for (const scenery::Ramp ramp :
       {scenery::kRubble, scenery::kMortar, scenery::kBrick, scenery::kBoarding, scenery::kRoofing, scenery::kEndGrain})
    std::copy_n(&built_[ramp.first], ramp.count, std::back_inserter(all));
  std::ranges::copy(soils_, std::back_inserter(all));
  return all;
}

Stuff stuffOf(const edit::Fill& fill) {
  constexpr Stuff kStuffs[] = {Stuff::Soil,    Stuff::Turf,  Stuff::Rubble, Stuff::Brick, Stuff::Wood,
                               Stuff::Roofing, Stuff::Glass, Stuff::Metal,  Stuff::Glass, Stuff::Plain};
  return kStuffs[static_cast<int>(fill.pattern)];
}

edit::Fill fillLike(const Material& material) {
  if (material.emission > 0) return {Pattern::Glow};
  if (material.stuff == Stuff::Rock || material.stuff == Stuff::Gravel) return {Pattern::Stone};
  for (edit::Fill fill; fill.pattern != Pattern::Plain;
       fill.pattern = Pattern{static_cast<uint8_t>(static_cast<int>(fill.pattern) + 1)}) {
    if (stuffOf(fill) == material.stuff) return fill;
  }
  return {Pattern::Plain, material.colour};
}

Material sampleOf(const edit::Fill& fill) {
  static const Patterns kCoarse({.edges = mat3(0.2f)}, scenery::Season::Summer);
  return kCoarse.at(fill, {1, 1, 1}, 2);
}

}  // namespace aleph::scene
