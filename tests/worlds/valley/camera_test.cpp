#include "valley_visitor.h"

namespace aleph::test::valley {
namespace {

TEST(Valley, OpensOrbitingTheVillageNearestTheOriginAndCountsWhatItHolds) {
  Visitor visitor;
  EXPECT_EQ(visitor.place().text("camera"), "orbit");
  const land::Point centre = layout().riverVillageNearest({})->centre;
  EXPECT_LT(distance(scenery::inPlan(visitor.eye()), centre - land::Point{}), 10);
  EXPECT_GT(visitor.stat("instances"), 1000);
  EXPECT_GT(visitor.stat("models"), 20);
  EXPECT_EQ(visitor.stat("rats"), 20);
  EXPECT_THAT(visitor.app().state()["place"].text(), HasSubstr("5 cm voxels"));
}

TEST(Valley, ADoubleClickDropsTheLampAndADragMovesItAndNotTheCamera) {
  Visitor visitor("distance=12&look=0,-40");
  const vec3 centre = visitor.eye();
  for (const Phase phase : {Phase::Down, Phase::Up, Phase::Down, Phase::Up}) visitor.point(phase, {80, 45});
  const std::vector<double> dropped = visitor.place().numbers("lamp");
  ASSERT_EQ(dropped.size(), 2);
  EXPECT_NEAR(dropped[0], centre.x, 0.1);
  EXPECT_NEAR(dropped[1], centre.z - 2, 0.6);  // The orbit's centre is 1.7 m up.

  visitor.point(Phase::Down, {80, 41});
  visitor.point(Phase::Move, {110, 41});
  visitor.point(Phase::Up, {110, 41});
  EXPECT_GT(visitor.place().numbers("lamp")[0], dropped[0] + 3);
  EXPECT_EQ(visitor.place().text("look"), "0,-40");
  visitor.point(Phase::Down, {20, 70});
  visitor.point(Phase::Move, {50, 70});
  EXPECT_NE(visitor.place().text("look"), "0,-40");
}

TEST(Valley, TheOrbitStaysOutOfTheGroundAndWithinItsLimits) {
  constexpr float kClearance = 0.3f;
  for (const Look look : {Look{0, 60}, Look{130, 20}}) {
    Visitor visitor("look=" + formatLook(look));
    for (const auto& [notches, metres] : {std::pair{-200.0f, 400.0f}, {200.0f, 0.5f}}) {
      visitor.app().input().wheel(notches);
      visitor.update();
      EXPECT_EQ(visitor.place().number("distance"), metres);
      const vec3 unhindered = visitor.eye() - look.forward() * metres;
      const float lowest = layout().spotAt(land::Point{} + scenery::inPlan(unhindered)).footing() + kClearance;
      ASSERT_EQ(unhindered.y < lowest, metres == 400) << "the far eye, and it alone, should meet the ground";
      EXPECT_NEAR(visitor.app().world().view().eye.y, std::max(unhindered.y, lowest), 0.05) << metres;
    }
  }
}

TEST(Valley, AWalkerReachesAWallAndIsStoppedByIt) {
  const scenery::Thing house = layout().riverVillageNearest({})->buildings[0];
  const vec2 front = -scenery::inPlan(house.rotation[2]);  // From behind, where there is no porch.
  const vec2 walls{measure(house.specimen).footprint.x, measure(house.specimen).door.y - 0.55f};
  Visitor caller(walkerAt(house.place + front * (walls.y + 1.5f), -front));
  float nearest = INFINITY;
  for (int step = 0; step < 40; ++step) {  // Enough for 10 m in the open.
    caller.hold("KeyW", 0.1);
    const vec2 own = house.toOwn(land::Point{} + scenery::inPlan(caller.eye()));
    nearest = std::min(nearest, scenery::distanceToRectangle(own, walls));
  }
  EXPECT_GT(nearest, 0.1f);
  EXPECT_LT(nearest, 0.7f);
}

TEST(Valley, ALowRockDoesNotStopAWalker) {
  Driver driver("world=valley&vpm=20&camera=walk&at=-2084.572,12.309,-294.866&look=-13.56,-1.4", kSize,
                withSharedCache());
  driver.settle();
  driver.hold("KeyW", 2);
  const std::vector<double> at = driver.app().place().options.numbers("at");
  EXPECT_GT(std::hypot(at[0] + 2084.572, at[2] + 294.866), 3.5);
}

TEST(Valley, AChangeOfCameraLandsInTheOpenNearWhatWasInView) {
  for (const char* view : {"", "look=170,-10&distance=400", "at=-2080,-200&look=30,-50"}) {
    Visitor visitor(view);
    const vec3 centre = visitor.eye();
    visitor.send("camera");
    visitor.settle();
    const vec3 eye = visitor.eye();
    EXPECT_LT(distance(eye, centre), 25) << view;
    const land::Spot spot = layout().spotAt(land::Point{} + scenery::inPlan(eye));
    EXPECT_NEAR(eye.y, spot.height + 1.7f, 0.2f) << view;
    visitor.hold("KeyW", 1);
    EXPECT_GT(distance(visitor.eye(), eye), 2) << view;
  }
}

TEST(Valley, AWalkerIsCarriedByABridgeOfEachKind) {
  using enum scenery::Kind;
  for (const scenery::Kind kind : {Bridge, StoneBridge, PackhorseBridge}) {
    std::optional<scenery::Thing> bridge;
    for (const auto& parish : layout().parishesIn({}, {}, 8000)) {
      for (const scenery::Thing& thing : bridge ? std::vector<scenery::Thing>() : layout().roadsOf(*parish).things) {
        if (thing.specimen.kind == kind) bridge = thing;
      }
    }
    const scenery::Measures measures = measure(bridge.value().specimen);
    Visitor crosser(walkerAt(bridge->fromOwn({0, -measures.footprint.y - 1}), scenery::inPlan(bridge->rotation[2])));
    float highest = 0;
    for (int step = 0;
         step < 100 && bridge->toOwn(land::Point{} + scenery::inPlan(crosser.eye())).y < measures.footprint.y; ++step) {
      ASSERT_GT(crosser.eye().y, bridge->height + 1.2f) << nameOf(kind);
      highest = std::max(highest, crosser.eye().y);
      crosser.hold("KeyW", 0.1);
    }
    EXPECT_NEAR(highest, bridge->height + measures.deckHeight + 1.7f, 0.15f) << nameOf(kind);
    EXPECT_GT(bridge->toOwn(land::Point{} + scenery::inPlan(crosser.eye())).y, measures.footprint.y) << nameOf(kind);
  }
}

TEST(Valley, AnEyeInsideAHouseATrunkOrACrownGoesToFreeGroundBesideIt) {
  const auto village = layout().riverVillageNearest({});
  const scenery::Thing& house = village->buildings.back();
  const scenery::Thing& oak = *std::ranges::find(village->landmarks, scenery::Kind::Oak,
                                                 [](const scenery::Thing& any) { return any.specimen.kind; });
  for (const auto& [camera, thing] :
       {std::pair{"walk", &house}, {"fly", &house}, {"orbit&distance=1", &house}, {"fly", &oak}}) {
    const WorldPosition inside = thing->place.at(thing->height + (thing == &oak ? 2.4f : 1.7f));
    Visitor visitor(fmt::format("camera={}&at={}&look=30,0", camera, formatPosition(inside)));
    const land::Point place = land::Point{} + scenery::inPlan(visitor.eye());
    EXPECT_GT(scenery::distanceToRectangle(thing->toOwn(place), measure(thing->specimen).footprint), -0.5f) << camera;
    EXPECT_GT(length(place - thing->place), 0.5f) << camera;
    EXPECT_LT(length(place - thing->place), 20) << camera;
    EXPECT_NEAR(visitor.eye().y, layout().spotAt(place).height + 1.7f, 0.3f) << camera;
    EXPECT_TRUE(showsSomething(visitor.stillPicture())) << camera;
  }
}

TEST(Valley, WithoutPerspectiveTheGroundIsSolidWhereItIsCut) {
  const auto village = layout().riverVillageNearest({});
  const vec2 green = village->centre - land::Point{};
  // A right angle at 9 m makes a pixel 20 cm high, so the green is 5 rows below the middle.
  Visitor visitor(fmt::format("camera=fly&at={},{},{}&look=0,0&fov=90&focus=9&ortho=1&quality=photo&samples=2&time=12",
                              green.x, village->height + 1, green.y));
  while (visitor.app().drawer()->photoProgress() < 1) visitor.frame(0);  // A running clock would restart it.
  const Image picture = visitor.lastPicture();
  const auto earthIn = [&](int row) {
    return std::count_if(&picture.at(0, row), &picture.at(0, row) + kSize.x, [&](Rgba pixel) {
      const Rgba earth = picture.at(kSize.x / 2, kSize.y - 1);
      return pixel.r > pixel.b && length(vec3(pixel.r - earth.r, pixel.g - earth.g, pixel.b - earth.b)) < 16;
    });
  };
  for (int row = kSize.y / 2 + 15; row < kSize.y; ++row) EXPECT_EQ(earthIn(row), kSize.x) << row;
  EXPECT_LT(earthIn(kSize.y / 2), kSize.x / 2);
}

TEST(Valley, AWalkerGetsFromTheLaneThroughTheGateToTheDoorstep) {
  for (const scenery::Thing& house : std::span(layout().riverVillageNearest({})->buildings).first(5)) {
    const vec2 front = scenery::inPlan(house.rotation[2]);
    const land::Point door = house.fromOwn(measure(house.specimen).door);
    Visitor caller(walkerAt(door + front * 6.0f, -front));
    float nearest = INFINITY;
    for (int step = 0; step < 30; ++step) {
      caller.hold("KeyW", 0.1);
      nearest = std::min(nearest, distance(scenery::inPlan(caller.eye()), door - land::Point{}));
    }
    EXPECT_LT(nearest, 0.4f) << nameOf(house.specimen.kind);
  }
}

}  // namespace
}  // namespace aleph::test::valley
