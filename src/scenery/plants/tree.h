#pragma once

#include "scenery/plants/plant.h"

namespace aleph::scenery {

/// The main dimensions of a tree. A stouter one is lower and wider.
struct Stature {
  Range height, crownRadius, trunkRadius;  ///< From the stoutest to the slimmest.
  float crownFoot = 0;                     ///< Shares of the height: where the leaves begin,
  float widest = 0;                        ///< and where the crown is widest. A cone is widest at its foot.
  bool isEvergreen = false;
};

class Tree : public Design {
 public:
  Tree(const Stature& kind, int variant, Random& random) : stature(kind) {
    constexpr Range kSlimness[] = {{0.35f, 0.65f}, {0.75f, 1}, {0, 0.25f}};
    const float slimness = styleOf(variant, kSlimness).draw(random);
    height = stature.height.at(slimness);
    crownRadius = stature.crownRadius.at(slimness);
    trunkRadius = stature.trunkRadius.at(slimness);
    tint = drawLeafTint(random);
  }

  Measures measures() const override {
    return {.reach = vec2(crownRadius), .height = height, .depth = kRootDepth, .footprint = vec2(trunkRadius)};
  }

  Silhouette silhouette(Season season) const override {
    constexpr float kBillow = 1.3_m;
    const auto heightsAt = [shape = stature, top = height, radius = 0.9f * crownRadius](vec2 point) {
      const float outward = length(point) / radius + mottle(point / kBillow + top) / 9;
      const float swell = shape.widest == shape.crownFoot ? 1 - outward : std::sqrt(saturate(1 - square(outward)));
      return top * vec2(blend(shape.widest, shape.crownFoot, swell), blend(shape.widest, 1, std::min(swell, 0.97f)));
    };
    if (season == Season::Winter && !stature.isEvergreen) return {heightsAt, kTwig.middle(), kTwig.middle(), 0.5f};
    return {heightsAt, kLeaves.middle(), kLeaves.middle(), 0.92f};
  }

 protected:
  const Stature& stature;
  float height, crownRadius, trunkRadius;
  vec3 tint;
};

}  // namespace aleph::scenery
