#include "scenery/layout/woods.h"

#include "land/noise.h"
#include "scenery/drawing/maths.h"

namespace aleph::scenery {

Habitat habitatAt(const Survey& survey, const land::Field& moods, vec2 offset) {
  const auto here = [&](const land::Field& field) { return survey.valueAt(field, offset); };
  return {here(survey.shape.height),
          here(survey.cover.forest),
          here(survey.cover.rock),
          here(survey.shape.shore),
          here(moods),
          survey.useAt(offset).growing()};
}

std::optional<Kind> treeFor(const Habitat& habitat, Random& random) {
  constexpr float kWoodedShare = 0.82f;  // Of squares of 8 m, which makes 210 trees in a 128 m square.
  constexpr float kLoneShare = 0.016f;
  constexpr float kBankShare = 0.3f;
  const bool isByWater = habitat.shore < 9_m && habitat.height < 400_m;
  const float open = habitat.crop == Crop::Pasture ? kLoneShare / 3
                     : habitat.crop != Crop::None  ? 0
                     : isByWater                   ? kBankShare
                                                   : kLoneShare;
  if (random.unit() >= blend(open, kWoodedShare, habitat.forest) * (1 - habitat.rock)) return std::nullopt;
  if (isByWater) return random.unit() < 0.6f ? Kind::Willow : Kind::Birch;
  const float coldness =
      habitat.mood * 1.3f + smoothstep(60_m, 600_m, habitat.height) * 0.9f + drawWithin(random, 0.35f);
  if (coldness > (habitat.forest < 0.5f ? 0.6f : 0.3f))
    return random.unit() < 0.08f + habitat.height / 1800_m ? Kind::Pine : Kind::Spruce;
  return random.unit() < (habitat.shore < 25_m ? 0.6f : 0.3f) ? Kind::Birch : Kind::Oak;
}

float growthFor(const Habitat& habitat, Random& random) {
  constexpr Range kOld{1.2f, 1.45f}, kYoung{0.5f, 0.75f}, kGrown{0.85f, 1.1f};
  const float age = random.unit();
  return (age > 0.86f   ? kOld
          : age < 0.16f ? kYoung
                        : kGrown)
             .draw(random) *
         (1 - 0.4f * smoothstep(520_m, 800_m, habitat.height));
}

void openClearings(uint64_t seed, Survey& survey) {
  constexpr float kApart = 70_m;
  const land::Field thinness = land::noise(hashOf(seed, 6), kApart, survey.grid);
  for (int z = survey.grid.first.y; z < survey.grid.end().y; ++z) {
    for (int x = survey.grid.first.x; x < survey.grid.end().x; ++x)
      survey.cover.forest.at(x, z) *= smoothstep(0.44f, 0.36f, thinness.at(x, z));
  }
}

land::Field treeMoodsOn(const land::Land& land, const land::Grid& grid) {
  return land::noise(hashOf(land.seed(), 0), 110_m, grid);
}

}  // namespace aleph::scenery
