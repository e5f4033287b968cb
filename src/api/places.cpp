#include "aleph/places.h"

#include "core/error.h"
#include "land/survey.h"
#include "scenery/layout/vantage.h"

namespace aleph {

std::vector<Village> villagesNear(const Land& land, double x, double z, int count) {
  if (count < 1 || count > kMostVillages) refuse("count cannot be {}; use 1 to {}", count, kMostVillages);
  const scenery::Layout layout(land.state().land, scenery::Layout::kUsualVariants);
  std::vector<Village> villages;
  for (const scenery::Site& site : layout.sitesNearest(land::pointAt(x, z), count, &scenery::Site::isVillage)) {
    const auto village = layout.villageOn(site);
    Query link{{"world", "valley"}, {"seed", land.state().seed}};
    std::ranges::copy(vantageOf(layout, *village).query(), std::back_inserter(link));
    const dvec3 centre = site.centre.at(0) - WorldPosition{};
    villages.push_back({site.name, centre.x, centre.z, village->houses(), formatQuery(link)});
  }
  return villages;
}

Land builtOn(const Land& land) {
  Land::State state = land.state();
  state.built = [layout = scenery::Layout(state.land, scenery::Layout::kUsualVariants)](const land::Grid& grid) {
    scenery::Survey survey = layout.survey(grid);
    land::Terrain terrain{std::move(survey.shape), std::move(survey.cover), land::Field(grid), land::Field(grid)};
    for (int z = grid.first.y; z < grid.end().y; ++z) {
      for (int x = grid.first.x; x < grid.end().x; ++x) {
        terrain.trodden.at(x, z) = survey.useAt(x, z).wear;
        terrain.sown.at(x, z) = isSown(survey.useAt(x, z).growing()) ? 1 : 0;
      }
    }
    return terrain;
  };
  return Land(std::move(state));
}

}  // namespace aleph
