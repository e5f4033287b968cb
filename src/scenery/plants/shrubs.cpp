// The bush, the bramble and the hedge.

#include "scenery/plants/plant.h"

namespace aleph::scenery {
namespace {

constexpr float kStemDepth = 30_cm;

class Bush final : public Design {
 public:
  struct Style {
    Range height, radius;
    float flowering;  ///< The share of buds that bear blossom or berries.
    SeasonalColours leaves, fruit;
  };

  static constexpr Style kHawthorn{
      .height = {1.6_m, 1.9_m},
      .radius = {1.15_m, 1.3_m},
      .flowering = 0.14f,
      .leaves = {{{0x3f6e26, 0x6a9d36, 0x9fc552}, {0x254c22, 0x44752e, 0x7aa044}, {0x55481c, 0x9a7424, 0xc99a34}, {}}},
      .fruit = {{{0xe9dcd4, 0xf3ebe4, 0xfcf8f0},
                 {0x6f9a3c, 0x82a846, 0x98b552},
                 {0x8e1616, 0xab1f1a, 0xc82c1e},
                 {0x701414, 0x8a1a18, 0xa5221c}}}};
  static constexpr Style kDogRose{
      .height = {1.2_m, 1.45_m},
      .radius = {1_m, 1.2_m},
      .flowering = 0.1f,
      .leaves = {{{0x3a6a2c, 0x5f963e, 0x92bd5c}, {0x23492a, 0x3d7038, 0x6c9a4e}, {0x5a2a1c, 0x963f24, 0xc4702e}, {}}},
      .fruit = {{{0x86b058, 0xb9bb94, 0xecc6d0},
                 {0xe07fa4, 0xeda2bd, 0xf8cbd9},
                 {0xb52c14, 0xcc3d18, 0xe0521e},
                 {0x8c2012, 0xa52a16, 0xba361a}}}};
  static constexpr Style kHazel{
      .height = {2_m, 2.4_m},
      .radius = {1.25_m, 1.45_m},
      .flowering = 0,
      .leaves = {{{0x528028, 0x84af3a, 0xb9d260}, {0x335c22, 0x5c8a30, 0x94b348}, {0x77661e, 0xbb9a2a, 0xe3c648}, {}}}};

  Bush(const Style& style, Random& random)
      : style_(style),
        height_(style.height.draw(random)),
        radius_(style.radius.draw(random)),
        tint_(drawLeafTint(random)) {}

  Measures measures() const override { return {.reach = vec2(radius_), .height = height_, .depth = kStemDepth}; }

  void draw(Canvas& canvas, Random random, Season season) const override {
    constexpr float kWidestHeight = 0.33f;  // A share of the height.
    constexpr float kStoolRadius = 6_cm;
    constexpr float kTwigsPerSquareMetre = 46;
    constexpr Skeleton::Habit kStem{.step = 14_cm, .crook = 0.3f, .thrift = 0.78f, .sag = 0.03f};
    const Crown crown{.centre = kUp * (kWidestHeight * height_),
                      .radius = radius_ - kSprigReach,
                      .above = (1 - kWidestHeight) * height_ - kSprigReach,
                      .below = kWidestHeight * height_,
                      .clumpRadius = {26_cm, 42_cm},
                      .clumpSpacing = 44_cm};

    Skeleton skeleton;
    const std::vector<Clump> clumps = crown.drawClumps(random);
    std::vector<int> stalks;
    stalks.reserve(clumps.size());
    for (const Clump& clump : clumps) {
      stalks.push_back(skeleton.reach(0, clump.centre - kUp * (clump.radii.y / 2), kStem, random));
    }
    for (size_t index = 0; index < clumps.size(); ++index) {
      for (const Sprig& sprig : growTwigs(skeleton, stalks[index], clumps[index], kTwigsPerSquareMetre, random)) {
        addLeaves(canvas, Random(random.next()), sprig, season);
      }
    }
    skeleton.draw(canvas, kStoolRadius, bark);
    canvas.log({kUp * (kStoolRadius - kStemDepth), {}, kStoolRadius, kStoolRadius}, 0, bark);
  }

