// Patches of grass, meadow flowers, reeds and ferns.

#include "scenery/plants/plant.h"

namespace aleph::scenery {
namespace {

constexpr float kStalkDepth = 15_cm;
constexpr float kBladeWidth = 14_mm;  // With its shadow, which is what the eye takes for it.

constexpr Ramp kGreens{1, 6};
constexpr Ramp kSeeds = kGreens.then(1);
constexpr Ramp kPetals = kSeeds.then(2);
constexpr Ramp kSecondPetals = kPetals.then(2);
constexpr Ramp kEyes = kSecondPetals.then(2);  // One for each kind of petal.
static_assert(kEyes.lightest() < kSmallPalette);

constexpr SeasonalColours kGrassColours{{{0x2e5420, 0x4e8030, 0x84a848},
                                         {0x2c4c20, 0x4e742c, 0x869646},
                                         {0x4f5a26, 0x8e8c3e, 0xc9b266},
                                         {0x57523a, 0x8d8058, 0xbcae86}}};
constexpr SeasonalColours kSeedColours{{plain(0xb2c878), plain(0xcfc284), plain(0xcdb07a), plain(0xb5a482)}};

/// A round patch of low plants.
class Patch : public Design {
 public:
  Patch(Range heights, Range radii, Random& random)
      : height(heights.draw(random)), radius(radii.draw(random)), tint(drawLeafTint(random)) {}

  Measures measures() const override { return {.reach = vec2(radius), .height = height, .depth = kStalkDepth}; }

 protected:
  /// Where plant `index` of `count` stands, `margin` inside the edge. The first is in the middle.
  vec3 drawPlace(Random& random, int index, int count, float margin) const {
    const float stray = (radius - margin) / std::sqrt(static_cast<float>(count)) * 0.7f;
    return onDisc(index, count, radius - margin - stray) + drawInBall(random) * vec3(stray, 0, stray);
  }

  float height, radius;
  vec3 tint;
};

/// Blades that fan out from one crown and bow over, to `spread` from it.
void addTuft(Canvas& canvas, Random& random, vec3 crown, int blades, float height, float spread) {
  constexpr float kCrownShare = 0.25f;  // Of the spread.
  constexpr Range kLength{0.45f, 1};
  constexpr float kShadeStray = 0.18f;
  const float tone = drawWithin(random, kShadeStray);
  for (int blade = 0; blade < blades; ++blade) {
    const vec3 outward = onDisc(blade, blades, spread);
    const float top = height * kLength.draw(random);
    const float shade = tone + drawWithin(random, kShadeStray);
    const vec3 foot = crown + outward * kCrownShare;
    const float bow = shareOf(blade, blades) * 0.55f;
    const Curve path{foot - kUp * kStalkDepth, foot + kUp * top, crown + outward + kUp * (top * (1 - bow))};
    if (canvas.keeps(kBladeWidth, path.end)) {
      canvas.curve(path, kGreens, {shade, shade + 0.95f});
    } else if (blade % 4 == 0 || blade >= blades - 3) {  // The outermost keep the outline.
      canvas.dot(path.end, kGreens.at(shade + 0.7f));
    }
  }
}

/// A stem that leans, from under the ground to `head`.
Curve stemTo(vec3 foot, vec3 head) { return {foot - kUp * kStalkDepth, {foot.x, 0.7f * head.y, foot.z}, head}; }

class Grass final : public Patch {
 public:
  using Patch::Patch;

  void draw(Canvas& canvas, Random random, Season) const override {
    constexpr int kTufts = 15;
    constexpr int kBlades = 44;
    constexpr float kSpread = 26_cm;
    constexpr Range kTuftHeight{0.75f, 0.38f};  // Shares of the patch's height, from its middle to its edge.
    constexpr int kStalks = 3;
    for (int tuft = 0; tuft < kTufts; ++tuft) {
      const vec3 crown = drawPlace(random, tuft, kTufts, kSpread);
      const float share = kTuftHeight.at(shareOf(tuft, kTufts));
      addTuft(canvas, random, crown, kBlades, share * height, kSpread);
      for (int stalk = 0; stalk < kStalks; ++stalk) {
        const vec3 lean = drawInBall(random) * vec3(kSpread, 0, kSpread);
        addSeedHead(canvas, stemTo(crown, crown + lean + kUp * (height * (share + random.between(0.05f, 0.24f)))));
      }
    }
  }

  Palette palette(const PaletteParameters& parameters) const override {
    Palette palette;
    paint(palette, kGreens, inSeason(kGrassColours, parameters.season), kLeafFinish, tint);
    paint(palette, kSeeds, inSeason(kSeedColours, parameters.season), kLeafFinish);
    return palette;
  }

