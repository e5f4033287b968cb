// Villages are judged by what stands in the regions and by the ground, and not by their own plans.
#include <gtest/gtest.h>

#include <set>

#include "scenery/layout/layout.h"

namespace aleph::scenery {
namespace {

/// A village with all that stands within its radius.
struct Visit {
  Visit(Layout country, const Site& site) : layout(std::move(country)), village(layout.villageOn(site)) {
    const Region first = Region::under(site.centre + vec2(-Village::kRadius)),
                 last = Region::under(site.centre + vec2(Village::kRadius));
    for (Region region = first; region.z <= last.z; ++region.z) {
      for (region.x = first.x; region.x <= last.x; ++region.x) {
        for (const Storey storey : {Storey::Tall, Storey::Low})
          std::ranges::copy(layout.thingsIn(region, storey), std::back_inserter(things));
      }
    }
    std::ranges::copy_if(things, std::back_inserter(buildings),
                         [](const Thing& thing) { return isBuilding(thing.specimen.kind); });
  }

  Layout layout;
  std::shared_ptr<const Village> village;
  std::vector<Thing> things, buildings;
};

/// Every other seed takes the village that its world opens at, and the rest one of the second class. Every fifth is a
/// million million metres out.
void forEachVillage(int firstSeed, int endSeed, const std::function<void(const Visit&)>& check) {
  for (int seed = firstSeed; seed < endSeed; ++seed) {
    const Layout layout(land::Land(std::to_string(seed)), 1 + seed % kMostVariants);
    const land::Point from{seed % 5 == 0 ? 1'000'000'000'000 * land::kUnitsPerMetre : 0, 0};
    const auto sites = layout.sitesNearest(from, 1, [&](const Site& site) {
      return site.isVillage() && (site.setting == Setting::River) == (seed % 2 == 0);
    });
    ASSERT_EQ(sites.size(), 1) << seed;
    SCOPED_TRACE(testing::Message() << "seed " << seed << ", " << sites[0].name);
    check(Visit(layout, sites[0]));
  }
}

float distanceToWalls(const Thing& thing, land::Point point) {
  const vec2 scale = inPlan(thing.scale);
  return distanceToRectangle(thing.toOwn(point) * scale, measure(thing.specimen).footprint * scale);
}

void expectBuildingsStandDryLevelAndApart(const Visit& visit) {
  for (const Thing& building : visit.buildings) {
    for (int index = 0; index < 25; ++index) {
      const land::Point point =
          building.fromOwn(measure(building.specimen).footprint * (vec2(index % 5, index / 5) / 2.0f - 1.0f));
      const land::Spot spot = visit.layout.spotAt(point);
      ASSERT_NEAR(spot.height, building.height, 3_cm) << nameOf(building.specimen.kind);
      ASSERT_GT(spot.height, spot.water);
      for (const Thing& other : visit.buildings)
        ASSERT_TRUE(&other == &building || distanceToWalls(other, point) > 1_m);
    }
  }
}

void expectTreesKeepOffRoofsAndRoads(const Visit& visit) {
  const auto parish = visit.layout.parishAt(ParishCoord::under(visit.village->centre));
  for (const Thing& tree : visit.things) {
    if (!isTree(tree.specimen.kind)) continue;
    const float crown = measure(tree.specimen).reach.x * tree.scale.x;
    for (const Thing& building : visit.buildings)
      ASSERT_GT(distanceToWalls(building, tree.place), crown) << nameOf(tree.specimen.kind);
    for (const Works* works : {&visit.village->works, &visit.layout.roadsOf(*parish)}) {
      for (const Stretch& way : works->ways)
        ASSERT_GT(way.distanceTo(tree.place - works->origin), 30_cm) << nameOf(tree.specimen.kind);
    }
  }
}

/// Where a walker can get to, in squares of a quarter of a metre.
class Flood {
 public:
  explicit Flood(const Visit& visit)
      : centre_(visit.village->centre),
        ground_(visit.layout.survey(exactGrid(centre_, 1_m, -Village::kRadius, Village::kRadius))),
        cells_(size_t{kSide} * kSide) {
    for (const Thing& thing : visit.things) cover(thing);
  }

  void spreadFrom(vec2 start) {
    constexpr float kWadingDepth = 1.2_m, kSteepest = 1.5f;
    for (std::vector<int> frontier{cellOf(start)}; !frontier.empty();) {
      const int cell = frontier.back();
      frontier.pop_back();
      for (const int next : {cell - 1, cell + 1, cell - kSide, cell + kSide}) {
        const vec2 point = pointOf(next);
        if (cells_[next] >= Blocked || length(point) > Village::kRadius - 1) continue;
        const bool isEasy = ground_.freeboardAt(point) > -kWadingDepth &&
                            std::abs(ground_.heightAt(point) - ground_.heightAt(pointOf(cell))) < kSteepest * kCell;
        if (cells_[next] != Deck && !isEasy) continue;
        cells_[next] = Reached;
        frontier.push_back(next);
      }
    }
  }

