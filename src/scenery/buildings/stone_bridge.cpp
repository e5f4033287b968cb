// Bridges of stone: a road on three arches, and a packhorse's way on one.

#include "scenery/buildings/stuffs.h"

namespace aleph::scenery {
namespace {

class StoneBridge final : public Design {
 public:
  StoneBridge(vec2 half, float camber, int arches) : half_(half), camber_(camber), arches_(arches) {}

  Measures measures() const override {
    return {.reach = half_ + vec2(kParapet.x + 10_cm, 0),
            .height = camber_ + kParapet.y,
            .depth = kDepth,
            .footprint = half_,
            .deckHeight = camber_};
  }

  Silhouette silhouette(Season) const override { return blockSilhouette(half_, camber_, kRubble.middle()); }

  void draw(Canvas& canvas, Random, Season) const override {
    for (const float hand : {-1.0f, 1.0f}) {
      addFace(canvas, hand * (half_.x + kParapet.x), hand, [this](float z) { return soffitAt(z); });
      addFace(canvas, hand * half_.x, -hand, [this](float z) { return deckAt(z) - 20_cm; });
    }
    const Bond setts(canvas, {24_cm, 14_cm});
    Sheet deck(canvas, Sheet::Plane::level(kUp), Rect::about({}, half_));
    deck.fill(deck.bounds(), [&](vec2 point) {
      const Unit sett = setts.at(point);
      return Relief{deckAt(point.y),
                    sett.onBed || sett.onSide ? kRubble.darkest() : kRubble.at(0.15f + 0.6f * sett.chance)};
    });
    deck.emboss(40_cm);
    Sheet vault(canvas, Sheet::Plane::level(-kUp), Rect::about({}, half_ + vec2(kParapet.x / 2, 0)));
    vault.fill(vault.bounds(),
               [&](vec2 point) { return Relief{-soffitAt(point.y), kRubble.at(setts.at(point).chance / 2)}; });
    vault.emboss(0);
  }

  Palette palette(const PaletteParameters& parameters) const override { return buildingPalette(parameters); }

 private:
  static constexpr vec2 kParapet{40_cm, 80_cm};
  static constexpr float kDepth = 2.2_m;
  static constexpr float kSpringing = -70_cm;  // About the water's level.
  static constexpr float kRing = 34_cm;        // The depth of an arch's stones.

  float deckAt(float z) const { return camber_ * (1 - square(z / half_.y)); }

  /// Of the point of an arch that is nearest: its middle, and its half span and rise.
  std::pair<float, vec2> archNear(float z) const {
    const float bay = 1.56f * half_.y / static_cast<float>(arches_);
    const float middle = bay * static_cast<float>(std::clamp(roundToInt(z / bay), -arches_ / 2, arches_ / 2));
    return {middle, {bay / 2 - 40_cm, deckAt(middle) - kRing - kSpringing}};
  }

  float soffitAt(float z) const {
    const auto [middle, radii] = archNear(z);
    const float across = (z - middle) / radii.x;
    return std::abs(across) < 1 ? kSpringing + radii.y * std::sqrt(1 - square(across)) : -kDepth;
  }

  void addFace(Canvas& canvas, float x, float hand, const std::function<float(float)>& footAt) const {
    constexpr float kCoping = 14_cm;
    Sheet face(canvas, Sheet::Plane::upright({x, 0, 0}, {hand, 0, 0}),
               {{-half_.y, -kDepth}, {half_.y, camber_ + kParapet.y}});
    face.confine([&](float z) { return Range{footAt(z), deckAt(z) + kParapet.y}; });
    layMasonry(face, face.bounds(), Masonry::Rubble);
    growMoss(face);
    face.fill(face.bounds(), [&](vec2 point) {
      if (point.y > deckAt(point.x) + kParapet.y - kCoping)
        return Relief{4_cm, kAshlar.at(chanceAt(floorToInt(point.x / 50_cm), 0))};
      const auto [middle, radii] = archNear(point.x);
      const vec2 round = (point - vec2(middle, kSpringing)) / (radii + kRing);
      if (length(round) > 1 || round.y < 0) return Relief{};
      const float stone = normalize(round + 1e-6f).x * radii.x / 22_cm;
      return Relief{4_cm, fraction(stone) < 0.12f ? kRubble.darkest() : kAshlar.at(chanceAt(floorToInt(stone), 1))};
    });
    face.emboss(kParapet.x / 2 + 10_cm);
    face.back(kParapet.x, kRubble.middle());
  }

  vec2 half_;
  float camber_;
  int arches_;
};

}  // namespace

std::unique_ptr<Design> designStoneBridge(int variant, Random& random) {
  return std::make_unique<StoneBridge>(vec2(1.8_m, 9_m), random.between(1.4_m, 1.7_m), variant % 2 == 0 ? 3 : 1);
}

std::unique_ptr<Design> designPackhorseBridge(int, Random& random) {
  return std::make_unique<StoneBridge>(vec2(1.4_m, 5_m), random.between(1_m, 1.2_m), 1);
}

}  // namespace aleph::scenery