 private:
  static void addSeedHead(Canvas& canvas, const Curve& stalk) {
    constexpr float kHeadStart = 0.84f;  // A share of the stalk.
    constexpr float kHeadRadius = 9_mm;
    if (canvas.keeps(2 * kBladeWidth, stalk.end)) canvas.curve(stalk, kGreens, {0.3f, 1.2f});
    canvas.log({stalk.at(kHeadStart), stalk.end, kHeadRadius, kHeadRadius / 2}, 0,
               [](const LogPoint&) { return kSeeds.middle(); });
  }
};

/// A few tufts of grass. They are drawn large and stood up small, which makes their blades finer than the ground's.
class Tufts final : public Patch {
 public:
  using Patch::Patch;

  void draw(Canvas& canvas, Random random, Season) const override {
    constexpr int kTufts = 5;
    constexpr int kBlades = 60;
    constexpr float kSpread = 50_cm;
    for (int tuft = 0; tuft < kTufts; ++tuft) {
      const vec3 crown = drawPlace(random, tuft, kTufts, kSpread);
      addTuft(canvas, random, crown, kBlades, height * (1 - 0.1f * static_cast<float>(tuft)), kSpread);
    }
  }

  Palette palette(const PaletteParameters& parameters) const override {
    Palette palette;
    paint(palette, kGreens, inSeason(kGrassColours, parameters.season), kNeedleFinish, tint * 0.92f);
    return palette;
  }
};

/// Tall blades, and the brown heads of bulrushes.
class Reeds final : public Patch {
 public:
  using Patch::Patch;

  void draw(Canvas& canvas, Random random, Season) const override {
    constexpr int kTufts = 12;
    constexpr int kBlades = 16;
    constexpr float kSpread = 30_cm;
    constexpr float kHeadRadius = 18_mm;
    for (int tuft = 0; tuft < kTufts; ++tuft) {
      const vec3 crown = drawPlace(random, tuft, kTufts, kSpread);
      addTuft(canvas, random, crown, kBlades, 0.9f * height, kSpread);
      const vec3 lean = drawInBall(random) * vec3(kSpread / 2, 0, kSpread / 2);
      const Curve stalk = stemTo(crown, crown + lean + kUp * ((height - kHeadRadius) * random.between(0.75f, 1)));
      if (canvas.keeps(3 * kBladeWidth, stalk.end)) canvas.curve(stalk, kGreens, {0.3f, 0.9f});
      canvas.log({stalk.at(0.82f), stalk.end, kHeadRadius, kHeadRadius}, 0,
                 [](const LogPoint&) { return kSeeds.middle(); });
    }
  }

  Palette palette(const PaletteParameters& parameters) const override {
    Palette palette;
    paint(palette, kGreens, inSeason(kGrassColours, parameters.season), kLeafFinish, tint);
    paint(palette, kSeeds, plain(0x4c3020), kTwigFinish);
    return palette;
  }
};

struct Flower {
  int petals = 0;     ///< 0 for a spike of bells.
  float radius = 0;   ///< Of a bloom.
  float cupping = 0;  ///< The slope of its petals.
  Range height{};     ///< Shares of the patch's.
  Colours colours{};
  uint32_t eye = 0;
};

constexpr Flower kDaisy{9, 34_mm, 0.05f, {0.45f, 0.8f}, {0xe9e8dc, 0xf3f2ea, 0xfdfcf6}, 0xf0bc1c};
constexpr Flower kPoppy{5, 4_cm, 0.6f, {0.6f, 1}, {0xc41e14, 0xd82c18, 0xec3c1c}, 0x241c20};
constexpr Flower kCornflower{7, 28_mm, 0.35f, {0.55f, 0.9f}, {0x3c5ccc, 0x4c70dc, 0x6488ec}, 0x3c2c84};
constexpr Flower kButtercup{5, 22_mm, 0.5f, {0.35f, 0.65f}, {0xf0bc14, 0xf6cc20, 0xfcdc30}, 0xd89c14};
constexpr Flower kLupin{0, 32_mm, 0, {0.65f, 1}, {0x6444b4, 0x8462cc, 0xac8ce4}, 0xd8c8ec};

/// Two kinds of flower among grass.
class Flowers final : public Patch {
 public:
  using Pair = std::array<Flower, 2>;

  Flowers(const Pair& kinds, Random& random) : Patch({62_cm, 75_cm}, {90_cm, 1.1_m}, random), kinds_(kinds) {}