  Palette palette(const PaletteParameters& parameters) const override {
    Palette palette;
    paintHeartwood(palette);
    paint(palette, kBark, {0x45372a, 0x5f4e3b, 0x776650}, kRoughFinish);
    paint(palette, kTwig, plain(0x5c4632), kTwigFinish);
    paint(palette, kLeaves, inSeason(style_.leaves, parameters.season), kLeafFinish, tint_);
    paint(palette, kFruit, inSeason(style_.fruit, parameters.season), kLeafFinish);
    return palette;
  }

 private:
  static constexpr Rosette kRosette{.leaves = 4, .length = {55_mm, 8_cm}, .slimness = 0.66f, .outline = kOvalLeaf};
  static constexpr float kSpurLength = 9_cm;
  static constexpr float kSprigReach = kSpurLength + kRosette.length.most;

  static MaterialIndex bark(const LogPoint& point) { return kBark.at(ridgesAt(point, 2_cm)); }

  void addLeaves(Canvas& canvas, Random random, const Sprig& sprig, Season season) const {
    constexpr int kSpurs = 3;
    constexpr float kSpurWidth = 5_mm;
    constexpr float kTrussRadius = 24_mm;
    for (int spur = 0; spur < kSpurs; ++spur) {
      const vec3 bud = sprig.tip + drawDirection(random) * kSpurLength;
      const vec3 facing = normalize(kUp * 0.8f + sprig.outward + drawInBall(random) / 2.0f);
      const float flowering = random.unit() / std::max(style_.flowering, 1e-6f);
      Random ofLeaves(random.next());
      if (canvas.keeps(kSpurWidth, bud)) canvas.line(sprig.tip, bud, kTwig.middle());
      if (season != Season::Winter) kRosette.draw(canvas, ofLeaves, bud, facing, sprig.shade);
      if (flowering < 1 && canvas.keeps(2 * kTrussRadius, bud)) {
        canvas.ball(bud + facing * kTrussRadius, kTrussRadius, kFruit.at(flowering));
      }
    }
  }

  const Style& style_;
  float height_, radius_;
  vec3 tint_;
};

/// A tangle of thorny canes that arch over and root again.
class Bramble final : public Design {
 public:
  explicit Bramble(Random& random)
      : height_(random.between(85_cm, 1.15_m)), radius_(random.between(1.3_m, 1.6_m)), tint_(drawLeafTint(random)) {}

  Measures measures() const override { return {.reach = vec2(radius_), .height = height_, .depth = kStemDepth}; }

  void draw(Canvas& canvas, Random random, Season season) const override {
    constexpr int kCanes = 70;
    constexpr float kCrownShare = 0.45f;  // Of the radius, within which canes start.
    constexpr Range kSpread{0.55f, 1};    // Shares of the radius.
    constexpr Range kRise{0.35f, 1};      // Shares of the height.
    constexpr float kStray = 70_deg;
    for (int cane = 0; cane < kCanes; ++cane) {
      const vec3 start = onDisc(cane, kCanes, kCrownShare * radius_) - kUp * kStemDepth;
      const vec3 outward = heading(static_cast<float>(cane) * kGoldenAngle + drawWithin(random, kStray));
      const vec3 end = outward * ((radius_ - kLeafReach) * kSpread.draw(random));
      const float top = (height_ - kLeafReach) * kRise.draw(random);
      const Curve path{start, mix(start, end, 0.3f) * vec3(1, 0, 1) + kUp * (2 * top + kStemDepth / 2), end};
      addCane(canvas, Random(random.next()), path, season);
    }
  }

