#pragma once

#include <memory>

#include "scenery/drawing/canvas.h"

namespace aleph::scenery {

/// All that changes a palette. See `paletteOf`.
struct PaletteParameters {
  Season season = Season::Summer;
  float glow = 0;
  int colourVariant = 0;
};

/// One thing, at no resolution. Making it draws only its main dimensions from the seed, and is quick. `draw` draws
/// the same numbers at every scale and in every season, so that each twig and stone stays where it is.
class Design {
 public:
  virtual ~Design() = default;

  virtual Measures measures() const = 0;
  virtual void draw(Canvas& canvas, Random random, Season season) const = 0;
  /// For a design whose measures have a hinge.
  virtual void drawPart(Canvas& /*canvas*/, Random /*random*/, Season /*season*/, Part /*part*/) const {}
  virtual Interior interior(Random /*random*/, bool /*hasBook*/) const { return {}; }
  /// Only a tall thing has one. It outlives the design.
  virtual Silhouette silhouette(Season /*season*/) const { return {}; }
  virtual Palette palette(const PaletteParameters& parameters) const = 0;
  /// The upward normal of the smooth roof over a point of the plan. Is empty for a thing without one.
  virtual std::function<vec3(vec2)> roofNormals() const { return {}; }
};

/// The variant chooses among a few styles, so that the first three differ plainly. The rest is left to chance.
using Designer = std::unique_ptr<Design>(int variant, Random& random);

Designer designOak, designBirch, designSpruce, designWillow, designPine, designPoplar, designAppleTree;
Designer designBush, designBramble, designHedge, designGrass, designFlowers, designFern, designReeds, designTufts;
Designer designVegetables, designFallenTrunk, designStump, designMushrooms;
Designer designBoulder, designMossyRock, designPebbles, designOutcrop;
Designer designCottage, designFarmhouse, designBrickHouse, designBrickCottage, designStoneHouse, designChalet;
Designer designInn, designMill, designChurch, designBarn, designShed, designFurniture;
Designer designBridge, designStoneBridge, designPackhorseBridge, designJetty, designBoat, designMillWheel;
Designer designRuin, designWell, designMarketCross, designGravestone, designStoneWall, designFence, designGate;
Designer designLamp, designSignpost, designFingerboard, designLetter, designCart, designWashing, designHaystack;

/// A design with no dimensions of its own to keep.
struct SimpleDesign final : Design {
  struct Parts {
    Measures measures;
    std::function<void(Canvas&, Random&, Season)> draw;
    std::function<Palette(const PaletteParameters&)> palette;
    Silhouette silhouette;
  };

  explicit SimpleDesign(Parts given) : parts(std::move(given)) {}

  Measures measures() const override { return parts.measures; }
  void draw(Canvas& canvas, Random random, Season season) const override { parts.draw(canvas, random, season); }
  Silhouette silhouette(Season) const override { return parts.silhouette; }
  Palette palette(const PaletteParameters& parameters) const override { return parts.palette(parameters); }

  Parts parts;
};

inline std::unique_ptr<Design> designFrom(SimpleDesign::Parts parts) {
  return std::make_unique<SimpleDesign>(std::move(parts));
}

/// A block as high as `height`, over a rectangle about the pivot.
inline Silhouette blockSilhouette(vec2 half, float height, MaterialIndex material) {
  return {[=](vec2 point) { return vec2(0, distanceToRectangle(point, half) < 0 ? height : 0); }, material, material};
}

template <typename Style, size_t kCount>
const Style& styleOf(int variant, const Style (&styles)[kCount]) {
  return styles[static_cast<size_t>(variant) % kCount];
}

}  // namespace aleph::scenery