  void draw(Canvas& canvas, Random random, Season season) const override {
    constexpr int kTufts = 13;
    constexpr int kBlades = 26;
    constexpr int kStems = 76;
    constexpr float kSpread = 22_cm;
    constexpr float kLean = 10_cm;
    constexpr float kBloomRoom = 5_cm;
    constexpr float kFirstKindShare = 0.55f;
    for (int tuft = 0; tuft < kTufts; ++tuft) {
      const vec3 crown = drawPlace(random, tuft, kTufts, kSpread);
      addTuft(canvas, random, crown, kBlades, height / 2, kSpread);
    }
    for (int stem = 0; stem < kStems; ++stem) {
      const vec3 foot = drawPlace(random, stem, kStems, kLean + kBloomRoom);
      const int kind = random.unit() < kFirstKindShare ? 0 : 1;
      const vec3 lean = drawInBall(random) * vec3(kLean, 0, kLean);
      const float top = (height - kBloomRoom) * kinds_[kind].height.draw(random);
      const vec3 facing = normalize(kUp + drawInBall(random) * 0.9f);
      const Curve path = stemTo(foot, foot + lean + kUp * top);
      if (canvas.keeps(2 * kBladeWidth, path.end)) canvas.curve(path, kGreens, {0, 0.7f});
      if (season == Season::Winter) {
        canvas.dot(path.end, kSeeds.middle());
      } else if (kinds_[kind].petals == 0) {
        addSpike(canvas, path, kind);
      } else {
        addBloom(canvas, path.end, facing, kind);
      }
    }
  }

  Palette palette(const PaletteParameters& parameters) const override {
    const vec3 fading = parameters.season == Season::Autumn ? vec3(0.86f, 0.76f, 0.62f) : vec3(1);
    Palette palette;
    paint(palette, kGreens, inSeason(kGrassColours, parameters.season), kLeafFinish, tint);
    paint(palette, kSeeds, inSeason(kSeedColours, parameters.season), kLeafFinish);
    paint(palette, kPetals, kinds_[0].colours, kLeafFinish, fading);
    paint(palette, kSecondPetals, kinds_[1].colours, kLeafFinish, fading);
    paint(palette, kEyes, {kinds_[0].eye, 0, kinds_[1].eye}, kTwigFinish);
    return palette;
  }

 private:
  static Ramp petalsOf(int kind) { return kind == 0 ? kPetals : kSecondPetals; }

  void addBloom(Canvas& canvas, vec3 centre, vec3 facing, int kind) const {
    constexpr uint8_t kPetal[] = {4, 8, 10, 7};
    const Flower& flower = kinds_[kind];
    for (int petal = 0; petal < flower.petals; ++petal) {
      const vec3 spoke = around(facing, kTurn * shareOf(petal, flower.petals));
      canvas.leaf({.base = centre,
                   .toTip = normalize(spoke + facing * flower.cupping) * flower.radius,
                   .facing = facing,
                   .width = flower.radius * 5.5f / static_cast<float>(flower.petals),
                   .outline = kPetal,
                   .blade = petalsOf(kind).at(static_cast<float>(petal % 2))});
    }
    if (!canvas.resolves(flower.radius / 2)) return canvas.dot(centre, petalsOf(kind).lightest());
    canvas.ball(centre + facing * 3_mm, flower.radius / 4, kEyes.at(static_cast<float>(kind)));
  }

  void addSpike(Canvas& canvas, const Curve& stem, int kind) const {
    constexpr int kBells = 60;
    constexpr float kSpikeStart = 0.68f;  // A share of the stem.
    for (int bell = 0; bell < kBells; ++bell) {
      const float share = shareOf(bell, kBells);
      const vec3 place = stem.at(blend(kSpikeStart, 1, share));
      const vec3 outward = heading(static_cast<float>(bell) * kGoldenAngle) * (kinds_[kind].radius * (1 - share));
      const MaterialIndex colour =
          share > 0.85f ? kEyes.at(static_cast<float>(kind)) : petalsOf(kind).at(share + chanceAt(bell, 0) / 3);
      canvas.line(place, canvas.resolves(kinds_[kind].radius) ? place + outward : place, colour);
    }
  }

  const Pair& kinds_;
};

/// Shuttlecocks of arching fronds.
class Fern final : public Patch {
 public:
  using Patch::Patch;