  Palette palette(const PaletteParameters& parameters) const override {
    constexpr SeasonalColours kLeafColours{{{0x2d5526, 0x4e8234, 0x86b04c},
                                            {0x1f4222, 0x37662e, 0x628c3e},
                                            {0x2c4420, 0x63552a, 0xa43c26},
                                            {0x2c3422, 0x47402a, 0x63302c}}};
    constexpr SeasonalColours kFruitColours{
        {{0xecd6dc, 0xf4e6e8, 0xfcf6f4}, {0x1c1424, 0x661c2a, 0xb02430}, {0x16101e, 0x22162c, 0x2e1c3a}, {}}};
    Palette palette;
    paint(palette, kBark, {0x4f2a2c, 0x6e3a36, 0x66703a}, kTwigFinish);
    paint(palette, kLeaves, inSeason(kLeafColours, parameters.season), kLeafFinish, tint_);
    paint(palette, kFruit, inSeason(kFruitColours, parameters.season), kTwigFinish);
    return palette;
  }

 private:
  static constexpr float kStalk = 8_cm;
  static constexpr float kLeaflet = 8_cm;
  static constexpr float kLeafReach = kStalk + kLeaflet;

  static void addCane(Canvas& canvas, Random random, const Curve& cane, Season season) {
    constexpr int kNodes = 22;
    constexpr float kCaneWidth = 25_mm;  // With its thorns.
    constexpr float kThorn = 12_mm;
    constexpr float kBerryRadius = 14_mm;
    constexpr float kFruiting = 0.2f;
    constexpr float kEvergreen = 0.25f;  // The share of leaves that last the winter.
    const bool showsCane = canvas.keeps(kCaneWidth, cane.end);
    for (int node = 1; node <= kNodes; ++node) {
      const float share = shareOf(node, kNodes);
      const vec3 place = cane.at(share);
      const vec3 outward = normalize(drawDirection(random) + kUp * 0.7f);
      const float shade = random.between(0.1f, 0.6f) + share / 3;
      const float lot = random.unit();
      if (showsCane) canvas.line(cane.at(shareOf(node - 1, kNodes)), place, kBark.at(share));
      if (canvas.resolves(kThorn)) canvas.dot(place - outward * kThorn, kBark.darkest());
      if (place.y < 0 || (season == Season::Winter && lot > kEvergreen)) continue;
      addLeaf(canvas, place, outward, shade);
      if (season == Season::Winter || lot > kFruiting || !canvas.keeps(2 * kBerryRadius, place)) continue;
      canvas.ball(place + outward * (kLeafReach - 2 * kBerryRadius), kBerryRadius, kFruit.at(lot / kFruiting));
    }
  }

  /// Three leaflets on a stalk.
  static void addLeaf(Canvas& canvas, vec3 node, vec3 outward, float shade) {
    const vec3 hub = node + outward * kStalk;
    const vec3 facing = normalize(kUp + outward * 0.8f);
    if (canvas.resolves(2_cm)) canvas.line(node, hub, kBark.lightest());
    canvas.dot(hub, kLeaves.at(shade));
    for (const float angle : {-80_deg, 0_deg, 80_deg}) {
      canvas.leaf({.base = hub,
                   .toTip = around(facing, angle + shade * 3 * kTurn) * kLeaflet,
                   .facing = facing,
                   .width = 0.68f * kLeaflet,
                   .outline = kOvalLeaf,
                   .blade = kLeaves.at(shade),
                   .midrib = kLeaves.at(shade - 0.15f)});
    }
  }

  float height_, radius_;
  vec3 tint_;
};

/// A length of hedge along X. Its ends sink into the next one's.
class Hedge final : public Design {
 public:
  explicit Hedge(Random& random) : grain_(drawInBall(random) * 100.0f) {}

  Measures measures() const override {
    return {.reach = inPlan(kHalf) + kShagginess,
            .height = kHalf.y + kShagginess,
            .depth = kStemDepth,
            .footprint = inPlan(kHalf) - kRounding};
  }

