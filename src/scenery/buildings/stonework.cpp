// Small works in stone: a field's wall, a ruin, a well, a market cross and a gravestone.

#include "scenery/buildings/house.h"

namespace aleph::scenery {
namespace {

constexpr vec2 kWallHalf{2_m, 30_cm};
constexpr float kWallHeight = 90_cm;
constexpr float kCopeHeight = 24_cm;

/// Dry stones, under a row of stones on edge.
void addStoneWall(Canvas& canvas, Random& random, Season) {
  constexpr int kCopes = 26;
  addPier(canvas, {atHeight(-kWallHalf, -kFootingDepth), atHeight(kWallHalf, kWallHeight)}, Masonry::DryStone);
  for (int cope = 0; cope < kCopes; ++cope) {
    const auto edgeAt = [](int index) { return kWallHalf.x * (2 * shareOf(index, kCopes) - 1); };
    const float top = kWallHeight + kCopeHeight * random.between(0.4f, 1), shade = random.unit();
    canvas.box(
        {{edgeAt(cope), kWallHeight - 10_cm, -kWallHalf.y}, {edgeAt(cope + 1), top, kWallHalf.y}}, [&](vec3 point) {
          return mottle(point / 30_cm) + mottle(point / 5_cm) / 3 > 0.5f ? kWallMoss.lightest() : kRubble.at(shade);
        });
  }
}

constexpr vec2 kRuinHalf{4.5_m, 3_m};
constexpr float kRuinHeight = 7_m;
constexpr float kRuinDepth = 1.4_m;

/// Both faces of one wall. A gable still stands, and the rest has fallen in steps.
void addRuinedWall(Canvas& canvas, Random& random, vec3 out, Season season) {
  constexpr float kThickness = 60_cm;
  const Sheet::Plane outer = Sheet::Plane::upright(out * atHeight(kRuinHalf, 0), out);
  const float half = dot(kRuinHalf, abs(inPlan(outer.across))), key = random.between(0, 100);
  const auto topAt = [&](float across) {
    const float stone = static_cast<float>(floorToInt(across / 40_cm)) * 40_cm;
    const float whole =
        out.x > 0 ? kRuinHeight - 50_cm - std::abs(stone) : 2.4_m + out.x + 0.3f * outer.pointAt({stone, 0}).x;
    return whole + 50_cm * mottle(vec2(stone / 90_cm, key));
  };
  const Rect opening = out.z > 0 ? Rect::standing({0, -kRuinDepth}, {1.2_m, kRuinDepth + 4_m})
                                 : Rect::standing({0, 1.3_m}, {1_m, 1.5_m});
  for (const Sheet::Plane& plane : {outer, Sheet::Plane{outer.pointAt({}, -kThickness), outer.across, kUp, -out}}) {
    Sheet face(canvas, plane, {{-half, -kRuinDepth}, {half, kRuinHeight}});
    face.confine([&](float across) { return Range{-kRuinDepth, topAt(across)}; });
    const Rect& all = face.bounds();
    for (const Rect& part : {Rect{all.low, {opening.low.x, all.high.y}}, Rect{{opening.high.x, all.low.y}, all.high},
                             opening.under(opening.low.y + kRuinDepth, 0), opening.over(kRuinHeight, 0)}) {
      layMasonry(face, part, Masonry::Rubble);
    }
    growMoss(face);
    face.emboss(kThickness / 2 + 5_cm);
  }
  if (out.x > 0)
    addCreeper(canvas, Random(random.next()), outer, Rect::standing({-1.2_m, 0}, {3.4_m, 4_m}), {&opening, 1}, season);
}

void addRuin(Canvas& canvas, Random& random, Season season) {
  for (const vec3 out : kSides) addRuinedWall(canvas, random, out, season);
}

void addWell(Canvas& canvas, Random&, Season) {
  constexpr Range kRadius{50_cm, 80_cm};
  constexpr float kRim = 80_cm, kEave = 2_m, kRidge = 2.6_m;
  constexpr vec2 kRoofHalf{1_m, 80_cm};
  const auto distanceTo = [&](vec3 point) {
    const float fromAxis = length(inPlan(point));
    return std::max({fromAxis - kRadius.most, point.y - kRim, std::min(kRadius.least - fromAxis, point.y - 20_cm)});
  };
  const Box bounds{atHeight(vec2(-kRadius.most), -kFootingDepth), atHeight(vec2(kRadius.most), kRim)};
  canvas.solid(bounds, 0, distanceTo, [&](vec3 point, float) {
    if (length(inPlan(point)) < kRadius.least + 3_cm && point.y < kRim - 20_cm) return kSoot.darkest();
    const int course = floorToInt(point.y / 20_cm + 0.01f);
    const vec2 stone = normalize(inPlan(point)) * 2.4f + chanceAt(course, 0);
    if (canvas.resolves(3_cm) && fraction(point.y / 20_cm) < 0.12f) return kMortar.middle();
    return kRubble.at(chanceAt(floorToInt(stone.x), floorToInt(stone.y), course));
  });
  for (const float x : {-68_cm, 68_cm})
    addBeam(canvas, {x, kRim - 10_cm, 0}, {x, kRidge - 14_cm, 0}, vec2(12_cm), kTimber);
  addBeam(canvas, {-90_cm, 1.5_m, 0}, {90_cm, 1.5_m, 0}, vec2(12_cm), kPlank);
  addBeam(canvas, {90_cm, 1.5_m, 0}, {90_cm, 1.2_m, 10_cm}, vec2(4_cm), kIron);
  canvas.line({0, 1.5_m, 0}, {0, 1.1_m, 0}, kEndGrain.middle());
  addBeam(canvas, {0, 88_cm, 0}, {0, 1.12_m, 0}, vec2(22_cm), kPlank);
  const Bond shingles(canvas, {16_cm, 12_cm});
  Sheet roof(canvas, Sheet::Plane::level(kUp), Rect::about({}, kRoofHalf));
  roof.fill(roof.bounds(), [&](vec2 point) {
    const Unit shingle = shingles.at(point);
    return Relief{blend(kRidge, kEave, std::abs(point.y) / kRoofHalf.y),
                  kPlank.at(shingle.onBed ? 0 : 0.2f + shingle.chance / 2)};
  });
  roof.emboss(6_cm);
}

void addMarketCross(Canvas& canvas, Random&, Season) {
  for (int step = 0; step < 3; ++step) {
    const vec2 half(1.3_m - 30_cm * static_cast<float>(step));
    addSlab(canvas, {atHeight(-half, -kFootingDepth), atHeight(half, 20_cm * static_cast<float>(step + 1))});
  }
  addPier(canvas, {{-30_cm, 60_cm, -30_cm}, {30_cm, 1.2_m, 30_cm}}, Masonry::Rubble);
  addSlab(canvas, {{-40_cm, 1.2_m, -40_cm}, {40_cm, 1.3_m, 40_cm}});
  addSlab(canvas, {{-10_cm, 1.3_m, -10_cm}, {10_cm, 4.2_m, 10_cm}});
  addSlab(canvas, {{-50_cm, 3.5_m, -10_cm}, {50_cm, 3.7_m, 10_cm}});
}

void addGravestone(Canvas& canvas, Random&, Season) {
  constexpr float kHalfWidth = 30_cm, kShoulder = 60_cm;
  const auto distanceTo = [](vec3 point) {
    return std::max(length(vec2(point.x, std::max(point.y - kShoulder, 0.0f))) - kHalfWidth, std::abs(point.z) - 6_cm);
  };
  canvas.solid({{-kHalfWidth, -20_cm, -6_cm}, {kHalfWidth, kShoulder + kHalfWidth, 6_cm}}, 0, distanceTo,
               [](vec3 point, float) {
                 return mottle(point / 12_cm) - point.y > 0.1f ? kWallMoss.lightest()
                                                               : kRubble.at(0.5f + mottle(point / 20_cm) / 3);
               });
}

}  // namespace

std::unique_ptr<Design> designStoneWall(int, Random&) {
  return designFrom(
      {{.reach = kWallHalf, .height = kWallHeight + kCopeHeight, .depth = kFootingDepth, .footprint = kWallHalf},
       addStoneWall,
       buildingPalette,
       blockSilhouette(kWallHalf, kWallHeight, kRubble.middle())});
}

std::unique_ptr<Design> designRuin(int, Random&) {
  const auto heightsAt = [](vec2 point) {
    return vec2(0, std::abs(distanceToRectangle(point, kRuinHalf - 30_cm)) < 60_cm ? 3_m + point.x / 2 : 0);
  };
  return designFrom({{.reach = kRuinHalf + 40_cm, .height = kRuinHeight, .depth = kRuinDepth, .footprint = kRuinHalf},
                     addRuin,
                     buildingPalette,
                     {heightsAt, kRubble.middle(), kRubble.middle()}});
}

std::unique_ptr<Design> designWell(int, Random&) {
  return designFrom({{.reach = {1_m, 80_cm}, .height = 2.6_m, .depth = kFootingDepth, .footprint = vec2(80_cm)},
                     addWell,
                     buildingPalette});
}

std::unique_ptr<Design> designMarketCross(int, Random&) {
  return designFrom({{.reach = vec2(1.3_m), .height = 4.2_m, .depth = kFootingDepth, .footprint = vec2(1.3_m)},
                     addMarketCross,
                     buildingPalette});
}

std::unique_ptr<Design> designGravestone(int, Random&) {
  return designFrom({{.reach = {30_cm, 10_cm}, .height = 90_cm, .depth = 20_cm, .footprint = {30_cm, 10_cm}},
                     addGravestone,
                     buildingPalette});
}

}  // namespace aleph::scenery
