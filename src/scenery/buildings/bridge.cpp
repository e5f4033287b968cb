// A footbridge of planks, on trestles, between two abutments of stone.

#include "scenery/buildings/stuffs.h"

namespace aleph::scenery {
namespace {

class Bridge final : public Design {
 public:
  enum class Railing { Crosses, Balusters, Rails };

  Bridge(Railing railing, Random& random) : railing_(railing), camber_(random.between(90_cm, 1.1_m)) {}

  Measures measures() const override {
    return {.reach = {kHalfWidth + kPillar, kHalfSpan + kPillar / 2},
            .height = camber_ + kPostHeight,
            .depth = kPileDepth,
            .footprint = {kHalfWidth, kHalfSpan},
            .deckHeight = camber_};
  }

  void draw(Canvas& canvas, Random, Season) const override {
    for (const float hand : {-1.0f, 1.0f}) {
      for (int bay = 0; bay < kBays; ++bay) addBay(canvas, hand, bay);
      addAbutment(canvas, hand);
    }
    for (int post = 3; post < kBays; post += 3) addTrestle(canvas, postAt(post));
    layDeck(canvas);
  }

  Silhouette silhouette(Season) const override {
    return blockSilhouette({kHalfWidth, kHalfSpan}, camber_, kPlank.middle());
  }

  Palette palette(const PaletteParameters& parameters) const override { return buildingPalette(parameters); }

 private:
  static constexpr float kHalfSpan = 9_m;
  static constexpr float kHalfWidth = 1.4_m;
  static constexpr int kBays = 12;
  static constexpr float kPileDepth = 2.6_m;
  static constexpr float kPostHeight = 1.14_m;
  static constexpr float kPillar = 50_cm;  // Its side.
  static constexpr float kPlankThickness = 6_cm;
  static constexpr vec2 kStringer{16_cm, 28_cm};

  static float postAt(int post) { return kHalfSpan * (2 * shareOf(post, kBays) - 1); }
  vec3 onDeck(float x, float z, float above = 0) const { return {x, camber_ * (1 - square(z / kHalfSpan)) + above, z}; }

  /// Each plank is level, and has a length and a shade of its own.
  void layDeck(Canvas& canvas) const {
    constexpr float kPlankWidth = 20_cm;
    constexpr float kRaggedness = 8_cm;
    const float gap = canvas.resolves(2_cm) ? canvas.voxel() : 0;
    for (int plank = 0; plank < roundToInt(2 * kHalfSpan / kPlankWidth); ++plank) {
      const float z = static_cast<float>(plank) * kPlankWidth - kHalfSpan;
      const float top = onDeck(0, z + kPlankWidth / 2).y;
      const Box box{{-kHalfWidth - kRaggedness * chanceAt(plank, 0), top - kPlankThickness, z},
                    {kHalfWidth + kRaggedness * chanceAt(plank, 1), top, z + kPlankWidth - gap}};
      const float tone = 0.5f * chanceAt(plank, 2) - 0.1f;
      canvas.box(box, [&](vec3 point) {
        const vec2 nail = abs(vec2(std::abs(point.x) - kHalfWidth + 24_cm, std::abs(point.z - box.centre().z) - 5_cm));
        if (gap > 0 && std::max(nail.x, nail.y) < 11_mm) return kIron.middle();
        return kPlank.at(tone + 0.8f * grainAt({point.z, point.x + 3 * z}));
      });
    }
  }

