#include "scene/voxel_land.h"

#include <gtest/gtest.h>

#include <thread>

#include "core/hash.h"
#include "voxel/single_ray.h"

namespace aleph::scene {
namespace {

constexpr VoxelLandSettings kSmall{.ground = {.voxelsPerMetre = 20, .near = 10}, .coarseFirst = false, .lowReach = 40};

scenery::Layout valley() { return {land::Land("aleph"), 1}; }

/// Without workers, each step does a little of the work, so that every state on the way is seen.
class Visit {
 public:
  explicit Visit(const VoxelLandSettings& settings, int workers = 0, scenery::Layout ground = valley())
      : jobs_(workers),
        layout(std::move(ground)),
        land({streamer_, cache_, load, [this](auto) { return ++uploads_ % 3 == 0; }}, scene, layout, settings) {}

  void step(land::Point eye, float glow = 0) {
    if (jobs_.workers() == 0) jobs_.runPending(3);
    streamer_.adopt(100);
    scene.markDrawn();
    scene.setOrigin(eye.snapped(256).at(0));
    land.update({eye, 1.4f, eye, 0.005f, glow});
    streamer_.schedule();
  }

  void settle(land::Point eye) {
    for (step(eye); !land.isWhole(); step(eye)) std::this_thread::yield();
  }

  /// The height of what shows from straight above, and its material.
  std::optional<std::pair<float, voxel::Material>> topAt(land::Point point) const {
    const float from = layout.spotAt(point).height + 500;
    const auto hit = traceRay(scene, {point.at(from) - scene.origin(), {0, -1, 0}});
    if (!hit) return std::nullopt;
    return std::pair(from - hit->distance, scene.paletteOf(scene.records()[hit->slot])[hit->material]);
  }

  std::vector<voxel::Entity> things() const {
    std::vector<voxel::Entity> things;
    scene.entities().forEachSlot([&](uint32_t slot) {
      if (scene.entities().at(slot).role != voxel::Role::Ground) things.push_back(scene.entities().at(slot));
    });
    return things;
  }

 private:
  JobPool jobs_;
  Streamer streamer_{jobs_};
  DiskCache cache_{nullptr};
  int uploads_ = 0;

