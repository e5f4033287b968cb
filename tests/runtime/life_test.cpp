#include <gtest/gtest.h>

#include "life/habits.h"
#include "life/rat_colony.h"
#include "support/haunts.h"

namespace aleph::test {
namespace {

using namespace scenery;

TEST(Animals, KeepToTheirElementAndNeverLeap) {
  std::map<std::string_view, int> seen;
  Random random(1);
  for (const char* seed : {"aleph", "1", "2", "3"}) {
    const Layout layout(land::Land(seed), 1);
    for (const game::Haunt& haunt : hauntsAround(layout)) {
      ++seen[haunt.species];
      const bool flies = haunt.species == "rook";
      for (int animal = 0; animal < haunt.animals; ++animal) {
        const double start = random.between(0, 1e6f);
        life::Habit habit = life::habitOf(haunt, animal, start);
        for (int frame = 1; frame < 900; ++frame) {
          const life::Habit before = std::exchange(habit, life::habitOf(haunt, animal, start + frame / 30.0));
          ASSERT_LT(length(level(before.offset - habit.offset)), flies ? 0.3f : 0.08f);
          ASSERT_GT(dot(before.ahead, habit.ahead), 0.9f);
        }
        const game::Position position = haunt.centre + habit.offset;
        const land::Spot spot = layout.spotAt(land::Point::under(runtime::toEngine(position)));
        EXPECT_EQ(spot.water > spot.height && !flies, haunt.species == "duck");
        EXPECT_TRUE(!flies || position.y() > spot.height + 15);
        EXPECT_TRUE(haunt.species != "duck" || std::abs(position.y() - spot.water) < 0.15);
      }
    }
  }
  for (const char* species : {"sheep", "hen", "duck", "rook"}) EXPECT_GE(seen[species], 3) << species;
}

TEST(Rats, RoamSmoothlyAndKeepOutOfWaterWallsAndTrunks) {
  for (const char* seed : {"aleph", "oak", "birch"}) {
    const Layout layout(land::Land(seed), 3);
    const auto village = layout.riverVillageNearest({});
    std::vector<Thing> solids;
    for (int index = 0; index < 9; ++index) {
      const Region region = Region::under(village->centre + vec2(index % 3 - 1, index / 3 - 1) * 64.0f);
      std::ranges::copy(layout.thingsIn(region, Storey::Tall), std::back_inserter(solids));
    }
    ASSERT_GT(solids.size(), village->buildings.size());
    life::RatColony colony(sceneryOf(layout), runtime::toPublic(village->centre.at(0)), 100);
    const std::vector<life::Rat> start(colony.rats().begin(), colony.rats().end());
    for (int step = 0; step < 1800; ++step) {
      const life::Rat before = colony.rats()[step % 100];
      colony.advance(1.0f / 30);
      const life::Rat& rat = colony.rats()[step % 100];
      const land::Point place = village->centre + vec2(rat.position.x, rat.position.z);
      const land::Spot spot = layout.spotAt(place);
      ASSERT_LT(length(rat.position - before.position), 0.12f);
      ASSERT_GT(dot(normalized(rat.forward), normalized(before.forward)), 0.97f);
      ASSERT_LT(length(level(rat.position)), Village::kRadius);
      ASSERT_GT(spot.height, spot.water);
      ASSERT_NEAR(rat.position.y, spot.height, 0.04f);
      for (const Thing& solid : solids)
        ASSERT_GT(distanceToRectangle(solid.toOwn(place), measure(solid.specimen).footprint) * solid.scale.z, 0.2f);
    }
    int travellers = 0;
    for (size_t index = 0; index < start.size(); ++index)
      travellers += length(start[index].position - colony.rats()[index].position) > 2 ? 1 : 0;
    EXPECT_GT(travellers, 80);
  }
}

}  // namespace
}  // namespace aleph::test
