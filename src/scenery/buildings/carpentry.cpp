// What a carpenter and a wheelwright make: fences, gates, a cart, a mill's wheel, a jetty and a boat.

#include "scenery/buildings/stuffs.h"

namespace aleph::scenery {
namespace {

constexpr float kFenceHalf = 2_m;
constexpr float kPostDepth = 30_cm;
constexpr vec2 kPost{12_cm, 12_cm};

void addPost(Canvas& canvas, vec2 place, float height, Ramp wood) {
  addBeam(canvas, atHeight(place, -kPostDepth), atHeight(place, height), kPost, wood);
}

/// Upright pales on two rails, between two points of the ground.
void addPales(Canvas& canvas, vec2 from, vec2 to, Ramp wood) {
  constexpr float kSpacing = 20_cm;
  for (const float height : {25_cm, 70_cm})
    addBeam(canvas, atHeight(from, height), atHeight(to, height), {4_cm, 7_cm}, wood);
  const int pales = roundToInt(distance(from, to) / kSpacing);
  for (int pale = 0; pale < pales; ++pale) {
    const vec2 place = mix(from, to, (static_cast<float>(pale) + 0.5f) / static_cast<float>(pales));
    const vec2 half = vec2(2_cm) + abs(normalize(to - from)) * 2_cm;
    canvas.box({atHeight(place + 4_cm - half, 6_cm), atHeight(place + 4_cm + half, 90_cm + 6_cm * chanceAt(pale, 0))},
               [&](vec3 point) { return wood.at(grainAt({point.x + point.z, point.y})); });
  }
}

void addFence(Canvas& canvas, Random& random, int style) {
  const Ramp wood = style == 0 ? kTrim : kPlank;
  for (const float x : {kPost.x / 2 - kFenceHalf, 0.0f, kFenceHalf - kPost.x / 2})
    addPost(canvas, {x, 0}, 1.05_m, wood);
  if (style < 2) return addPales(canvas, {-kFenceHalf, 0}, {kFenceHalf, 0}, wood);
  for (const float height : {32_cm, 62_cm, 92_cm}) {
    const vec3 middle(0, height + drawWithin(random, 4_cm), 0);
    for (const float x : {-kFenceHalf, kFenceHalf}) addBeam(canvas, middle, {x, height, 0}, {5_cm, 10_cm}, wood);
  }
}

constexpr float kGateHalf = 80_cm;

/// It stands open, toward -Z.
void addGate(Canvas& canvas, Random&, Season) {
  for (const float x : {-kGateHalf, kGateHalf}) addPost(canvas, {x, 0}, 1.25_m, kTimber);
  addPales(canvas, {-kGateHalf, -10_cm}, {-kGateHalf, -1.3_m}, kPaint);
}

/// A rim on spokes, about an axle along Z.
void addWheel(Canvas& canvas, vec3 hub, float radius, int spokes, vec2 timber) {
  for (int spoke = 0; spoke < 2 * spokes; ++spoke) {
    const auto onRim = [&](float step) {
      return hub + around({0, 0, 1}, kPi * step / static_cast<float>(spokes)) * (radius - timber.y / 2);
    };
    const auto step = static_cast<float>(spoke);
    addBeam(canvas, onRim(step - 0.1f), onRim(step + 1.1f), timber, kTimber);
    if (spoke % 2 == 0) addBeam(canvas, hub, onRim(step), timber * 0.7f, kPlank);
  }
}

void addCart(Canvas& canvas, Random&, Season) {
  constexpr float kWheelRadius = 60_cm, kBed = 70_cm;
  constexpr vec2 kHalf{1_m, 60_cm};
  const auto at = [&](float x, float above, float z) {
    return vec3(x, kBed + above - 0.26f * x, z);
  };  // It rests on its shafts.
  for (int board = 0; board < 6; ++board) {
    const float z = 20_cm * (static_cast<float>(board) - 2.5f);
    addBeam(canvas, at(-kHalf.x, 0, z), at(kHalf.x, 0, z), {20_cm, 6_cm}, kPlank);
  }
  for (const float z : {-kHalf.y, kHalf.y}) {
    addWheel(canvas, {0, kWheelRadius, z * 1.25f}, kWheelRadius, 10, {8_cm, 8_cm});
    addBeam(canvas, at(-kHalf.x, -6_cm, z * 0.8f), at(2.2_m, -6_cm, z * 0.7f), vec2(8_cm), kTimber);
    for (const float above : {14_cm, 34_cm})
      addBeam(canvas, at(-kHalf.x, above, z), at(kHalf.x, above, z), {5_cm, 14_cm}, kPaint);
    for (const float x : {-90_cm, 0_cm, 90_cm}) addBeam(canvas, at(x, 0, z), at(x, 48_cm, z), vec2(7_cm), kTimber);
  }
  addBeam(canvas, at(kHalf.x, 22_cm, -kHalf.y), at(kHalf.x, 22_cm, kHalf.y), {5_cm, 38_cm}, kPaint);
  addBeam(canvas, {0, kWheelRadius, -85_cm}, {0, kWheelRadius, 85_cm}, vec2(12_cm), kTimber);
}

constexpr float kMillWheelRadius = 2.1_m;
constexpr float kAxleLength = 2.2_m;

/// Its pivot is its hub, and its axle runs along +Z to the mill.
void addMillWheel(Canvas& canvas, Random&, Season) {
  constexpr int kPaddles = 24;
  constexpr float kHalfWidth = 45_cm;
  for (const float z : {-kHalfWidth, kHalfWidth})
    addWheel(canvas, {0, 0, z}, kMillWheelRadius - 20_cm, 8, {14_cm, 18_cm});
  for (int paddle = 0; paddle < kPaddles; ++paddle) {
    const vec3 outward = around({0, 0, 1}, kTurn * shareOf(paddle, kPaddles));
    for (int slat = 0; slat < 5; ++slat) {
      const vec3 middle = outward * (kMillWheelRadius - 6_cm - 9_cm * static_cast<float>(slat));
      addBeam(canvas, middle - vec3(0, 0, kHalfWidth), middle + vec3(0, 0, kHalfWidth), vec2(8_cm), kPlank);
    }
  }
  addBeam(canvas, {0, 0, -70_cm}, {0, 0, kAxleLength}, vec2(30_cm), kTimber);
}

constexpr vec2 kJettyHalf{90_cm, 7_m};
constexpr float kPileDepth = 3_m;

void addJetty(Canvas& canvas, Random&, Season) {
  constexpr float kPlankWidth = 20_cm;
  for (int plank = 0; plank < roundToInt(2 * kJettyHalf.y / kPlankWidth); ++plank) {
    const float z = static_cast<float>(plank) * kPlankWidth - kJettyHalf.y, tone = 0.5f * chanceAt(plank, 0);
    const float gap = canvas.resolves(2_cm) ? canvas.voxel() : 0;
    canvas.box({{-kJettyHalf.x, -10_cm, z}, {kJettyHalf.x, 0, z + kPlankWidth - gap}},
               [&](vec3 point) { return kPlank.at(tone + 0.6f * grainAt({point.z, point.x + 3 * z})); });
    for (const float x : {-kJettyHalf.x, kJettyHalf.x}) {
      if (plank % 14 == 12) addBeam(canvas, {x, -kPileDepth, z}, {x, 70_cm, z}, vec2(20_cm), kTimber);
    }
  }
}

constexpr vec3 kHull{70_cm, 60_cm, 1.9_m};
constexpr float kGunwale = 42_cm;  // Above the water.

void addBoat(Canvas& canvas, Random&, Season) {
  constexpr float kStrake = 11_cm;
  const auto outsideBy = [](vec3 point) {
    const vec3 own = (point - kUp * kGunwale) / kHull;
    return (length(vec2(std::abs(own.x) + square(own.z), own.y * own.y)) - 1) * 0.3f;
  };
  canvas.solid({{-kHull.x, -20_cm, -kHull.z}, {kHull.x, kGunwale, kHull.z}}, 2_cm, outsideBy,
               [](vec3 point, float depth) {
                 if (point.y > kGunwale - 6_cm) return kTrim.lightest();
                 return depth > 15_mm ? kPlank.middle() : kPaint.at(fraction(point.y / kStrake) < 0.2f ? 0 : 0.7f);
               });
  canvas.box({{-kHull.x, 0, -kHull.z}, {kHull.x, 10_cm, kHull.z}}, [&](vec3 point) {
    return outsideBy(point) < -1_cm ? kPlank.at(grainAt(inPlan(point))) : MaterialIndex{0};
  });
  for (const float z : {-70_cm, 50_cm}) addBeam(canvas, {-58_cm, 30_cm, z}, {58_cm, 30_cm, z}, {24_cm, 5_cm}, kPlank);
}

}  // namespace

std::unique_ptr<Design> designFence(int variant, Random&) {
  constexpr vec2 kHalf{kFenceHalf, kPost.y / 2};
  return designFrom({{.reach = kHalf, .height = 1.05_m, .depth = kPostDepth, .footprint = kHalf},
                     [variant](Canvas& canvas, Random& random, Season) { addFence(canvas, random, variant % 3); },
                     buildingPalette});
}

std::unique_ptr<Design> designGate(int, Random&) {
  return designFrom(
      {{.reach = {kGateHalf + kPost.x, 1.3_m}, .height = 1.25_m, .depth = kPostDepth}, addGate, buildingPalette});
}

std::unique_ptr<Design> designCart(int, Random&) {
  return designFrom(
      {{.reach = {2.25_m, 85_cm}, .height = 1.45_m, .footprint = {1_m, 80_cm}}, addCart, buildingPalette});
}

std::unique_ptr<Design> designMillWheel(int, Random&) {
  return designFrom({{.reach = {kMillWheelRadius, kAxleLength},
                      .height = kMillWheelRadius,
                      .depth = kMillWheelRadius,
                      .footprint = {kMillWheelRadius, 55_cm}},
                     addMillWheel,
                     buildingPalette});
}

std::unique_ptr<Design> designJetty(int, Random&) {
  return designFrom({{.reach = kJettyHalf + 10_cm, .height = 70_cm, .depth = kPileDepth, .footprint = kJettyHalf},
                     addJetty,
                     buildingPalette,
                     blockSilhouette(kJettyHalf, 30_cm, kPlank.middle())});
}

std::unique_ptr<Design> designBoat(int, Random&) {
  return designFrom({{.reach = inPlan(kHull), .height = kGunwale, .depth = 20_cm, .footprint = inPlan(kHull)},
                     addBoat,
                     buildingPalette});
}

}  // namespace aleph::scenery