 public:
  scenery::Layout layout;
  LoadTracker load;
  voxel::Scene scene;
  VoxelLand land;
};

const land::Point kVillage = valley().riverVillageNearest({})->centre;

TEST(Ground, FollowsTheLandToTheHorizonWithoutAHoleBetweenChunksOrRings) {
  Visit visit(kSmall, 2, scenery::Layout::bare(land::Land("aleph")));
  Random random(1);
  for (const land::Point eye :
       {kVillage, land::Point{1'000'000'000'000'123, -999'999'999'999'000}, land::Point{3'000'000, 9'000'000}}) {
    visit.settle(eye);
    for (int round = 0; round < 3000; ++round) {
      const float reach = std::pow(20'000.0f, random.unit());
      const vec2 aside(random.between(-reach, reach), random.between(-reach, reach));
      const land::Spot spot = visit.layout.spotAt(eye + aside);
      const float surface = std::max(spot.height, spot.water);
      const auto top = visit.topAt(eye + aside);
      ASSERT_TRUE(top);
      ASSERT_NEAR(top->first, surface, 0.25f + length(aside) * 0.03f);
      // A slanting ray would slip through a step between rings, and find nothing under it.
      const vec3 from = eye.at(std::max(surface, visit.layout.spotAt(eye).height) + reach / 2) - visit.scene.origin();
      const vec3 target = (eye + aside).at(surface) - visit.scene.origin();
      ASSERT_TRUE(traceRay(visit.scene, {from, normalize(target - from)})) << round;
    }
  }
}

TEST(Ground, StaysWholeUnderAFlyerAndItsMemoryFlat) {
  Visit visit(kSmall);
  visit.settle(kVillage);
  const size_t bytes = visit.scene.bytes() + visit.land.spareBytes();
  for (int step = 1; step <= 500; ++step) {
    const land::Point eye = kVillage + vec2(0.008f, 0.006f) * static_cast<float>(step * step);
    visit.step(eye);
    ASSERT_FALSE(visit.land.hasHoles()) << step;
    ASSERT_TRUE(visit.topAt(eye)) << step;
    ASSERT_LT(visit.scene.bytes() + visit.land.spareBytes(), bytes * 2) << step;
  }
}

TEST(Ground, TakesACliffOfAnyHeight) {
  const auto cliff = [](double x, double) { return x > 3 ? 900'000.0 : 4.0; };
  Visit visit(kSmall, 2, scenery::Layout::bare(land::Land("", cliff)));
  visit.settle({});
  EXPECT_NEAR(visit.topAt(land::Point{} + vec2(-1, 0)).value().first, 4, 0.2f);
  EXPECT_NEAR(traceRay(visit.scene, {{0, 900, 1}, {1, 0, 0}}).value().distance, 3, 0.3f);
}

TEST(Ground, HasTheLayoutsTreesHousesAndRiverFromAnyDistance) {
  Visit visit(kSmall, 2);
  const auto village = visit.layout.riverVillageNearest({});
  const std::vector<scenery::Thing> trees =
      visit.layout.thingsIn(scenery::Region::under(kVillage + village->coppice.value()), scenery::Storey::Tall);
  ASSERT_GT(trees.size(), 30);
  for (const float away : {0, 420, 700, 1500}) {
    visit.settle(kVillage + vec2(away, 0));
    const auto shareOf = [&](const std::vector<scenery::Thing>& things, bool isLeafy) {
      const auto stands = [&](const scenery::Thing& thing) {
        const auto [height, material] = visit.topAt(thing.place + vec2(0.5f, 0)).value();
        return height > thing.height + 2.5f && (material.substance == voxel::Substance::Foliage) == isLeafy;
      };
      return static_cast<double>(std::ranges::count_if(things, stands)) / static_cast<double>(things.size());
    };
    EXPECT_GT(shareOf(trees, true), 0.6) << away;
    EXPECT_GT(shareOf(village->buildings, false), 0.7) << away;
    int wet = 0;
    for (int step = -20; step <= 20; ++step) {
      const vec2 aside =
          village->toWater * static_cast<float>(step) + vec2(-village->toWater.y, village->toWater.x) * 12.0f;
      wet +=
          visit.topAt(village->centre + village->toWater * scenery::Site::kToCrossing + aside).value().second.stuff ==
                  voxel::Stuff::Water
              ? 1
              : 0;
    }
    EXPECT_GE(wet, 2) << away;
  }
}

TEST(VoxelLand, AStrideOrAGlowTouchesFewEntities) {
  Visit visit(kSmall);
  visit.settle(kVillage);
  visit.step(kVillage, 1);
  EXPECT_TRUE(visit.scene.records().changes().empty());
  EXPECT_FALSE(visit.scene.materials().changes().empty());
  visit.step(kVillage + vec2(16, 0), 1);
  EXPECT_LT(visit.scene.records().changes().size(), visit.scene.entities().size() / 10);
}

TEST(VoxelLand, ShowsCoarseModelsFirstThenFineOnesWhereTheyCanBeToldApart) {
  VoxelLandSettings settings = kSmall;
  settings.coarseFirst = true;
  Visit visit(settings);
  while (visit.land.hasHoles()) visit.step(kVillage);
  EXPECT_EQ(visit.land.voxelsPerMetre(), 10);
  EXPECT_TRUE(visit.topAt(kVillage + vec2(15'000, 0)));

  const std::vector<voxel::Entity> coarse = visit.things();
  for (const voxel::Entity& entity : coarse) ASSERT_EQ(entity.voxelSize, entity.body.voxelSize);
  visit.settle(kVillage);
  EXPECT_EQ(visit.land.voxelsPerMetre(), 20);
  int near = 0, far = 0;
  for (const voxel::Entity& entity : visit.things()) {
    const double away =
        length(entity.pivot - kVillage.at(entity.pivot.y.approximately())) / (10 * entity.body.voxelSize);
    if (away > 18 && away < 70) continue;
    ASSERT_FLOAT_EQ(entity.voxelSize * (away <= 18 ? 2 : 1), entity.body.voxelSize) << away;
    ++(away <= 18 ? near : far);
  }
  EXPECT_GT(near, 5);
  EXPECT_GT(far, 100);
  EXPECT_TRUE(std::ranges::all_of(visit.load.steps(), &LoadStep::finished));
}

TEST(VoxelLand, MakesOnlyTheModelsInReachAndLetsFineOnesGo) {
  Visit visit(kSmall, 2);
  const land::Point peak = land::Point{} + vec2(2300, -1800);
  visit.settle(peak);
  EXPECT_LT(visit.load.steps().front().total, 40);
  visit.settle(kVillage);
  std::vector<std::weak_ptr<const voxel::Model>> fine;
  visit.scene.entities().forEachSlot([&](uint32_t slot) {
    const voxel::Entity& entity = visit.scene.entities().at(slot);
    const bool isLarge =
        entity.body.model && entity.body.model->high().x > 90 && entity.body.model->materialBits() == 8;
    if (isLarge && entity.voxelSize < entity.body.voxelSize)
      fine.push_back(visit.scene.models()[visit.scene.records()[slot].model]);
  });
  ASSERT_GT(fine.size(), 1);
  for (int stroll = 0; stroll <= 4; ++stroll) visit.settle(peak + vec2(0, 40 * stroll));
  for (const auto& house : fine) EXPECT_TRUE(house.expired());
}

TEST(VoxelLand, SurvivesJumpsAndClosingWhileWorkersAreBusy) {
  Random random(2);
  for (int round = 0; round < 4; ++round) {
    Visit visit(kSmall, 2);
    for (int jump = 0; jump < 30; ++jump) {
      visit.step(kVillage + vec2(random.between(-900, 900), 0));
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    if (round == 0) {
      visit.settle(kVillage);
      EXPECT_GT(visit.things().size(), 100);
    }
  }
}

}  // namespace
}  // namespace aleph::scene