  /// A post, and the stringer and the railing from it to the next.
  void addBay(Canvas& canvas, float hand, int bay) const {
    constexpr float kHandrail = 1_m;
    constexpr float kKneeRail = 16_cm;
    constexpr vec2 kPost{12_cm, 12_cm};
    constexpr vec2 kSlat{6_cm, 6_cm};
    constexpr int kBalusters = 6;
    const auto at = [&](float share, float above, float inset = 0) {
      return onDeck(hand * (kHalfWidth - inset), blend(postAt(bay), postAt(bay + 1), share), above);
    };
    const float under = -kPlankThickness - kStringer.y / 2;
    addBeam(canvas, at(0, under, kStringer.x), at(1.01f, under, kStringer.x), kStringer, kTimber);
    addBeam(canvas, at(0, kHandrail), at(1.01f, kHandrail), {14_cm, 8_cm}, kPlank);
    addBeam(canvas, at(0, kKneeRail), at(1, kKneeRail), kSlat, kPlank);
    if (railing_ == Railing::Crosses) {
      for (const float share : {0.0f, 1.0f})
        addBeam(canvas, at(share, kKneeRail), at(1 - share, kHandrail - kSlat.y), kSlat, kPlank);
    } else if (railing_ == Railing::Rails) {
      addBeam(canvas, at(0, 58_cm), at(1, 58_cm), {4_cm, 14_cm}, kPlank);
    } else {
      for (int slat = 1; slat < kBalusters; ++slat) {
        addBeam(canvas, at(shareOf(slat, kBalusters), kKneeRail), at(shareOf(slat, kBalusters), kHandrail), kSlat,
                kPlank);
      }
    }
    if (bay > 0) addBeam(canvas, at(0, 2 * under), at(0, kPostHeight), kPost, kTimber);
  }

  void addTrestle(Canvas& canvas, float z) const {
    constexpr vec2 kCap{22_cm, 20_cm};
    constexpr vec2 kPile{20_cm, 20_cm};
    constexpr vec2 kBrace{10_cm, 10_cm};
    constexpr float kBraceDrop = 1_m;
    const float under = -kPlankThickness - kStringer.y - kCap.y / 2;
    addBeam(canvas, onDeck(-kHalfWidth - kCap.x, z, under), onDeck(kHalfWidth + kCap.x, z, under), kCap, kTimber);
    for (const float hand : {-1.0f, 1.0f}) {
      const vec3 head = onDeck(hand * (kHalfWidth - kStringer.x), z, under);
      const vec3 knee = head - kUp * kBraceDrop;
      addBeam(canvas, {head.x, -kPileDepth, z}, head, kPile, kTimber);
      addBeam(canvas, knee, head * vec3(-1, 1, 1), kBrace, kTimber);
      for (const float way : {-1.0f, 1.0f}) {
        addBeam(canvas, knee, onDeck(head.x, z + way * 1.2f * kBraceDrop, under + kCap.y), kBrace, kTimber);
      }
    }
  }

  /// A footing under the deck's end, and a pillar to each side of it.
  static void addAbutment(Canvas& canvas, float way) {
    constexpr float kFooting = 1.2_m;  // Its length and its depth.
    constexpr float kPillarHeight = 1.1_m;
    const auto boxAt = [](vec2 centre, vec2 half, Range heights) {
      return Box{atHeight(centre - half, heights.least), atHeight(centre + half, heights.most)};
    };
    const vec2 middle(0, way * (kHalfSpan - kFooting / 2));
    addPier(canvas, boxAt(middle, {kHalfWidth, kFooting / 2}, {-kFooting, -kPlankThickness}), Masonry::Rubble);
    for (const float hand : {-1.0f, 1.0f}) {
      const vec2 centre(hand * (kHalfWidth + 20_cm), way * (kHalfSpan - 10_cm));
      addPier(canvas, boxAt(centre, vec2(kPillar / 2), {-kFooting, kPillarHeight}), Masonry::Rubble);
      addSlab(canvas, boxAt(centre, vec2(kPillar / 2 + 5_cm), {kPillarHeight, kPillarHeight + 10_cm}));
    }
  }

  Railing railing_;
  float camber_;
};

}  // namespace

std::unique_ptr<Design> designBridge(int variant, Random& random) {
  constexpr Bridge::Railing kRailings[] = {Bridge::Railing::Crosses, Bridge::Railing::Balusters,
                                           Bridge::Railing::Rails};
  return std::make_unique<Bridge>(styleOf(variant, kRailings), random);
}

}  // namespace aleph::scenery