  Silhouette silhouette(Season) const override { return blockSilhouette(inPlan(kHalf), kHalf.y, kLeaves.at(0.35f)); }

  void draw(Canvas& canvas, Random random, Season) const override {
    constexpr int kSprigs = 900;
    constexpr Rosette kRosette{.leaves = 4, .length = {55_mm, 75_mm}, .slimness = 0.66f, .outline = kOvalLeaf};
    const Box bounds{{-kHalf.x, -kStemDepth, -kHalf.z}, kHalf};
    canvas.solid(
        bounds, kDeepestGap, [&](vec3 point) { return distanceTo(point); },
        [&](vec3 point, float depth) -> MaterialIndex {
          const float spray = mottle((point + grain_) / 7_cm);
          return depth < kDeepestGap * (0.4f - spray / 2) ? 0 : kLeaves.at(shadeAt(point) + spray / 5 - 0.1f);
        });
    for (int sprig = 0; sprig < kSprigs; ++sprig) {
      const vec3 outward = heading(random.between(-0.6f, kPi + 0.6f));
      const vec3 facing(0, outward.z, outward.x);
      vec3 bud{drawWithin(random, kHalf.x - kRounding), random.between(0.2f, 0.7f) * kHalf.y, 0};
      for (int step = 0; step < 5; ++step) bud -= facing * distanceTo(bud);
      Random ofLeaves(random.next());
      if (bud.y > 0) kRosette.draw(canvas, ofLeaves, bud, facing, shadeAt(bud) + 0.12f);
    }
    canvas.core(Box{{kRounding - kHalf.x, 0, -10_cm}, {kHalf.x - kRounding, 1_m, 10_cm}}, kHeartwood.middle());
  }

  Palette palette(const PaletteParameters& parameters) const override {
    constexpr SeasonalColours kLeafColours{{{0x2c5020, 0x548430, 0x8cb448},
                                            {0x1c3c1c, 0x3a682a, 0x6c943c},
                                            {0x34381a, 0x6c6424, 0xac8430},
                                            {0x2c281e, 0x4c4230, 0x6c5c40}}};
    Palette palette;
    paintHeartwood(palette);
    paint(palette, kLeaves, inSeason(kLeafColours, parameters.season), kNeedleFinish);
    return palette;
  }

 private:
  static constexpr vec3 kHalf{2.3_m, 1.6_m, 62_cm};  // Y is its whole height.
  static constexpr float kRounding = 30_cm;
  static constexpr float kLump = 14_cm;
  static constexpr float kDeepestGap = 5_cm;
  static constexpr float kShagginess = 8_cm;

  float distanceTo(vec3 point) const {
    const vec3 outside = vec3(std::abs(point.x), point.y, std::abs(point.z)) - (kHalf - kRounding - kLump);
    const float smooth = length(glm::max(outside, 0.0f)) + std::min(std::max({outside.x, outside.y, outside.z}), 0.0f);
    return (smooth - kRounding - kLump * mottle((point + grain_) / 55_cm)) / 1.3f;
  }
  float shadeAt(vec3 point) const { return 0.22f + 0.3f * point.y / kHalf.y + mottle((point - grain_) / 70_cm) / 7; }

  vec3 grain_;  // Where in the noise its lumps come from.
};

}  // namespace

std::unique_ptr<Design> designHedge(int, Random& random) { return std::make_unique<Hedge>(random); }

std::unique_ptr<Design> designBush(int variant, Random& random) {
  static constexpr Bush::Style kStyles[] = {Bush::kHawthorn, Bush::kDogRose, Bush::kHazel};
  return std::make_unique<Bush>(styleOf(variant, kStyles), random);
}

std::unique_ptr<Design> designBramble(int, Random& random) { return std::make_unique<Bramble>(random); }

}  // namespace aleph::scenery
