#include <gtest/gtest.h>

#include "edit/random_strokes.h"
#include "play/walker.h"
#include "scenery/drawing/maths.h"

namespace aleph::play {
namespace {

using edit::Action;
using edit::Stroke;

const voxel::Scene kNothing;

Queries plainWith(std::vector<Stroke> strokes) {
  return {kNothing, scene::GroundVolume(scenery::Layout::bare(land::Land("", [](double, double) { return 10.0; })),
                                        edit::Strokes(std::move(strokes)))};
}

WorldPosition at(dvec3 point) { return WorldPosition{} + point; }

dvec3 walk(Walker& walker, dvec3 direction, double metres) {
  for (int step = 0; step < metres / 0.05; ++step) walker.step(direction * 0.05, false, 0.02);
  return walker.feet() - WorldPosition{};
}

TEST(ShapedGround, ARayStopsWhereSmallStepsFirstFindItSolid) {
  Random random(1);
  const std::vector<Stroke> strokes = test::randomStrokes(random, 40, at({0, 9, 0}), 4, 0.3f, 1.6f);
  const Queries queries = plainWith(strokes);
  const auto isSolid = [&](dvec3 point) { return test::after(strokes, at(point), point.y < 10).isSolid; };
  int underground = 0;
  for (int ray = 0; ray < 150; ++ray) {
    const dvec3 origin = dvec3(0, 10, 0) + dvec3(scenery::drawInBall(random)) * 5.0,
                direction = scenery::drawDirection(random);
    double free = 0;
    while (free < 8 && !isSolid(origin + direction * free)) free += 0.004;
    const std::optional<Touch> touch = queries.ray(at(origin), direction, 8);
    EXPECT_NEAR(touch ? touch->distance : 8, free, 0.01) << ray;
    EXPECT_EQ(queries.stuffAt(at(origin)) != voxel::Stuff::Air, free == 0);
    if (!touch || free == 0) continue;
    EXPECT_LT(dot(dvec3(touch->normal), direction), 0) << ray;
    underground += (origin + direction * free).y < 9.9 ? 1 : 0;
  }
  EXPECT_GT(underground, 10);
}

TEST(ShapedGround, AWalkerGoesDownATunnelToItsEndAndBackAndOverItsRoof) {
  const Queries queries = plainWith({{.at = {0, 11'000, 0}, .span = {12'000, -6000, 0}, .half = ivec3(1300)},
                                     {.at = {12'000, 5000, 0}, .span = {8000, 0, 0}, .half = ivec3(1300)}});
  Walker walker(queries, at({-3, 10, 0}));
  const dvec3 end = walk(walker, {1, 0, 0}, 40);
  EXPECT_NEAR(end.x, 20.3, 0.8);
  EXPECT_NEAR(end.y, 3.9, 0.4);
  const dvec3 atWall = walk(walker, {0, 0, 1}, 5);
  EXPECT_LT(atWall.z, 1.3);
  EXPECT_LT(atWall.y, 5);
  walk(walker, {0, 0, -1}, atWall.z);
  const dvec3 out = walk(walker, {-1, 0, 0}, 32);
  EXPECT_LT(out.x, -3);
  EXPECT_NEAR(out.y, 10, 0.03);
  Walker above(queries, at({15, 10, -4}));
  EXPECT_NEAR(walk(above, {0, 0, 1}, 8).y, 10, 0.03);
}

TEST(ShapedGround, AWalkerClimbsWhatWasBuiltStopsAtAThinWallAndAnimalsAreLedRound) {
  const auto block = [](edit::Millimetres middle, ivec3 half) {
    return Stroke{.at = middle, .half = half, .action = Action::Add, .tip = edit::Tip::Box};
  };
  const Queries queries =
      plainWith({block({5000, 10'000, 0}, {4000, 400, 5000}), block({6000, 10'000, 0}, {3000, 800, 5000}),
                 block({7000, 12'000, 0}, {5, 2000, 5000})});
  Walker walker(queries, at({0, 10, 0}));
  const dvec3 end = walk(walker, {1, 0, 0}, 12);
  EXPECT_NEAR(end.x, 6.7, 0.15);
  EXPECT_NEAR(end.y, 10.8, 0.03);
  EXPECT_LT(distance(queries.ground().wayClear(at({1.1, 10.2, 0}), 0.5f), vec2(-0.6f, 0)), 0.01f);
  EXPECT_EQ(queries.ground().wayClear(at({0.4, 10.2, 0}), 0.5f), vec2(0));
}

}  // namespace
}  // namespace aleph::play