  /// Or the ground before its porch, which a footprint includes.
  bool reachesDoorOf(const Thing& building) const {
    const Measures measures = measure(building.specimen);
    return cells_[cellOf(building.fromOwn({measures.door.x, measures.footprint.y + 55_cm}) - centre_)] == Reached;
  }

 private:
  enum State : uint8_t { Open, Deck, Blocked, Reached };
  static constexpr float kCell = 25_cm;
  static constexpr int kSide = 8 * Village::kRadius;

  static vec2 pointOf(int cell) { return vec2(ivec2(cell % kSide, cell / kSide) - kSide / 2) * kCell; }
  static int cellOf(vec2 point) {
    const ivec2 cell = glm::clamp(ivec2(point / kCell + (kSide + 1) / 2.0f), 0, kSide - 1);
    return cell.y * kSide + cell.x;
  }

  void cover(const Thing& thing) {
    constexpr float kWalkerRadius = 25_cm;
    const Measures measures = measure(thing.specimen);
    const vec2 scale = inPlan(thing.scale), half = measures.footprint * scale;
    if (half.x == 0 || measures.height * thing.scale.y < 60_cm) return;
    const int low = cellOf(thing.place - centre_ - length(half) - kCell),
              high = cellOf(thing.place - centre_ + length(half) + kCell);
    for (int z = low / kSide; z <= high / kSide; ++z) {
      for (int cell = z * kSide + low % kSide; cell <= z * kSide + high % kSide; ++cell) {
        if (distanceToRectangle(thing.toOwn(centre_ + pointOf(cell)) * scale, half) < kWalkerRadius)
          cells_[cell] = measures.deckHeight > 0 ? Deck : Blocked;
      }
    }
  }

  land::Point centre_;
  Survey ground_;
  std::vector<State> cells_;
};

void expectEveryDoorReachable(const Visit& visit) {
  const Village& village = *visit.village;
  Flood flood(visit);
  flood.spreadFrom(village.exits.empty() ? vec2(0) : village.exits.front());
  for (const Thing& building : visit.buildings)
    EXPECT_TRUE(flood.reachesDoorOf(building)) << nameOf(building.specimen.kind);
}

void expectSoundVillage(const Visit& visit) {
  EXPECT_GE(visit.village->houses(), 5);
  EXPECT_EQ(visit.buildings.size(), visit.village->buildings.size());
  EXPECT_FALSE(visit.village->landmarks.empty());
  expectBuildingsStandDryLevelAndApart(visit);
  expectTreesKeepOffRoofsAndRoads(visit);
  expectEveryDoorReachable(visit);
}

TEST(Village, BuildingsStandDryAndApartTreesKeepClearAndEveryDoorCanBeReached) {
  forEachVillage(0, 30, expectSoundVillage);
}
TEST(Village, SlowSoDoThoseOfTwoHundredSeeds) { forEachVillage(30, 200, expectSoundVillage); }

TEST(Village, NothingFloatsOrStandsInAHouseAndNoTwoHousesAreAlike) {
  forEachVillage(0, 12, [](const Visit& visit) {
    using enum Kind;
    const std::set kOfTheWater{Bridge, StoneBridge, PackhorseBridge, Jetty, Boat, MillWheel, Reeds, Boulder, MossyRock};
    ASSERT_GT(visit.things.size(), 1000);
    for (const Thing& thing : visit.things) {
      if (isBuilding(thing.specimen.kind) || kOfTheWater.contains(thing.specimen.kind) ||
          thing.specimen.kind == Fingerboard)
        continue;
      const land::Spot spot = visit.layout.spotAt(thing.place);
      ASSERT_LT(thing.height - measure(thing.specimen).depth * thing.scale.y, spot.height + 6_cm)
          << nameOf(thing.specimen.kind);
      ASSERT_GT(thing.height, spot.height - 1_m) << nameOf(thing.specimen.kind);  // A wall may run into a bank.
      ASSERT_GT(spot.height, spot.water) << nameOf(thing.specimen.kind);
      for (const Thing& building : visit.buildings)
        ASSERT_GT(distanceToWalls(building, thing.place), 0) << nameOf(thing.specimen.kind);
    }
    std::set<std::pair<Specimen, bool>> shapes;
    std::set<int> paints;
    for (const Thing& house : visit.buildings) {
      if (!isHouse(house.specimen.kind)) continue;
      EXPECT_TRUE(shapes.emplace(house.specimen, determinant(house.rotation) < 0).second);
      EXPECT_TRUE(paints.insert(house.colourVariant).second);
    }
  });
}

// The count and the hash are those of the first release's own `planVillage`.
TEST(Village, RiverSitesAreThoseOfTheRelease) {
  const land::Land land("aleph");
  uint64_t hash = 0;
  int sites = 0;
  for (int index = 0; index < 50 * 50; ++index) {
    const std::optional<Site> site = findRiverSite(land, {index % 50 - 25, index / 50 - 25});
    if (site) hash = hashOf(hash, site->centre.x, site->centre.z);
    sites += site ? 1 : 0;
  }
  EXPECT_EQ(sites, 220);
  EXPECT_EQ(hash, 0x8cbe2ff002b9ba2b);
}

}  // namespace
}  // namespace aleph::scenery
