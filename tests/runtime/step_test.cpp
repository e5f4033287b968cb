#include <gmock/gmock.h>

#include "api/conversions.h"
#include "land/survey.h"
#include "runtime/simulation.h"
#include "scenery/layout/sculpture.h"

namespace aleph::game {
namespace {

constexpr float kPlain = 5;  // Its height.

scenery::Layout plain() {
  return scenery::Layout::bare(Land([](double, double) { return kPlain; }).state().land);
}

/// Of one metre, from its pivot on.
Model cube() { return {{.list = {{0, 0, 0}}, .palette = {{}}}, 1}; }

struct Bench {
  explicit Bench(const scenery::Layout& layout = plain()) : simulation(layout, scenery::Season::Summer, world) {
    simulation.now.delta = 1.0f / 60;
  }

  edit::SavedWorld world{{"", 1}};
  runtime::Simulation simulation;
  Step& step = simulation;
};

Vector drawVector(Random& random) { return {random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)}; }

TEST(Rotations, AgreeWithRodriguesAndFaceWhereTheyAreTold) {
  Random random(1);
  for (int trial = 0; trial < 1000; ++trial) {
    const Vector axis = normalized(drawVector(random)), vector = drawVector(random);
    const float angle = random.between(-7, 7);
    const Vector expected = vector * std::cos(angle) + cross(axis, vector) * std::sin(angle) +
                            axis * (dot(axis, vector) * (1 - std::cos(angle)));
    ASSERT_LT(length(Rotation::about(axis, degrees(angle)) * vector - expected), 1e-5f);
    const Rotation facing = Rotation::facing(axis);
    ASSERT_LT(length(facing * Vector{0, 0, 1} - axis), 1e-5f);
    ASSERT_NEAR((facing * Vector{1, 0, 0}).y, 0, 1e-4f);
  }
}

TEST(Entities, AStaleHandleIsAnErrorEvenOnceItsSlotIsUsedAgain) {
  Bench bench;
  Step& step = bench.step;
  const Entity parent = step.add(cube()), child = step.add(cube());
  step.attach(child, parent);
  EXPECT_THROW(step.attach(parent, child), InputError);
  step.remove(parent);
  const Entity next = step.add(cube());
  for (const Entity stale : {parent, child, Entity{12345}}) {
    EXPECT_FALSE(step.has(stale));
    EXPECT_THROW(step.move(stale, {}), InputError);
    EXPECT_THROW(step.change(stale, {}), InputError);
    EXPECT_THROW(step.attach(next, stale), InputError);
    EXPECT_THROW(step.follow(stale), InputError);
    EXPECT_THROW(step.remove(stale), InputError);
  }
  EXPECT_THROW(step.move(next, {{NAN, 0, 0}}), InputError);
  EXPECT_THROW(step.move(next, {.scale = 0}), InputError);
  EXPECT_EQ(step.placementOf(next), Placement{});
}

TEST(Entities, AChildTurnsWithItsParentAndRaysMeetItAlikeAtTheOriginAndFarOut) {
  for (const double far : {0.0, 1e12}) {
    Bench bench;
    Step& step = bench.step;
    const Position home = Position(far, 20, -far) + Vector{0.123f, 0, 0};
    const Entity parent = step.add({}), child = step.add(cube(), {{0, 0, 3}});
    step.attach(child, parent);
    step.move(parent, {home, Rotation::about(kUp, 90), 2});
    EXPECT_LT(length(step.placementOf(child).position - home - Vector{6, 0, 0}), 1e-5f);
    const Ray ray{home + Vector{0, 1, -1}, {1, 0, 0}};
    const Touch touch = step.ray(ray, 50).value();
    EXPECT_NEAR(touch.distance, 6, 1e-4f);
    EXPECT_EQ(touch.entity, child);
    EXPECT_LT(length(touch.normal - Vector{-1, 0, 0}), 1e-4f);
    EXPECT_FALSE(step.ray(ray, 50, {.except = parent}));
    EXPECT_NEAR(step.sweep({ray.origin, {0.5f, 0.5f, 0.5f}}, {20, 0, 0}).value().distance, 5.5f, 0.02f);
  }
}

TEST(Queries, MeetTheGroundAsStrokesLeaveItAndNameItsStuff) {
  Bench bench;
  Step& step = bench.step;
  const Ray down{{3, 9, 3}, -kUp};
  EXPECT_NEAR(step.ray(down, 20).value().point.y(), kPlain, 0.01);
  step.stroke({.at = {3, kPlain, 3}, .radius = 2});
  EXPECT_NEAR(step.ray(down, 20).value().point.y(), kPlain - 2, 0.03);
  EXPECT_NEAR(step.ray(down, 20, {.strokes = 0}).value().point.y(), kPlain, 0.01);
  step.stroke({.action = Stroke::Action::Add, .at = {3, 7, 3}, .radius = 0.5f, .isBox = true, .fill = "brick"});
  EXPECT_EQ(step.ray(down, 20).value().stuff, "brick");
  EXPECT_TRUE(step.overlap({{3, 7.6, 3}, {0.2f, 0.2f, 0.2f}}));
  EXPECT_FALSE(step.overlap({{3, 8, 3}, {0.2f, 0.2f, 0.2f}}));
  EXPECT_THROW(step.stroke({.action = Stroke::Action::Add, .fill = "cheese"}), InputError);
  EXPECT_EQ(step.strokeCount(), 2);
}

TEST(Queries, AnswerTheSameInAnyOrder) {
  const scenery::Layout layout(land::Land("aleph"), 1);
  const land::Point centre = layout.riverVillageNearest({})->centre;
  const Position above = runtime::toPublic(centre.at(layout.spotAt(centre).height + 4));
  Random random(2);
  std::vector<Ray> rays(200);
  for (Ray& ray : rays) ray = {above + level(drawVector(random)) * 25, drawVector(random) - kUp * 0.5f};
  Bench forward(layout), backward(layout);
  std::vector<Touch> touches;
  for (const Ray& ray : rays) touches.push_back(forward.step.ray(ray, 30).value_or(Touch{}));
  for (size_t index = rays.size(); index-- > 0;)
    ASSERT_EQ(backward.step.ray(rays[index], 30).value_or(Touch{}).distance, touches[index].distance);
  EXPECT_GT(std::ranges::count_if(touches, [](const Touch& touch) { return touch.thing.has_value(); }), 5);
  for (const Touch& touch : touches) {
    if (!touch.isGround || touch.distance == 0) continue;
    EXPECT_NEAR(touch.point.y(), layout.spotAt(land::Point::under(runtime::toEngine(touch.point))).height, 0.1);
  }
}

TEST(Walkers, StopAtAWallAndTheCameraStaysOnTheirSideOfIt) {
  Bench bench;
  Step& step = bench.step;
  step.add(cube(), {{2, kPlain, -20}, {}, 40});
  Walker walker{.feet = {0, kPlain, 0}, .self = step.add(cube())};
  for (int frame = 0; frame < 120; ++frame) step.walk(walker, {3, 0, 0});
  EXPECT_NEAR(walker.feet.x(), 2 - walker.radius, 0.05);
  EXPECT_NEAR(walker.feet.y(), kPlain, 0.02);
  EXPECT_EQ(step.placementOf(walker.self).position, walker.feet);
  step.follow(walker.self, {}, 5);
  const WorldPosition head = runtime::toEngine(Position(0, 7, 0));
  EXPECT_NEAR(bench.simulation.roomBehind(head, {-1, 0, 0}), 1.85f, 0.1f);
  EXPECT_EQ(bench.simulation.roomBehind(head, {1, 0, 0}), 5);
}

TEST(Volumes, GiveRaysAndWalkersACaveAndAFloatingIsland) {
  const auto depthAt = [](double x, double y, double z, double depth) {
    return std::max(std::min(depth, std::abs(y + 4) - 2), 3 - std::hypot(x, y - 20, z));
  };
  Bench bench(plain().sculpted(std::make_shared<scenery::Sculpture>(Volume{depthAt})));
  Step& step = bench.step;
  EXPECT_NEAR(step.ray({{0, 30, 0}, -kUp}, 50).value().point.y(), 23, 0.03);
  EXPECT_NEAR(step.ray({{0, 10, 0}, -kUp}, 50).value().point.y(), kPlain, 0.03);
  EXPECT_NEAR(step.ray({{0, -4, 0}, kUp}, 50).value().point.y(), -2, 0.03);
  Walker walker{.feet = {0, -5, 0}};
  for (int frame = 0; frame < 120; ++frame) step.walk(walker, {1, 0, 0});
  EXPECT_NEAR(walker.feet.x(), 2, 0.05);
  EXPECT_NEAR(walker.feet.y(), -6, 0.05);
}

}  // namespace
}  // namespace aleph::game
