#include "aleph/generators.h"

#include <fmt/ranges.h>

#include "api/conversions.h"
#include "core/error.h"
#include "core/hash.h"
#include "scenery/catalogue.h"
#include "scenery/rat.h"

namespace aleph {

std::vector<std::string_view> generators() {
  std::vector<std::string_view> names;
  for (int kind = 0; kind < scenery::kKinds; ++kind) names.push_back(nameOf(static_cast<scenery::Kind>(kind)));
  names.emplace_back("rat");
  return names;
}

Model generate(std::string_view generator, const Recipe& recipe) {
  const std::vector<std::string_view> names = generators();
  const auto kind = std::ranges::find(names, generator) - names.begin();
  if (kind == std::ssize(names)) refuse("there is no generator {}; use {}", excerpt(generator), fmt::join(names, ", "));
  if (recipe.voxelsPerMetre < Recipe::kLeastVoxelsPerMetre || recipe.voxelsPerMetre > Recipe::kMostVoxelsPerMetre) {
    refuse("a model cannot have {} voxels a metre; use {} to {}", recipe.voxelsPerMetre, Recipe::kLeastVoxelsPerMetre,
           Recipe::kMostVoxelsPerMetre);
  }
  const int variants = kind < scenery::kKinds ? variantsOf(static_cast<scenery::Kind>(kind)) : scenery::kMostVariants;
  if (recipe.variant < 0 || recipe.variant >= variants) {
    refuse("there is no variant {}; use 0 to {}", recipe.variant, variants - 1);
  }
  const auto modelOf = [](voxel::Model voxels, voxel::Palette palette, int voxelsPerMetre, voxel::Body body = {}) {
    return Model({{.model = std::make_shared<voxel::Model>(std::move(voxels)),
                   .palette = std::make_shared<voxel::Palette>(std::move(palette)),
                   .voxelSize = 1.0f / static_cast<float>(voxelsPerMetre),
                   .body = std::move(body)}});
  };
  if (kind == scenery::kKinds) {
    return modelOf(generateRat(scenery::Gait::Idle, 0), scenery::ratPalette(recipe.variant % scenery::kRatCoats),
                   scenery::kRatVoxelsPerMetre);
  }
  const scenery::Specimen specimen{static_cast<scenery::Kind>(kind), recipe.variant, hashRange(recipe.seed)};
  const auto season = static_cast<scenery::Season>(recipe.season);
  const voxel::Body body{
      std::make_shared<voxel::Model>(scenery::generate(specimen, scenery::kBodyVoxelsPerMetre, season).value()),
      1.0f / scenery::kBodyVoxelsPerMetre};
  return modelOf(scenery::generate(specimen, recipe.voxelsPerMetre, season).value(),
                 paletteOf(specimen, season, recipe.lit ? 1 : 0), recipe.voxelsPerMetre, body);
}

}  // namespace aleph
