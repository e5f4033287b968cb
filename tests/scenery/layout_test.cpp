#include "scenery/layout/layout.h"

#include <gtest/gtest.h>

#include <set>

#include "core/text.h"

namespace aleph::scenery {
namespace {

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

std::vector<std::shared_ptr<const Parish>> parishesAround(const Layout& layout, float metres) {
  return layout.parishesIn(land::Point{} + vec2(-metres), land::Point{} + vec2(metres));
}

bool isBridge(const Thing& thing) { return measure(thing.specimen).deckHeight > 0; }

TEST(Country, HasEverySettingAndVernacularAndNoNameTwice) {
  std::set<Setting> settings;
  std::set<Vernacular> vernaculars;
  std::set<std::string> names;
  const Layout layout(land::Land("aleph"), 1);
  for (const auto& parish : parishesAround(layout, 5000)) {
    if (parish->site() == nullptr) continue;
    settings.insert(parish->site()->setting);
    vernaculars.insert(parish->site()->vernacular);
    EXPECT_TRUE(names.insert(parish->site()->name).second) << parish->site()->name;
  }
  EXPECT_EQ(settings.size(), 6);
  EXPECT_EQ(vernaculars.size(), kVernaculars);
}

TEST(Roads, MeetAtTheEdgesOfParishesAndAreDryButForBridgesAndFords) {
  int ends = 0, deadEnds = 0, bridges = 0, stretches = 0, wetStretches = 0;
  for (const char* seed : {"aleph", "oak", "birch"}) {
    const Layout layout(land::Land(seed), 1);
    for (const auto& parish : parishesAround(layout, 3800)) {
      const Works& roads = layout.roadsOf(*parish);
      bridges += static_cast<int>(std::ranges::count_if(roads.things, isBridge));
      for (const Stretch& way : roads.ways) {
        const land::Spot spot = layout.land().at(roads.origin + way.to);
        ++stretches;
        wetStretches += spot.water > spot.height ? 1 : 0;
        const vec2 outward = glm::round((way.to / float{ParishCoord::kMetres} - 0.5f) * 1.00001f);
        if (outward == vec2(0)) continue;
        const auto neighbour =
            layout.parishAt({parish->coord().x + std::lround(outward.x), parish->coord().z + std::lround(outward.y)});
        const Works& onward = layout.roadsOf(*neighbour);
        ++ends;
        deadEnds +=
            std::ranges::none_of(
                onward.ways, [&](const Stretch& other) { return onward.origin + other.to == roads.origin + way.to; })
                ? 1
                : 0;
      }
    }
  }
  EXPECT_GT(ends, 100);
  EXPECT_LT(deadEnds, ends / 30);  // Where a lake cuts a village off from that edge.
  EXPECT_GT(bridges, 10);
  EXPECT_LT(wetStretches, stretches / 2000);
}

TEST(Roads, ABridgeSpansWaterAndMeetsBothBanks) {
  const Layout layout(land::Land("oak"), 1);
  std::set<Kind> kinds;
  for (const auto& parish : parishesAround(layout, 7000)) {
    std::vector<Thing> things = layout.roadsOf(*parish).things;
    if (parish->village() != nullptr) std::ranges::copy(parish->village()->works.things, std::back_inserter(things));
    std::erase_if(things, std::not_fn(isBridge));
    for (const Thing& bridge : things) {
      kinds.insert(bridge.specimen.kind);
      const land::Spot middle = layout.spotAt(bridge.place);
      EXPECT_GT(middle.water, middle.height);
      EXPECT_GT(bridge.height, middle.water);
      for (const float hand : {-1.0f, 1.0f}) {
        EXPECT_NEAR(layout.spotAt(bridge.fromOwn({0, hand * measure(bridge.specimen).footprint.y})).height,
                    bridge.height, 2_cm);
      }
    }
  }
  EXPECT_EQ(kinds.size(), 3);
}

TEST(Roads, SignpostsSpellTheNamesOfTheirOwnSiteAndOfNeighbours) {
  const Layout layout(land::Land("aleph"), 1);
  const auto parish = layout.parishAt(ParishCoord::under(layout.riverVillageNearest({})->centre));
  std::set<std::string> names;
  for (const auto& near : layout.parishesIn(parish->site()->centre, parish->site()->centre, ParishCoord::kMetres)) {
    std::string name = near->site() != nullptr ? near->site()->name : "";
    std::erase(name, ' ');
    names.insert(lowerCase(name + name));  // A board has two faces.
  }
  std::vector<std::string> boards;
  for (const Thing& thing : layout.roadsOf(*parish).things) {
    if (thing.specimen.kind == Kind::Fingerboard) boards.emplace_back();
    if (thing.specimen.kind == Kind::Letter) boards.back() += static_cast<char>('a' + thing.specimen.variant);
  }
  ASSERT_GE(boards.size(), 4);
  for (const std::string& board : boards) EXPECT_TRUE(!board.empty() && names.contains(board)) << board;
}

TEST(Layout, AWoodHasItsLayersAndFieldsTheirHedges) {
  const Layout layout(land::Land("aleph"), 3);
  std::map<Kind, int> counts;
  Range scales{INFINITY, 0};
  for (const Thing& thing : thingsAround(layout, layout.riverVillageNearest({})->centre, 6)) {
    ++counts[thing.specimen.kind];
    if (isTree(thing.specimen.kind))
      scales = {std::min(scales.least, thing.scale.y), std::max(scales.most, thing.scale.y)};
  }
  using enum Kind;
  for (const Kind kind :
       {Oak, Birch, Spruce, Willow, AppleTree, FallenTrunk, Stump, Fern, Bush, Reeds, Hedge, Haystack})
    EXPECT_GT(counts[kind], 5) << nameOf(kind);
  EXPECT_LT(scales.least, 0.25f);
  EXPECT_GT(scales.most, 1.3f);
}

TEST(Layout, TheSameThingsStandHoweverManyVariantsThereAre) {
  const Layout few(land::Land("oak"), 1), many(land::Land("oak"), kMostVariants);
  const land::Point centre = few.riverVillageNearest({})->centre;
  EXPECT_TRUE(std::ranges::equal(thingsAround(few, centre, 2), thingsAround(many, centre, 2),
                                 [](const Thing& one, const Thing& other) {
                                   return one.specimen.kind == other.specimen.kind && one.place == other.place;
                                 }));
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
    EXPECT_EQ(west.useAt(64, z).wear, east.useAt(0, z).wear);
  }
}

TEST(Layout, ALandWithoutRiversHasWoodsButNoVillage) {
  const Layout layout(land::Land("oak", [](double x, double) { return 20 + x / 500; }), 1);
  EXPECT_FALSE(layout.riverVillageNearest({}));
  const std::vector<Thing> things = thingsAround(layout, {}, 2);
  EXPECT_GT(things.size(), 100);
  for (const Thing& thing : things) {
    ASSERT_NEAR(thing.height, 20 + land::toMetres(thing.place.x) / 500, 1_cm);
    ASSERT_FALSE(isBuilding(thing.specimen.kind) || thing.specimen.kind == Kind::Hedge);
  }
}

}  // namespace
}  // namespace aleph::scenery