  void draw(Canvas& canvas, Random random, Season season) const override {
    constexpr int kCrowns = 3;
    constexpr int kFronds = 13;
    constexpr float kCrownOffset = 0.36f;  // A share of the radius.
    constexpr Range kCrownSize{1, 0.68f};
    constexpr Range kSpread{0.35f, 1};  // From the youngest frond to the oldest, as is the next.
    constexpr Range kTipHeight{0.97f, 0.3f};
    const float stature = season == Season::Winter ? height / 2 : height;
    const float firstBearing = random.between(0, kTurn);
    for (int crown = 0; crown < kCrowns; ++crown) {
      const vec3 foot = heading(firstBearing + kTurn * shareOf(crown, kCrowns)) * (kCrownOffset * radius);
      const float size = kCrownSize.at(shareOf(crown, kCrowns - 1));
      canvas.line(foot - kUp * kStalkDepth, foot, kSeeds.middle());
      for (int frond = 0; frond < kFronds; ++frond) {
        const float age = shareOf(frond, kFronds - 1);
        const vec3 outward = heading(static_cast<float>(frond) * kGoldenAngle + drawWithin(random, 15_deg));
        const vec3 spread = outward * ((1 - kCrownOffset) * radius * size * kSpread.at(age));
        const vec3 pull = foot + spread * 0.35f + kUp * (stature * size * (1 - age / 8));
        const Curve path{foot, pull, foot + spread + kUp * (stature * size * kTipHeight.at(age))};
        addFrond(canvas, path, cross(outward, kUp), size, 0.75f - age / 2 + drawWithin(random, 0.12f));
      }
    }
  }

  Palette palette(const PaletteParameters& parameters) const override {
    constexpr SeasonalColours kFrondColours{{{0x3c7428, 0x68a83a, 0xa4d05c},
                                             {0x285a26, 0x468434, 0x80b048},
                                             {0x7a421c, 0xb0702a, 0xc0a440},
                                             {0x54341e, 0x7c4e2a, 0x9c6c3c}}};
    Palette palette;
    paint(palette, kGreens, inSeason(kFrondColours, parameters.season), kLeafFinish, tint);
    paint(palette, kSeeds, plain(0x5f5a28), kTwigFinish);
    return palette;
  }

 private:
  static void addFrond(Canvas& canvas, const Curve& rib, vec3 side, float size, float shade) {
    constexpr uint8_t kToothed[] = {8, 10, 7, 9, 6, 7, 4, 4, 1};
    constexpr int kPairs = 19;
    constexpr float kBareShare = 0.14f;
    constexpr float kLongestPinna = 15_cm;
    constexpr float kPinnaWidth = 34_mm;
    canvas.curve(rib, kGreens, {shade - 0.4f, shade});
    for (int pair = 0; pair < kPairs; ++pair) {
      const float share = shareOf(pair, kPairs);
      const float along = blend(kBareShare, 1, share * (0.7f + 0.3f * share));
      const vec3 forward = rib.directionAt(along);
      const float length = size * kLongestPinna * std::min(0.45f + 2 * share, 1.5f * (1 - share) + 0.06f);
      for (const float hand : {-1.0f, 1.0f}) {
        canvas.leaf({.base = rib.at(along),
                     .toTip = normalize(side * hand + forward * 0.25f - kUp * 0.15f) * length,
                     .facing = cross(side, forward),
                     .width = size * kPinnaWidth,
                     .outline = kToothed,
                     .blade = kGreens.at(shade + share / 4)});
      }
    }
  }
};

}  // namespace

std::unique_ptr<Design> designGrass(int variant, Random& random) {
  constexpr Range kHeights[] = {{60_cm, 70_cm}, {40_cm, 50_cm}, {80_cm, 90_cm}};
  return std::make_unique<Grass>(styleOf(variant, kHeights), Range{85_cm, 1.05_m}, random);
}

std::unique_ptr<Design> designFlowers(int variant, Random& random) {
  static constexpr Flowers::Pair kPairs[] = {
      {kDaisy, kPoppy}, {kButtercup, kLupin}, {kCornflower, kDaisy}, {kPoppy, kCornflower}, {kDaisy, kButtercup}};
  return std::make_unique<Flowers>(styleOf(variant, kPairs), random);
}

std::unique_ptr<Design> designTufts(int, Random& random) {
  return std::make_unique<Tufts>(Range{85_cm, 1_m}, Range{1.1_m, 1.3_m}, random);
}

std::unique_ptr<Design> designReeds(int, Random& random) {
  return std::make_unique<Reeds>(Range{1.6_m, 1.9_m}, Range{95_cm, 1.15_m}, random);
}

std::unique_ptr<Design> designFern(int, Random& random) {
  return std::make_unique<Fern>(Range{70_cm, 95_cm}, Range{1.05_m, 1.25_m}, random);
}

}  // namespace aleph::scenery
