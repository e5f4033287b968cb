#include "scenery/plants/tree.h"

namespace aleph::scenery {
namespace {

class Birch final : public Tree {
 public:
  static constexpr Stature kStature{.height = {9.5_m, 12_m},
                                    .crownRadius = {3_m, 2.6_m},
                                    .trunkRadius = {18_cm, 16_cm},
                                    .crownFoot = 0.3f,
                                    .widest = 0.55f};
  using Tree::Tree;

  void draw(Canvas& canvas, Random random, Season season) const override {
    constexpr int kLimbs = 40;
    constexpr float kLean = 45_cm;
    constexpr Range kTipHeight{0.4f, 0.97f};  // Shares of the tree's height.
    constexpr Range kLimbSpread{0.7f, 1};     // Shares of the crown's radius.
    constexpr Range kShade{0.3f, 0.7f};
    constexpr Skeleton::Habit kTrunk{.step = 30_cm, .crook = 0.14f};
    constexpr Skeleton::Habit kLimb{.step = 16_cm, .crook = 0.25f, .sag = -0.09f};

    Skeleton skeleton;
    const vec3 lean = heading(random.between(0, kTurn)) * kLean;
    const int top = skeleton.grow(0, kUp * (height - kStrandArch) + lean, kTrunk, random);
    addStrands(canvas, random, skeleton, top - kLimbs / 10, top, kShade.most, season);
    for (int limb = 0; limb < kLimbs; ++limb) {
      const float share = shareOf(limb, kLimbs);
      const float egg = std::sqrt(arch(blend(0.25f, 0.99f, share)));
      const float spread = (crownRadius - kStrandReach - kLean) * egg * kLimbSpread.draw(random);
      const float tipHeight = kTipHeight.at(share);
      const int foot = roundToInt(static_cast<float>(top) * (tipHeight - 0.9f * spread / height));
      const vec3 tip = heading(static_cast<float>(limb) * kGoldenAngle) * spread + (kUp * height + lean) * tipHeight;
      const int first = skeleton.size();
      const int last = skeleton.grow(foot, tip, kLimb, random);
      addStrands(canvas, random, skeleton, (2 * first + last) / 3, last, kShade.draw(random), season);
    }
    skeleton.draw(canvas, trunkRadius, bark);
    addRoots(canvas, random, trunkRadius, bark);
  }

  Palette palette(const PaletteParameters& parameters) const override {
    constexpr SeasonalColours kLeafColours{{{0x63912c, 0x97c040, 0xc8dd6c},
                                            {0x44722a, 0x74a038, 0xaec455},
                                            {0xa88420, 0xe0b52c, 0xf6dc5c},
                                            plain(0x9a7a3a)}};
    Palette palette;
    paintHeartwood(palette);
    paint(palette, kBark, {0x857d72, 0xddd8cb, 0xf1eee4}, kSmoothFinish);
    paint(palette, kBarkPatch, plain(0x2e2925), kRoughFinish);
    paint(palette, kTwig, plain(0x55392f), kTwigFinish);
    paint(palette, kLeaves, inSeason(kLeafColours, parameters.season), kLeafFinish, tint);
    return palette;
  }

 private:
  static constexpr float kStrandSpread = 55_cm;
  static constexpr float kStrandReach = kStrandSpread + 10_cm;
  static constexpr float kStrandArch = 22_cm;

  /// White paper, with dashes around the stem, dark scars, and a rugged foot.
  static MaterialIndex bark(const LogPoint& point) {
    constexpr float kThinnestWhite = 16_mm;  // Radius.
    constexpr float kRuggedHeight = 1.5_m;
    constexpr vec2 kScar{14_cm, 8_cm};  // Around and along.
    constexpr vec2 kDash{7_cm, 12_mm};
    if (point.radius < kThinnestWhite) return kTwig.middle();
    const auto marks = [&](vec2 size) {
      return mottle(point.outward * (point.radius / size.x) + point.spine / size.y);
    };
    const float ridge = ridgesAt(point, 5_cm);
    if (ridge < 1 - point.spine.y / kRuggedHeight + marks(kScar) / 2) {
      if (point.depth < furrowDepth(point, ridge)) return 0;
      return ridge < 0.6f ? kBarkPatch.middle() : kBark.darkest();
    }
    const float dash = marks(kDash);
    if (marks(kScar) + dash / 3 > 0.52f) return kBarkPatch.middle();
    return kBark.at(dash > 0.55f ? 0 : 0.75f - dash / 3);
  }

  /// Fine twigs that arch out from a limb's joints and hang.
  static void addStrands(Canvas& canvas, Random& random, const Skeleton& skeleton, int first, int last, float shade,
                         Season season) {
    constexpr int kStrandsPerJoint = 3;
    constexpr Range kDrop{30_cm, 1.25_m};
    constexpr Range kSpread{kStrandSpread / 3, kStrandSpread};
    constexpr float kStrandWidth = 5_mm;
    for (int strand = first * kStrandsPerJoint; strand < (last + 1) * kStrandsPerJoint; ++strand) {
      const vec3 start = skeleton.placeOf(strand / kStrandsPerJoint);
      const vec3 outward = heading(random.between(0, kTurn));
      const vec3 over = start + outward * kSpread.draw(random);
      const Curve path{start, over + kUp * (2 * kStrandArch), over - kUp * kDrop.draw(random)};
      const Random ofLeaves(random.next());
      if (canvas.keeps(kStrandWidth, path.end)) canvas.curve(path, kTwig, {});
      if (season != Season::Winter) addLeaves(canvas, ofLeaves, path, shade);
    }
  }

  static void addLeaves(Canvas& canvas, Random random, const Curve& strand, float shade) {
    constexpr uint8_t kPointed[] = {3, 10, 9, 6, 3, 1};
    constexpr float kLeafSpacing = 25_mm;
    constexpr float kLeafLength = 65_mm;
    constexpr float kLeafWidth = 5_cm;
    constexpr float kStalk = 3_cm;
    constexpr float kShadeStray = 0.22f;
    const int leaves = roundToInt((distance(strand.start, strand.end) + kStrandArch) / kLeafSpacing);
    for (int leaf = 1; leaf <= leaves; ++leaf) {
      const vec3 outward = drawDirection(random);
      const vec3 facing = drawDirection(random);
      canvas.leaf({.base = strand.at(std::sqrt(shareOf(leaf, leaves))) + outward * kStalk,
                   .toTip = normalize(outward - kUp * 0.7f) * kLeafLength,
                   .facing = facing,
                   .width = kLeafWidth,
                   .outline = kPointed,
                   .blade = kLeaves.at(shade + drawWithin(random, kShadeStray))});
    }
    canvas.dot(strand.end, kLeaves.at(shade));
  }
};

}  // namespace

std::unique_ptr<Design> designBirch(int variant, Random& random) {
  return std::make_unique<Birch>(Birch::kStature, variant, random);
}

}  // namespace aleph::scenery
