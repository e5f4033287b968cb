// What rots on a wood's floor: fallen trunks, stumps, and the mushrooms that live on them.

#include "scenery/plants/plant.h"

namespace aleph::scenery {
namespace {

constexpr Ramp kMoss{kLeaves.first, 4};
constexpr Ramp kBareWood = kMoss.then(3);

Palette deadwoodPalette(const PaletteParameters&) {
  Palette palette;
  paintHeartwood(palette);
  paint(palette, kBark, {0x2c221a, 0x524434, 0x74644e}, kRoughFinish);
  paint(palette, kBarkPatch, plain(0x4e6a28), kRoughFinish);
  paint(palette, kMoss, {0x304a1e, 0x4e7226, 0x7c9838}, kRoughFinish);
  paint(palette, kBareWood, {0x6c5030, 0x9c7c50, 0xc0a470}, kMatteFinish);
  paint(palette, kFruit, {0xb87838, 0, 0xe0cca0}, kMatteFinish);
  return palette;
}

/// Moss grows on top, and the bark has peeled in places.
MaterialIndex rottingBark(const LogPoint& point) {
  const vec3 place = point.spine + point.outward * point.radius;
  const float patch = mottle(place / 45_cm), fray = mottle(place / 4_cm);
  const float ridge = ridgesAt(point, 55_mm);
  if (point.outward.y + patch + fray / 4 > 0.75f) return kMoss.at(0.5f + fray / 3 + patch / 4);
  if (point.depth < furrowDepth(point, patch < -0.55f ? 0 : ridge)) return 0;
  return patch < -0.55f ? kBareWood.at(ridge * 0.6f) : kBark.at(ridge * 0.85f);
}

/// Splinters stand out of a break, along `outward`.
void addBreak(Canvas& canvas, vec3 centre, vec3 outward, float radius) {
  constexpr float kLongestSplinter = 26_cm;
  const auto fromAxis = [&](vec3 point) { return length(cross(point - centre, outward)); };
  const auto distanceTo = [&](vec3 point) {
    const float along = dot(point - centre, outward);
    return std::max({fromAxis(point) - radius, along - kLongestSplinter, -along - 10_cm});
  };
  const float reach = radius + kLongestSplinter;
  canvas.solid({centre - reach, centre + reach}, reach, distanceTo, [&](vec3 point, float) -> MaterialIndex {
    const float along = dot(point - centre, outward);
    const float splinter = square(0.5f + mottle((point - outward * along) / 7_cm) / 2);
    return along > kLongestSplinter * splinter ? 0 : kBareWood.at(0.2f + splinter);
  });
}

void addFallenTrunk(Canvas& canvas, Random& random, Season) {
  constexpr int kPieces = 6;
  constexpr Range kRadius{34_cm, 22_cm};
  const Curve spine{{-2.9_m, 22_cm, 0}, {0, 14_cm, drawWithin(random, 50_cm)}, {2.9_m, 12_cm, 0}};
  for (int piece = 0; piece < kPieces; ++piece) {
    const float from = shareOf(piece, kPieces), to = shareOf(piece + 1, kPieces);
    addLimb(canvas, {spine.at(from), spine.at(to), kRadius.at(from), kRadius.at(to)}, kDeepestFurrow, rottingBark);
    const vec3 outward = around({1, 0, 0}, random.between(0, kTurn));
    const vec3 snag = vec3(0.5f, std::abs(outward.y), outward.z) * random.between(35_cm, 75_cm);
    if (piece > 1) addLimb(canvas, {spine.at(from), spine.at(from) + snag, 9_cm, 4_cm}, 0, rottingBark);
    canvas.ball(spine.at(from) + vec3(20_cm, 5_cm, kRadius.at(from)), 6_cm, kFruit.at(random.unit()));
  }
  addBreak(canvas, spine.start, -spine.directionAt(0), kRadius.least - kDeepestFurrow);
  addBreak(canvas, spine.end, spine.directionAt(1), kRadius.most - kDeepestFurrow);
}

void addStump(Canvas& canvas, Random& random, Season) {
  constexpr float kRadius = 24_cm;
  constexpr vec3 kTop{0, 62_cm, 0};
  addRoots(canvas, random, kRadius, rottingBark);
  addLimb(canvas, {{}, kTop, kRadius, kRadius}, kDeepestFurrow, rottingBark);
  addBreak(canvas, kTop + kUp * 10_cm, kUp, kRadius - kDeepestFurrow);
}

// Mushrooms are drawn large, so that they have enough voxels, and are stood up small.
constexpr Ramp kStalk{1, 1};
constexpr Ramp kCap = kStalk.then(3);

void addMushrooms(Canvas& canvas, Random& random, bool areSpotted) {
  constexpr int kCount = 6;
  for (int index = 0; index < kCount; ++index) {
    const float radius = blend(24_cm, 11_cm, shareOf(index, kCount));
    const vec3 foot = onDisc(index, kCount, 75_cm);
    const vec3 top = foot + kUp * (1.7f * radius) + drawInBall(random) * (radius / 4);
    canvas.log({foot - kUp * 10_cm, top, radius / 3.5f, radius / 4.5f}, 0,
               [](const LogPoint&) { return kStalk.middle(); });
    const auto distanceTo = [&](vec3 point) {
      return std::max((length((point - top) * vec3(1, 1.7f, 1)) - radius) / 1.7f, top.y - point.y);
    };
    canvas.solid({top - radius, top + radius}, 0, distanceTo, [&](vec3 point, float) {
      const bool isPale = point.y < top.y + 1_cm || (areSpotted && mottle(point / 35_mm) > 0.5f);
      return isPale ? kStalk.middle() : kCap.at(length(inPlan(point - top)) / radius);
    });
  }
}

}  // namespace

std::unique_ptr<Design> designFallenTrunk(int, Random&) {
  return designFrom({{.reach = {3.3_m, 1.1_m}, .height = 1_m, .depth = 20_cm, .footprint = {2.9_m, 35_cm}},
                     addFallenTrunk,
                     deadwoodPalette});
}

std::unique_ptr<Design> designStump(int, Random&) {
  return designFrom({{.reach = vec2(1.25_m), .height = 1_m, .depth = kRootDepth, .footprint = vec2(30_cm)},
                     addStump,
                     deadwoodPalette});
}

std::unique_ptr<Design> designMushrooms(int variant, Random&) {
  static constexpr Colours kCaps[] = {
      {0xa81810, 0xcc2c14, 0xe0501c}, {0x5c3418, 0x8c5828, 0xb88848}, {0xc88418, 0xe0a028, 0xf0c050}};
  const auto palette = [variant](const PaletteParameters&) {
    Palette colours;
    paint(colours, kStalk, plain(0xe4dcc4), kSmoothFinish);
    paint(colours, kCap, styleOf(variant, kCaps), kSmoothFinish);
    return colours;
  };
  return designFrom(
      {{.reach = vec2(90_cm), .height = 62_cm, .depth = 15_cm},
       [variant](Canvas& canvas, Random& random, Season) { addMushrooms(canvas, random, variant % 3 == 0); },
       palette});
}

}  // namespace aleph::scenery
