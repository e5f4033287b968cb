// A haystack, and washing on a line.

#include "scenery/buildings/stuffs.h"

namespace aleph::scenery {
namespace {

constexpr Ramp kHay{1, 7};
constexpr float kStackRadius = 1.7_m, kStackHeight = 3.4_m, kStackDepth = 50_cm;

/// It swells to a shoulder, from which its thatch runs to a point.
float stackRadiusAt(float height) {
  constexpr float kShoulder = 0.4f;
  const float share = height / kStackHeight;
  return kStackRadius * softMin(0.84f + share / 2, (1 - share) / (1 - kShoulder) * 1.15f, 0.3f);
}

void addHaystack(Canvas& canvas, Random&, Season) {
  constexpr float kStraggle = 6_cm;
  const auto distanceTo = [](vec3 point) { return (length(inPlan(point)) - stackRadiusAt(point.y)) / 1.5f; };
  canvas.solid({atHeight(vec2(-kStackRadius), -kStackDepth), atHeight(vec2(kStackRadius), kStackHeight)}, kStraggle,
               distanceTo, [](vec3 point, float depth) -> MaterialIndex {
                 const float straw = mottle(atHeight(normalize(inPlan(point) + 1e-6f) * 34.0f, point.y / 35_cm));
                 if (depth < kStraggle * (0.3f - straw / 3)) return 0;
                 return kHay.at(0.35f + 0.3f * point.y / kStackHeight + straw / 4 + mottle(point / 70_cm) / 8);
               });
}

constexpr float kLineHalf = 2.2_m, kLineHeight = 1.9_m;

class Washing final : public Design {
 public:
  Measures measures() const override {
    return {.reach = {kLineHalf + 10_cm, 35_cm}, .height = kLineHeight + 10_cm, .depth = 30_cm, .hinge = kHinge};
  }

  void draw(Canvas& canvas, Random random, Season) const override {
    addLine(canvas);
    addCloths(canvas, random, 0);
  }

  void drawPart(Canvas& canvas, Random random, Season, Part part) const override {
    part == Part::Fixed ? addLine(canvas) : addCloths(canvas, random, kHinge.y);
  }

  Palette palette(const PaletteParameters& parameters) const override { return buildingPalette(parameters); }

 private:
  static constexpr vec3 kHinge{0, kLineHeight - 20_cm, 0};

  static vec3 lineAt(float x) { return {x, kLineHeight - 20_cm * (1 - square(x / kLineHalf)), 0}; }

  static void addLine(Canvas& canvas) {
    for (const float x : {-kLineHalf, kLineHalf})
      addBeam(canvas, {x, -30_cm, 0}, {x, kLineHeight + 10_cm, 0}, vec2(10_cm), kPlank);
    if (canvas.resolves(3_cm))
      canvas.curve({lineAt(-kLineHalf), lineAt(0) - kUp * 20_cm, lineAt(kLineHalf)}, kEndGrain, {});
  }

  static void addCloths(Canvas& canvas, Random& random, float lowered) {
    constexpr Ramp kCloths[] = {kTrim, kPaint, kTrim, kBlooms, kTrim};
    float left = 20_cm - kLineHalf;
    for (const Ramp cloth : kCloths) {
      const float width = random.between(50_cm, 68_cm), drop = random.between(55_cm, 1.15_m);
      Sheet sheet(canvas, Sheet::Plane::upright(-kUp * lowered, {0, 0, 1}), {{left, 0}, {left + width, kLineHeight}});
      sheet.confine([&](float x) { return Range{lineAt(x).y - drop, lineAt(x).y}; });
      sheet.fill(sheet.bounds(), [&](vec2 point) {
        const float hanging = kLineHeight - point.y;
        return Relief{hanging * (0.1f * hanging + 0.04f * sine(point.x / 4_cm)), cloth.lightest()};
      });
      sheet.emboss(0);
      left += width + 14_cm;
    }
  }
};

}  // namespace

std::unique_ptr<Design> designHaystack(int, Random&) {
  const auto palette = [](const PaletteParameters&) {
    Palette hay;
    paint(hay, kHay, {0x5c4822, 0xac9050, 0xdcc480}, kMatteFinish);
    return hay;
  };
  const auto heightsAt = [](vec2 point) { return vec2(0, kStackHeight * (1 - square(length(point) / kStackRadius))); };
  return designFrom(
      {{.reach = vec2(kStackRadius), .height = kStackHeight, .depth = kStackDepth, .footprint = vec2(1.4_m)},
       addHaystack,
       palette,
       {heightsAt, kHay.middle(), kHay.middle()}});
}

std::unique_ptr<Design> designWashing(int, Random&) { return std::make_unique<Washing>(); }

}  // namespace aleph::scenery
