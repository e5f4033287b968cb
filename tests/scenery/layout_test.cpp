#include "scenery/layout/layout.h"

#include <gtest/gtest.h>

#include "scenery/drawing/maths.h"

namespace aleph::scenery {
namespace {

bool isBuilt(Kind kind) { return isHouse(kind) || kind == Kind::Bridge; }

std::vector<Thing> thingsAround(const Layout& layout, land::Point centre, int regions) {
  std::vector<Thing> things;
  const Region middle = Region::under(centre);
  for (int z = -regions; z <= regions; ++z) {
    for (int x = -regions; x <= regions; ++x) {
      std::ranges::copy(layout.thingsIn({middle.x + x, middle.z + z}, Storey::Tall), std::back_inserter(things));
      std::ranges::copy(layout.thingsIn({middle.x + x, middle.z + z}, Storey::Low), std::back_inserter(things));
    }
  }
  return things;
}

float distanceToPaths(const Village& village, vec2 point) {
  float least = INFINITY;
  for (const Footpath& path : village.paths) {
    for (size_t next = 1; next < path.points.size(); ++next) {
      least = std::min(least, distanceToSegment(point, path.points[next - 1], path.points[next]) - path.halfWidth);
    }
  }
  return least;
}

bool isInAHouse(const Village& village, land::Point point, const Thing* except = nullptr) {
  return std::ranges::any_of(village.houses, [&](const Thing& house) {
    const Measures measures = measure(house.specimen);
    const vec2 own = house.toOwn(point);
    const bool beforeTheDoor = own.y > measures.door.y - 1_cm && std::abs(own.x - measures.door.x) < 1_m;
    return &house != except && !beforeTheDoor && distanceToRectangle(own, measures.footprint) < -1_cm;
  });
}

/// Many seeds, each with another number of variants. Every fourth is a million million metres out.
void forEachVillage(const std::function<void(const Layout&, const Village&)>& check) {
  for (int seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    const Layout layout(land::Land(std::to_string(seed)), 1 + seed % kMostVariants);
    const auto village = layout.riverVillageNearest({seed % 4 == 0 ? 1'000'000'000'000 * land::kUnitsPerMetre : 0, 0});
    ASSERT_TRUE(village);
    check(layout, *village);
  }
}

TEST(Village, HasTenToTwentyFiveHousesOnDryLevelGroundWithDoorsTowardTheCentre) {
  forEachVillage([](const Layout& layout, const Village& village) {
    ASSERT_GE(village.houses.size(), 10);
    ASSERT_LE(village.houses.size(), 25);
    for (const Thing& house : village.houses) {
      EXPECT_GT(dot(inPlan(house.rotation[2]), normalize(village.centre - house.place)), 0.95f);
      const vec2 reach = measure(house.specimen).reach;
      for (const vec2 corner : {vec2(-1, -1), vec2(-1, 1), vec2(1, -1), vec2(1, 1), vec2(0)}) {
        const land::Point point = house.place + inPlan(house.rotation * atHeight(reach * corner, 0));
        const land::Spot spot = layout.spotAt(point);
        EXPECT_NEAR(spot.height, house.height, 1_cm);
        EXPECT_GT(spot.height, spot.water);
        EXPECT_FALSE(isInAHouse(village, point, &house));
      }
    }
  });
}

TEST(Village, ItsBridgeSpansWaterAndMeetsBothBanks) {
  forEachVillage([](const Layout& layout, const Village& village) {
    const land::Spot middle = layout.spotAt(village.bridge.place);
    EXPECT_GT(middle.water, middle.height);
    EXPECT_GT(village.bridge.height, middle.water);
    for (const float hand : {-1.0f, 1.0f}) {
      const vec2 end = village.toRiver * (hand * measure(village.bridge.specimen).footprint.y);
      EXPECT_NEAR(layout.spotAt(village.bridge.place + end).height, village.bridge.height, 1_cm);
      EXPECT_LT(distanceToPaths(village, village.bridge.place - village.centre + end), 0);
    }
  });
}

TEST(Village, DryPathsJoinEveryDoorToTheGreenAndPassNoHouse) {
  forEachVillage([](const Layout& layout, const Village& village) {
    for (const Thing& house : village.houses) {
      const vec2 door =
          house.place - village.centre + inPlan(house.rotation * atHeight(measure(house.specimen).door, 0));
      EXPECT_LT(distanceToPaths(village, door), 0);
    }
    // Each path but the lane and the far trail ends on an earlier one.
    for (size_t index = 1; index + 1 < village.paths.size(); ++index) {
      const Village earlier{.paths = {village.paths.begin(), village.paths.begin() + static_cast<int>(index)}};
      EXPECT_LT(distanceToPaths(earlier, village.paths[index].points.back()), 0);
      for (const vec2 point : village.paths[index].points) {
        EXPECT_FALSE(isInAHouse(village, village.centre + point));
        EXPECT_GT(layout.spotAt(village.centre + point).shore, 0);
      }
    }
  });
}

TEST(Layout, NothingFloatsOrStandsInWaterOnAPathOrInAHouse) {
  forEachVillage([](const Layout& layout, const Village& village) {
    const std::vector<Thing> things = thingsAround(layout, village.centre, 1);
    ASSERT_GT(things.size(), 300);
    for (const Thing& thing : things) {
      if (isBuilt(thing.specimen.kind)) continue;
      const land::Spot spot = layout.spotAt(thing.place);
      ASSERT_LT(thing.height, spot.height + 6_cm);
      ASSERT_GT(thing.height, spot.height - 60_cm);
      ASSERT_GT(spot.height, spot.water);
      ASSERT_GT(distanceToPaths(village, thing.place - village.centre), 0);
      ASSERT_FALSE(isInAHouse(village, thing.place));
    }
  });
}

TEST(Layout, AWoodedSquareHasItsShareOfEachKindAndTheGladeFewTrees) {
  std::array<float, 4> counts{};  // Trees, bushes, rocks and patches.
  float woodedRegions = 0;
  forEachVillage([&](const Layout& layout, const Village& village) {
    const Region region = Region::under(village.centre + village.toRiver * -110_m);
    const Survey survey = layout.survey(exactGrid(region.corner(), 8_m, 0, 8));
    bool isWooded = true;
    for (int sample = 0; sample < 81; ++sample)
      isWooded = isWooded && survey.cover.forest.at(sample % 9, sample / 9) > 0.9f;
    const auto inGlade = [&](const Thing& thing) {
      return isTree(thing.specimen.kind) && length(thing.place - village.centre) < 25_m;
    };
    EXPECT_LE(std::ranges::count_if(thingsAround(layout, village.centre, 1), inGlade), 4);
    if (!isWooded) return;
    ++woodedRegions;
    for (const Thing& thing : thingsAround(layout, region.corner(), 0)) {
      const Kind kind = thing.specimen.kind;
      ++counts[isTree(kind) ? 0 : kind <= Kind::Bramble ? 1 : kind >= Kind::Boulder ? 2 : 3];
    }
  });
  ASSERT_GE(woodedRegions, 3);
  const std::array<float, 4> wanted{200, 350, 100, 600};
  for (size_t index = 0; index < wanted.size(); ++index)
    EXPECT_NEAR(4 * counts[index] / woodedRegions / wanted[index], 1, 0.2) << index;
}

TEST(Layout, DoesNotDependOnTheOrderOfVisitsOrOnTheGrid) {
  const Layout first(land::Land("oak"), 3);
  const land::Point centre = first.riverVillageNearest({})->centre;
  const Layout second(land::Land("oak"), 3);
  for (int leg = 40; leg > 0; --leg) second.thingsIn(Region::under(centre + vec2(1300 * leg, 0)), Storey::Tall);
  ASSERT_GT(thingsAround(first, centre, 1).size(), 300);
  EXPECT_TRUE(std::ranges::equal(
      thingsAround(first, centre, 1), thingsAround(second, centre, 1), [](const Thing& one, const Thing& other) {
        return one.specimen == other.specimen && one.place == other.place && one.height == other.height;
      }));
  const Survey west = first.survey(exactGrid(centre + vec2(-32, -16), 50_cm, 0, 64));
  const Survey east = second.survey(exactGrid(centre + vec2(0, -16), 50_cm, 0, 64));
  for (int z = 0; z <= 64; ++z) {
    EXPECT_NEAR(west.shape.height.at(64, z), east.shape.height.at(0, z), 1_mm);
    EXPECT_EQ(west.wear.at(64, z), east.wear.at(0, z));
  }
}

TEST(Layout, ALandWithoutRiversHasWoodsButNoVillage) {
  const Layout layout(land::Land("oak", [](double x, double) { return 20 + x / 500; }), 1);
  EXPECT_FALSE(layout.riverVillageNearest({}));
  const std::vector<Thing> things = thingsAround(layout, {}, 2);
  EXPECT_GT(things.size(), 100);
  for (const Thing& thing : things) ASSERT_NEAR(thing.height, 20 + land::toMetres(thing.place.x) / 500, 1_cm);
}

}  // namespace
}  // namespace aleph::scenery
