#include "scenery/plants/tree.h"

namespace aleph::scenery {
namespace {

class Spruce final : public Tree {
 public:
  static constexpr Stature kStature{.height = {9_m, 12_m},
                                    .crownRadius = {2.7_m, 2.8_m},
                                    .trunkRadius = {19_cm, 22_cm},
                                    .crownFoot = 0.1f,
                                    .widest = 0.1f,
                                    .isEvergreen = true};
  using Tree::Tree;

  void draw(Canvas& canvas, Random random, Season) const override {
    constexpr float kLowestWhorl = 1.7_m;
    constexpr float kLeader = 45_cm;
    constexpr Range kWhorlGap{58_cm, 30_cm};  // From the foot to the top, as are the next two.
    constexpr Range kBoughs{8, 5};
    constexpr Range kDroop{0.42f, -0.45f};  // A bough's fall over its length.
    constexpr Range kLengthStray{0.76f, 1};
    constexpr float kShortestBough = 22_cm;
    constexpr float kHeightStray = 9_cm;

    addTrunk(canvas);
    addRoots(canvas, random, trunkRadius, bark);
    addShoot(canvas, kUp * (height - 2 * kLeader), kUp * (height - kNeedleLength), {0.4f, 0.8f});
    for (float level = kLowestWhorl; level < height - kLeader;) {
      const float share = (level - kLowestWhorl) / (height - kLeader - kLowestWhorl);
      const int boughs = roundToInt(kBoughs.at(share));
      const float firstBearing = random.between(0, kTurn);
      for (int bough = 0; bough < boughs; ++bough) {
        const vec3 outward = heading(firstBearing + kTurn * (shareOf(bough, boughs) + drawWithin(random, 0.03f)));
        const float span = blend(crownRadius - kShootLength.most, kShortestBough, share) * kLengthStray.draw(random);
        const vec3 start = kUp * (level + drawWithin(random, kHeightStray));
        const float fall = kDroop.at(share * share) * span;
        const vec3 pull = start + outward * (0.6f * span) - kUp * (fall + span / 12);
        addBough(canvas, random, {start, pull, start + outward * span - kUp * fall}, span);
      }
      level += kWhorlGap.at(share);
    }
  }

  Palette palette(const PaletteParameters& parameters) const override {
    constexpr SeasonalColours kNeedleColours{{{0x1c3a26, 0x35623a, 0x8cb84e},
                                              {0x1a3626, 0x305b38, 0x63904a},
                                              {0x1a3426, 0x2f5636, 0x5a8146},
                                              {0x193128, 0x2b4f3b, 0x4f7553}}};
    Palette palette;
    paintHeartwood(palette);
    paint(palette, kBark, {0x35251d, 0x614433, 0x83644d}, kRoughFinish);
    paint(palette, kBarkPatch, plain(0x56663a), kRoughFinish);
    paint(palette, kTwig, plain(0x4d3826), kTwigFinish);
    paint(palette, kLeaves, inSeason(kNeedleColours, parameters.season), kNeedleFinish, tint);
    paint(palette, kFruit, {0x6b4226, 0x84552f, 0x9c6b3c}, kRoughFinish);
    return palette;
  }

 private:
  static constexpr Range kShootLength{12_cm, 24_cm};
  static constexpr float kNeedleLength = 22_mm;

  static MaterialIndex bark(const LogPoint& point) { return furrowedBark(point, 3_cm); }

  void addTrunk(Canvas& canvas) const {
    constexpr int kPieces = 12;
    const auto radiusAt = [&](int piece) { return trunkRadius * (1 - shareOf(piece, kPieces)); };
    const vec3 step = kUp * ((height - kShootLength.most) / kPieces);
    for (int piece = 0; piece < kPieces; ++piece) {
      const vec3 start = step * static_cast<float>(piece);
      addLimb(canvas, {start, start + step, radiusAt(piece), radiusAt(piece + 1)}, kDeepestFurrow, bark);
    }
  }

