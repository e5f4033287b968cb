// Trees whose limbs reach for billows of leaves: the oak, the apple, the poplar, the willow and the pine.

#include "scenery/plants/tree.h"

namespace aleph::scenery {
namespace {

constexpr uint8_t kLobed[] = {1, 2, 6, 3, 9, 5, 10, 9, 3};
constexpr uint8_t kNarrow[] = {5, 10, 9, 3};

struct Species {
  Stature stature;
  float forkHeight = 0;  ///< A share of the height.
  Range clumpRadius{};
  float clumpSpacing = 0;
  float twigsPerSquareMetre = 0;
  float thrift = 0;  ///< As `Skeleton::Habit` has it: the more, the steeper its limbs rise.
  Rosette rosette;
  float spurLength = 0;
  float weeping = 0;   ///< The length of the strands that hang from its twigs.
  float fruiting = 0;  ///< The share of buds that bear blossom or fruit.
  Colours bark{};
  SeasonalColours leaves{}, fruit{};
};

constexpr Species kOak{
    .stature = {{9.3_m, 12_m}, {5.4_m, 4.4_m}, {46_cm, 34_cm}, 0.21f, 0.46f},
    .forkHeight = 0.21f,
    .clumpRadius = {70_cm, 1.15_m},
    .clumpSpacing = 1.4_m,
    .twigsPerSquareMetre = 11,
    .thrift = 0.52f,
    .rosette = {.leaves = 5, .length = {10_cm, 13_cm}, .slimness = 0.62f, .outline = kLobed},
    .spurLength = 24_cm,
    .bark = {0x33281f, 0x5e4e3d, 0x7f705a},
    .leaves = {{{0x4a7424, 0x7ba534, 0xb4cc55}, {0x2c5220, 0x4f7d2a, 0x8caa3e}, {0x6b3f1a, 0xb4701f, 0xdcaa38}, {}}}};

constexpr Species kApple{
    .stature = {{3.8_m, 4.6_m}, {2.3_m, 1.9_m}, {15_cm, 12_cm}, 0.32f, 0.58f},
    .forkHeight = 0.28f,
    .clumpRadius = {40_cm, 62_cm},
    .clumpSpacing = 75_cm,
    .twigsPerSquareMetre = 20,
    .thrift = 0.5f,
    .rosette = {.leaves = 5, .length = {7_cm, 9_cm}, .slimness = 0.62f, .outline = kOvalLeaf},
    .spurLength = 16_cm,
    .fruiting = 0.07f,
    .bark = {0x38302a, 0x625648, 0x847866},
    .leaves = {{{0x6c9440, 0xe4d0d0, 0xfaeef0}, {0x2e5426, 0x508034, 0x84a650}, {0x48561e, 0x8a8a2e, 0xc8aa40}, {}}},
    .fruit = {{{0xe890ac, 0, 0xf8d0dc}, {0xc4381e, 0, 0xc8b440}, {0xa81c14, 0, 0xdc3c1e}, {}}}};

constexpr Species kPoplar{
    .stature = {{15_m, 18_m}, {2.1_m, 1.8_m}, {32_cm, 28_cm}, 0.1f, 0.36f},
    .forkHeight = 0.1f,
    .clumpRadius = {60_cm, 85_cm},
    .clumpSpacing = 95_cm,
    .twigsPerSquareMetre = 10,
    .thrift = 0.8f,
    .rosette = {.leaves = 4, .length = {8_cm, 11_cm}, .slimness = 0.85f, .outline = kOvalLeaf},
    .spurLength = 22_cm,
    .bark = {0x3c362e, 0x686050, 0x8c8470},
    .leaves = {{{0x587c28, 0x88a838, 0xbccc5c}, {0x2e5828, 0x548434, 0x8cac54}, {0x9c8020, 0xd8b42c, 0xf0d858}, {}}}};

constexpr Species kWillow{
    .stature = {{8_m, 9.5_m}, {4.6_m, 3.9_m}, {42_cm, 34_cm}, 0.38f, 0.56f},
    .forkHeight = 0.24f,
    .clumpRadius = {65_cm, 1_m},
    .clumpSpacing = 1.35_m,
    .twigsPerSquareMetre = 7,
    .thrift = 0.6f,
    .rosette = {.leaves = 3, .length = {11_cm, 15_cm}, .slimness = 0.3f, .outline = kNarrow},
    .spurLength = 22_cm,
    .weeping = 2.7_m,
    .bark = {0x362e22, 0x625640, 0x847858},
    .leaves = {{{0x6c9030, 0x9cba48, 0xccd878}, {0x48703c, 0x749a54, 0xa8c080}, {0x74782c, 0xb0a83c, 0xdccc64}, {}}}};

constexpr Colours kPineNeedles{0x1e3c2c, 0x386448, 0x648c60};
constexpr Species kPine{.stature = {{11_m, 13.5_m}, {3.8_m, 3_m}, {30_cm, 25_cm}, 0.56f, 0.74f, true},
                        .forkHeight = 0.56f,
                        .clumpRadius = {65_cm, 1_m},
                        .clumpSpacing = 1.35_m,
                        .twigsPerSquareMetre = 13,
                        .thrift = 0.3f,
                        .rosette = {.leaves = 7, .length = {9_cm, 12_cm}, .slimness = 0.3f, .outline = kNarrow},
                        .spurLength = 18_cm,
                        .bark = {0x40281e, 0x80523a, 0xac744c},
                        .leaves = {{kPineNeedles, kPineNeedles, kPineNeedles, kPineNeedles}}};

class CrownedTree final : public Tree {
 public:
  CrownedTree(const Species& species, int variant, Random& random)
      : Tree(species.stature, variant, random), species_(species) {}

