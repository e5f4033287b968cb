#pragma once

#include "core/hash.h"
#include "scenery/layout/survey.h"
#include "scenery/layout/thing.h"

namespace aleph::scenery {

/// The ground at a point, as far as it decides what grows there.
struct Habitat {
  float height = 0;
  float forest = 0;
  float rock = 0;
  float shore = 0;
  float mood = 0;  ///< About -0.5 to 0.5, and alike over tens of metres, so that kinds stand in drifts.
  Crop crop = Crop::None;
};

Habitat habitatAt(const Survey& survey, const land::Field& moods, vec2 offset);
inline Habitat habitatAt(const Survey& survey, const land::Field& moods, ivec2 sample) {
  const auto here = [&](const land::Field& field) { return field.at(sample.x, sample.y); };
  return {here(survey.shape.height),
          here(survey.cover.forest),
          here(survey.cover.rock),
          here(survey.shape.shore),
          here(moods),
          survey.useAt(sample.x, sample.y).growing()};
}

/// The side of a square that draws one tree, or none.
inline constexpr float kTreeSquareMetres = 8;

std::optional<Kind> treeFor(const Habitat& habitat, Random& random);
/// A tree's scale: a few are old, more are young, and all are stunted near the tree line.
float growthFor(const Habitat& habitat, Random& random);

/// Opens clearings in the woods.
void openClearings(uint64_t seed, Survey& survey);

/// `Habitat::mood` for trees.
land::Field treeMoodsOn(const land::Land& land, const land::Grid& grid);

}  // namespace aleph::scenery
