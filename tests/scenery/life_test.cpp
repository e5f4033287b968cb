#include <gtest/gtest.h>

#include <set>

#include "scenery/layout/haunts.h"

namespace aleph::scenery {
namespace {

std::vector<Haunt> hauntsAround(const Layout& layout, land::Point centre) {
  std::vector<Haunt> haunts;
  const Region middle = Region::under(centre);
  for (int index = 0; index < 25; ++index) {
    std::ranges::copy(hauntsIn(layout, {middle.x + index % 5 - 2, middle.z + index / 5 - 2}),
                      std::back_inserter(haunts));
  }
  return haunts;
}

TEST(Animals, KeepToTheirElementAndNeverLeap) {
  std::array<int, kSpecies> seen{};
  Random random(1);
  for (const char* seed : {"aleph", "1", "2", "3"}) {
    const Layout layout(land::Land(seed), 1);
    for (const Haunt& haunt : hauntsAround(layout, layout.riverVillageNearest({})->centre)) {
      ++seen[static_cast<int>(haunt.species)];
      for (int animal = 0; animal < haunt.animals; ++animal) {
        const double start = random.between(0, 1e6f);
        Habit habit = habitOf(haunt, animal, start);
        for (int frame = 1; frame < 900; ++frame) {
          const Habit before = std::exchange(habit, habitOf(haunt, animal, start + frame / 30.0));
          ASSERT_LT(distance(before.offset, habit.offset), haunt.species == Species::Rook ? 0.3f : 0.08f);
          ASSERT_GT(dot(before.ahead, habit.ahead), 0.9f);
        }
        const land::Spot spot = layout.spotAt(haunt.centre + habit.offset);
        const float height = haunt.heightAt(haunt.toOwn(habit.offset)) + habit.climb;
        EXPECT_EQ(spot.water > spot.height && haunt.species != Species::Rook, haunt.species == Species::Duck);
        if (haunt.species == Species::Rook) {
          EXPECT_GT(height, spot.height + 15);
        } else {
          EXPECT_NEAR(height, std::max(spot.height, spot.water), 0.15f);
        }
      }
    }
  }
  for (const int haunts : seen) EXPECT_GE(haunts, 3);
}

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