  void draw(Canvas& canvas, Random random, Season season) const override {
    constexpr float kLean = 25_cm;
    constexpr Skeleton::Habit kTrunk{.step = 45_cm, .crook = 0.1f};
    const Skeleton::Habit limb{
        .step = species_.clumpSpacing / 4, .crook = 0.5f, .thrift = species_.thrift, .sag = 0.04f};
    const float sprigReach = species_.spurLength + species_.rosette.length.most;
    const Crown crown{.centre = kUp * (stature.widest * height),
                      .radius = crownRadius - sprigReach,
                      .above = (1 - stature.widest) * height - sprigReach,
                      .below = (stature.widest - stature.crownFoot) * height,
                      .clumpRadius = species_.clumpRadius,
                      .clumpSpacing = species_.clumpSpacing};

    Skeleton skeleton;
    const vec3 lean = drawInBall(random) * kLean;
    const int fork = skeleton.grow(0, kUp * (species_.forkHeight * height) + lean, kTrunk, random);
    const std::vector<Clump> clumps = crown.drawClumps(random);
    std::vector<int> stalks;
    for (const Clump& clump : clumps) {
      stalks.push_back(skeleton.reach(fork, clump.centre - kUp * (clump.radii.y / 2), limb, random));
    }
    const bool isInLeaf = season != Season::Winter || stature.isEvergreen;
    for (size_t index = 0; index < clumps.size(); ++index) {
      for (const Sprig& sprig :
           growTwigs(skeleton, stalks[index], clumps[index], species_.twigsPerSquareMetre, random)) {
        const Random ofSprig(random.next());
        addSpurs(canvas, ofSprig, sprig, isInLeaf);
        if (species_.weeping > 0) addStrand(canvas, ofSprig, sprig, isInLeaf);
      }
    }
    skeleton.draw(canvas, trunkRadius, bark);
    addRoots(canvas, random, trunkRadius, bark);
  }

