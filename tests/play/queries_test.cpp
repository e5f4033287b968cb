#include "play/queries.h"

#include <gmock/gmock.h>

#include "voxel/blocks.h"
#include "voxel/dense_scene.h"

namespace aleph::play {
namespace {

using namespace aleph::test;
using voxel::Stuff;

constexpr Filter kEntities{.ground = false};

WorldPosition at(vec3 metres) { return WorldPosition{} + dvec3(metres); }

scene::GroundVolume groundOf(const land::HeightFunction& height) {
  return scene::GroundVolume(scenery::Layout::bare(land::Land("", height)));
}

scene::GroundVolume deepBelow() {
  return groundOf([](double, double) { return -100.0; });
}

/// The stuffs along a line, each once.
std::vector<Stuff> stuffsAlong(const Queries& queries, const WorldPosition& from, dvec3 way) {
  std::vector<Stuff> stuffs;
  for (int step = 0; step <= 200; ++step) {
    const Stuff stuff = queries.stuffAt(from + way * (step / 200.0));
    if (stuffs.empty() || stuffs.back() != stuff) stuffs.push_back(stuff);
  }
  return stuffs;
}

voxel::Scene sceneWith(scenery::Kind kind) {
  const scenery::Specimen specimen{kind};
  const auto body = generate(specimen, scenery::kBodyVoxelsPerMetre, scenery::Season::Summer);
  return sceneOf({{.model = std::make_shared<voxel::Model>(body.value()),
                   .palette = std::make_shared<voxel::Palette>(paletteOf(specimen, scenery::Season::Summer)),
                   .position = {0, 10, 0},
                   .voxelSize = 1.0f / scenery::kBodyVoxelsPerMetre}});
}

TEST(Queries, RaysAgreeWithBruteForceAmongShearedEntities) {
  Random random(1);
  const DenseScene dense = randomScene(random);
  const voxel::Scene scene = dense.scene();
  const Queries queries(scene, deepBelow());
  int hits = 0;
  for (int round = 0; round < 500; ++round) {
    const vec3 origin = normalize(randomVector(random, -1, 1)) * 30.0f;
    const vec3 direction = normalize(randomVector(random, -4, 4) - origin);
    const double wanted = dense.trace({origin, direction}).distance;
    const auto touch = queries.ray(at(origin), direction, 60, kEntities);
    ASSERT_EQ(touch.has_value(), wanted < 60) << round;
    if (!touch) continue;
    ++hits;
    ASSERT_NEAR(touch->distance, wanted, 1e-3) << round;
    ASSERT_LT(dot(touch->normal, direction), 0) << round;
  }
  EXPECT_GT(hits, 200);
}

TEST(Queries, ABoxOverlapsTheVoxelsThatItReachesAndStopsAtTheFirst) {
  Random random(4);
  const DenseGrid dense = randomGrid(random, 24, 9);
  voxel::Instance instance = instanceOf(dense.bricks(), {}, {.hasCore = true});
  instance.palette = std::make_shared<voxel::Palette>(10);
  instance.axes = voxel::turned(0.6f, true);
  instance.voxelSize = 0.5f;
  std::vector<vec3> centres;  // A turned cell lies between two upright boxes about its centre.
  dense.forEachCell([&](ivec3 cell) {
    if (dense.at(cell) != 0) centres.push_back(instance.axes * ((vec3(cell) + 0.5f) * instance.voxelSize));
  });
  const voxel::Scene scene = sceneOf({instance});
  const Queries queries(scene, deepBelow());
  int overlapping = 0, stopped = 0;
  for (int round = 0; round < 400; ++round) {
    const vec3 centre = instance.axes * randomVector(random, 0, 12), half = randomVector(random, 0.05f, 0.6f);
    const auto reaches = [&](float sideways) {
      const geometry::Box box = geometry::Box{centre, centre}.grown(half + vec3(sideways, 0.25f, sideways));
      return std::ranges::any_of(centres, [&](vec3 cell) { return box.holds({cell, cell}); });
    };
    const auto overlapsAfter = [&](dvec3 way) { return queries.overlaps({at(centre) + way, half}, kEntities); };
    ASSERT_TRUE(overlapsAfter({}) ? reaches(0.36f) : !reaches(0.17f)) << round;
    overlapping += overlapsAfter({}) ? 1 : 0;

    const dvec3 direction = normalize(randomVector(random, -1, 1));
    const auto touch = queries.sweep({at(centre), half}, direction * 3.0, kEntities);
    for (int step = 0; step * 0.1 < (touch ? touch->distance - 1e-3 : 3); ++step)
      ASSERT_FALSE(overlapsAfter(direction * (step * 0.1))) << round;
    ASSERT_TRUE(!touch || overlapsAfter(direction * (touch->distance + 1e-3))) << round;
    stopped += touch && touch->distance > 0 ? 1 : 0;
  }
  EXPECT_GT(overlapping, 50);
  EXPECT_GT(stopped, 50);
}

TEST(Queries, MeetASlopeWhereItsEquationSays) {
  const voxel::Scene nothing;
  const Queries queries(nothing, groundOf([](double x, double) { return 50 + 0.5 * x; }));
  const auto ray = queries.ray(at({0, 60, 0}), {1, 0, 0}, 100);
  ASSERT_TRUE(ray);
  EXPECT_NEAR(ray->distance, 20, 0.01);
  EXPECT_LT(distance(ray->normal, normalize(vec3(-0.5f, 1, 0))), 0.01f);
  EXPECT_FALSE(ray->entity);
  EXPECT_NEAR(queries.sweep({at({0, 60, 0}), vec3(1)}, {100, 0, 0}).value_or(Touch{}).distance, 17, 0.01);
  EXPECT_FALSE(queries.ray(at({0, 60, 0}), {-1, 0, 0}, 100));
  EXPECT_TRUE(queries.overlaps({at({30, 60, 0})}));
}

TEST(Queries, TheGroundIsTurfThenSoilThenRockAndARiverIsWater) {
  using enum Stuff;
  const scenery::Layout layout(land::Land("aleph"), 1);
  const voxel::Scene nothing;
  const Queries queries(nothing, scene::GroundVolume(layout));
  const auto village = layout.riverVillageNearest({});
  EXPECT_THAT(stuffsAlong(queries, village->centre.at(village->height + 1), {0, -6, 0}),
              testing::ElementsAre(Air, Turf, Soil, Rock));
  EXPECT_THAT(
      stuffsAlong(queries, (village->centre + village->toWater * scenery::Site::kToCrossing).at(village->height + 1),
                  {0, -8, 0}),
      testing::ElementsAre(Air, Water, Gravel, Soil, Rock));
}

TEST(Queries, ThereIsWoodUnderBarkRockInABoulderAndRubbleInAWall) {
  using enum Stuff;
  const auto through = [](scenery::Kind kind, vec3 from, dvec3 way) {
    const voxel::Scene scene = sceneWith(kind);
    return stuffsAlong(Queries(scene, deepBelow()), at(from), way);
  };
  EXPECT_THAT(through(scenery::Kind::Oak, {-1.5f, 11.2f, 0.1f}, {3, 0, 0}),
              testing::ElementsAre(Air, Bark, Wood, Bark, Air));
  EXPECT_THAT(through(scenery::Kind::Boulder, {0, 13, 0}, {0, -3, 0}), testing::ElementsAre(Air, Rock));
  EXPECT_THAT(through(scenery::Kind::Cottage, {0.3f, 10.7f, -4}, {0, 0, 4}),
              testing::ElementsAre(Air, Plaster, Rubble, Air));
}

TEST(Queries, AnswerAlikeFarOut) {
  const WorldPosition far{{1'000'000'000'000}, {}, {-1'000'000'000'000}};
  voxel::Scene scene;
  scene.setOrigin(far);
  const voxel::EntityId cube = scene.add(instanceOf(block({0, 0, 0}, {1, 1, 1})), far + dvec3(0.125, 0, 0));
  const auto touch = Queries(scene, deepBelow()).ray(far + dvec3(-2, 0.5, 0.5), {1, 0, 0}, 9);
  ASSERT_TRUE(touch);
  EXPECT_NEAR(touch->distance, 2.125, 1e-5);
  EXPECT_EQ(touch->entity, cube);
}

}  // namespace
}  // namespace aleph::play
