#include <gtest/gtest.h>

#include <set>

#include "scenery/layout/haunts.h"

namespace aleph::scenery {
namespace {

TEST(Rivers, FlowTowardLowerWaterAndFasterWhereThatIsSteep) {
  std::vector<vec2> fallsAndSpeeds;
  for (int seed = 0; seed < 12; ++seed) {
    const Layout layout(land::Land(std::to_string(seed)), 1);
    const auto village = layout.riverVillageNearest({});
    const land::Point river = village->centre + village->toWater * Site::kToCrossing;
    const vec2 flow = Survey(layout.land(), exactGrid(river, 0.5f, -1, 1)).flowAt({});
    if (flow == vec2(0)) continue;
    const float fall = layout.land().at(river + normalize(flow) * -2.0f).water -
                       layout.land().at(river + normalize(flow) * 2.0f).water;
    EXPECT_GT(fall, 0) << seed;
    EXPECT_LT(std::abs(dot(normalize(flow), village->toWater)), 0.7f) << seed;
    fallsAndSpeeds.emplace_back(fall, length(flow));
  }
  ASSERT_GE(fallsAndSpeeds.size(), 9);
  const auto [gentlest, steepest] = std::ranges::minmax(fallsAndSpeeds, {}, [](vec2 any) { return any.x; });
  EXPECT_GT(steepest.y, 1.2f * gentlest.y);
}

TEST(Rooms, DifferFromHouseToHouseAndEachVillageHasOneBook) {
  for (int seed = 0; seed < 30; ++seed) {
    const Layout layout(land::Land(std::to_string(seed)), 1);
    const auto village = layout.villageOn(layout.sitesNearest({}, 1, &Site::isVillage).at(0));
    int books = 0;
    std::set<uint64_t> arrangements;
    for (const Thing& building : village->buildings) {
      std::multiset<Piece> pieces;
      uint64_t arrangement = 0;
      for (const Thing& part : partsOf(building)) {
        if (part.specimen.kind != Kind::Furniture) continue;
        pieces.insert(static_cast<Piece>(part.specimen.variant));
        const vec2 own = building.toOwn(part.place);
        EXPECT_LT(distanceToRectangle(own, measure(building.specimen).footprint), -30_cm);
        arrangement = hashOf(arrangement, std::lround(own.x * 10), std::lround(own.y * 10));
      }
      books += static_cast<int>(pieces.count(Piece::BookShelf));
      const auto expectAll = [&](std::initializer_list<Piece> wanted) {
        for (const Piece piece : wanted)
          EXPECT_TRUE(pieces.contains(piece)) << nameOf(building.specimen.kind) << " " << static_cast<int>(piece);
      };
      if (building.specimen.kind == Kind::Church) expectAll({Piece::Altar, Piece::Pew});
      if (building.specimen.kind == Kind::Inn) expectAll({Piece::Bar, Piece::Table, Piece::Bed});
      if (building.specimen.kind == Kind::Mill) expectAll({Piece::Millstones, Piece::Sacks});
      if (!isHouse(building.specimen.kind)) continue;
      expectAll({Piece::Hearth, Piece::Table, Piece::Bed});
      EXPECT_TRUE(arrangements.insert(arrangement).second);
    }
    EXPECT_EQ(books, 1) << seed;
  }
}

}  // namespace
}  // namespace aleph::scenery