  Palette palette(const PaletteParameters& parameters) const override {
    Palette palette;
    paintHeartwood(palette);
    paint(palette, kBark, species_.bark, kRoughFinish);
    paint(palette, kBarkPatch, plain(0x55682f), kRoughFinish);
    paint(palette, kTwig, plain(0x54442f), kTwigFinish);
    paint(palette, kLeaves, inSeason(species_.leaves, parameters.season),
          stature.isEvergreen ? kNeedleFinish : kLeafFinish, tint);
    paint(palette, kFruit, inSeason(species_.fruit, parameters.season), kTwigFinish);
    return palette;
  }

 private:
  static MaterialIndex bark(const LogPoint& point) { return furrowedBark(point, 55_mm); }

  void addSpurs(Canvas& canvas, Random random, const Sprig& sprig, bool isInLeaf) const {
    constexpr int kSpurs = 6;
    constexpr float kSpurWidth = 6_mm;
    constexpr float kTilt = 0.6f;
    constexpr float kFruitRadius = 4_cm;
    for (int spur = 0; spur < kSpurs; ++spur) {
      const vec3 bud = sprig.tip + drawDirection(random) * vec3(1, 0.6f, 1) * species_.spurLength;
      const vec3 facing = normalize(kUp + sprig.outward * 0.8f + drawInBall(random) * kTilt);
      Random ofLeaves(random.next());
      if (canvas.keeps(kSpurWidth, bud)) canvas.line(sprig.tip, bud, kTwig.middle());
      if (!isInLeaf) continue;
      species_.rosette.draw(canvas, ofLeaves, bud, facing, sprig.shade);
      if (ofLeaves.unit() < species_.fruiting && canvas.keeps(kFruitRadius, bud)) {
        canvas.ball(bud - kUp * kFruitRadius, kFruitRadius, kFruit.at(ofLeaves.unit()));
      }
    }
  }

  void addStrand(Canvas& canvas, Random random, const Sprig& sprig, bool isInLeaf) const {
    constexpr float kLeafSpacing = 3_cm;
    constexpr float kLowest = 70_cm;
    constexpr float kStrandWidth = 12_mm;
    const float outward = length(inPlan(sprig.tip)) / crownRadius;
    const float drop = std::min(species_.weeping * random.between(0.5f, 1.2f) * outward, sprig.tip.y - kLowest);
    const vec3 end = sprig.tip - kUp * drop;
    if (canvas.keeps(kStrandWidth, end)) canvas.line(sprig.tip, end, isInLeaf ? kLeaves.middle() : kTwig.middle());
    const int leaves = isInLeaf ? roundToInt(drop / kLeafSpacing) : 0;
    for (int leaf = 0; leaf < leaves; ++leaf) {
      const vec3 aside = heading(static_cast<float>(leaf) * kGoldenAngle);
      const float size = species_.rosette.length.draw(random);
      canvas.leaf({.base = mix(sprig.tip, end, shareOf(leaf, leaves)),
                   .toTip = normalize(aside * 0.6f - kUp) * size,
                   .facing = aside,
                   .width = species_.rosette.slimness * size,
                   .outline = kNarrow,
                   .blade = kLeaves.at(sprig.shade + shareOf(leaf, leaves) / 5)});
    }
  }

  const Species& species_;
};

}  // namespace

std::unique_ptr<Design> designOak(int variant, Random& random) {
  return std::make_unique<CrownedTree>(kOak, variant, random);
}

std::unique_ptr<Design> designAppleTree(int variant, Random& random) {
  return std::make_unique<CrownedTree>(kApple, variant, random);
}

std::unique_ptr<Design> designPoplar(int variant, Random& random) {
  return std::make_unique<CrownedTree>(kPoplar, variant, random);
}

std::unique_ptr<Design> designWillow(int variant, Random& random) {
  return std::make_unique<CrownedTree>(kWillow, variant, random);
}

std::unique_ptr<Design> designPine(int variant, Random& random) {
  return std::make_unique<CrownedTree>(kPine, variant, random);
}

}  // namespace aleph::scenery