  /// A flat, pointed frond, whose sprays sag to each side.
  void addBough(Canvas& canvas, Random& random, const Curve& bough, float span) const {
    constexpr int kPieces = 5;
    constexpr float kRadiusPerMetre = 11_mm;
    constexpr float kSpraySpacing = 55_mm;
    constexpr float kBareShare = 0.18f;
    constexpr float kWidthShare = 0.27f;  // Of the span, to each side.
    constexpr Range kSpraySag{0.1f, 0.65f};
    constexpr float kConeHeight = 0.6f;  // The share of the tree's height above which cones hang.
    constexpr float kConeChance = 0.035f;
    for (int piece = 0; piece < kPieces; ++piece) {
      const auto radiusAt = [&](int end) { return kRadiusPerMetre * span * (1 - shareOf(end, kPieces)); };
      canvas.log({bough.at(shareOf(piece, kPieces)), bough.at(shareOf(piece + 1, kPieces)), radiusAt(piece),
                  radiusAt(piece + 1)},
                 0, [](const LogPoint&) { return kTwig.middle(); });
    }
    const float tone = drawWithin(random, 0.1f);
    const int sprays = roundToInt(span / kSpraySpacing);
    for (int spray = 0; spray < sprays; ++spray) {
      const float share = blend(kBareShare, 1, shareOf(spray, sprays));
      const vec3 forward = bough.directionAt(share);
      const vec3 side = normalize(cross(forward, kUp)) * (spray % 2 == 0 ? 1.0f : -1.0f);
      const vec3 direction = normalize(side + forward * 0.75f - kUp * kSpraySag.draw(random));
      const float length = kShootLength.least / 2 + kWidthShare * span * arch(blend(0.1f, 1, share));
      const vec3 start = bough.at(share);
      addSpray(canvas, random, start, start + direction * length, tone + share / 3);
      if (random.unit() < kConeChance && start.y > kConeHeight * height) addCone(canvas, start + direction * length);
    }
    addShoot(canvas, bough.at(0.7f), bough.end + bough.directionAt(1) * kShootLength.least, {0.4f, 1});
  }

  /// A side branch, with shoots to its left and right and hanging under it.
  static void addSpray(Canvas& canvas, Random& random, vec3 start, vec3 end, float shade) {
    constexpr float kShootSpacing = 3_cm;
    constexpr float kTipLight = 0.5f;
    const vec3 forward = normalize(end - start);
    const vec3 side = normalize(cross(forward, kUp));
    const std::array<vec3, 3> ways{forward + side, forward - side, forward / 3.0f - kUp};
    const int shoots = roundToInt(distance(start, end) / kShootSpacing);
    for (int shoot = 0; shoot < shoots; ++shoot) {
      const float share = shareOf(shoot, shoots);
      const vec3 direction = normalize(ways[shoot % 3] + drawInBall(random) * 0.35f);
      const vec3 foot = mix(start, end, share);
      const float length = kShootLength.draw(random) * (1 - share / 2);
      const float light = shoot % 3 == 2 ? 0 : kTipLight * share;
      addShoot(canvas, foot, foot + direction * length, {shade, shade + light + 0.15f});
    }
    addShoot(canvas, start, end, {shade, shade + kTipLight});
  }

  /// A twig that bristles with needles.
  static void addShoot(Canvas& canvas, vec3 start, vec3 end, Range shades) {
    constexpr float kNeedleSpacing = 9_mm;
    constexpr float kShootWidth = 25_mm;
    if (!canvas.keeps(kShootWidth, end)) return canvas.dot(end, kLeaves.at(shades.most));
    const vec3 middle = (start + end) / 2.0f;
    canvas.line(start, middle, kLeaves.at(shades.least));
    canvas.line(middle, end, kLeaves.at(shades.at(0.75f)));
    if (!canvas.resolves(kNeedleLength)) return;

    const vec3 forward = normalize(end - start);
    const vec3 side = around(forward, 0);
    const vec3 over = cross(forward, side);
    const std::array<vec3, 4> ways{side, over, -side, -over};
    const int needles = roundToInt(distance(start, end) / std::max(kNeedleSpacing, 2 * canvas.voxel() - 2_cm));
    for (int needle = 0; needle < needles; ++needle) {
      const float share = shareOf(needle, needles);
      const vec3 foot = mix(start, end, share);
      const vec3 toTip = (ways[needle % 4] * 0.8f + forward * 0.6f) * kNeedleLength;
      canvas.dot(foot + toTip / 2.0f, kLeaves.at(shades.at(share)));
      if (canvas.resolves(kNeedleLength / 2)) canvas.dot(foot + toTip, kLeaves.at(shades.at(share) + 0.1f));
    }
  }

  static void addCone(Canvas& canvas, vec3 stalk) {
    constexpr float kLength = 13_cm;
    constexpr float kRadius = 22_mm;
    if (!canvas.resolves(2 * kRadius)) return;
    canvas.log({stalk, stalk - kUp * kLength, kRadius, kRadius / 2}, 0,
               [&](const LogPoint& point) { return kFruit.at(canvas.speckle(point.spine + point.outward)); });
  }
};

}  // namespace

std::unique_ptr<Design> designSpruce(int variant, Random& random) {
  return std::make_unique<Spruce>(Spruce::kStature, variant, random);
}

}  // namespace aleph::scenery
