#include "valley_visitor.h"

namespace aleph::test::valley {
namespace {

using scenery::inPlan;
using scenery::Thing;

/// One who walks by holding W and moving the mouse.
class Caller : public Visitor {
 public:
  using Visitor::Visitor;

  void lookAt(vec3 point) {
    constexpr float kTrialPixels = 10;
    const auto look = [&] { return place().look({}); };
    const auto moveMouse = [&](vec2 pixels) {
      app().input().setPointerLocked(true);
      app().input().pointer({.movement = pixels});
      update(0);
    };
    const float before = look().yaw;
    moveMouse({kTrialPixels, 0});
    const float perPixel = look().turned({-before, 0}).yaw / kTrialPixels;
    const vec3 way = normalize(point - eye());
    const float right = Look{degrees(std::atan2(way.x, -way.z)), 0}.turned({-look().yaw, 0}).yaw;
    moveMouse(vec2(right, look().pitch - degrees(std::asin(way.y))) / perPixel);
  }

  bool walkTo(vec2 goal) {
    for (int step = 0; step < 300 && distance(inPlan(eye()), goal) > 0.15f; ++step) {
      lookAt(scenery::atHeight(goal, eye().y));
      press("KeyW");
      settle();
    }
    return distance(inPlan(eye()), goal) <= 0.15f;
  }

  void clickAhead() {
    for (const Phase phase : {Phase::Down, Phase::Up}) point(phase, vec2(kSize) / 2.0f);
  }

  void wait(double seconds) {
    for (int step = 0; step * kTimeStep < seconds; ++step) update();
  }
};

vec3 pointOf(const Thing& thing, vec3 own) { return thing.positionOf(own) - WorldPosition{}; }

void climbStairsIn(int firstSeed, int endSeed) {
  for (int seed = firstSeed; seed < endSeed; ++seed) {
    const scenery::Layout country(land::Land(std::to_string(seed)), 1);
    const auto village = country.villageOn(country.sitesNearest({}, 1, &scenery::Site::isVillage).at(0));
    std::vector<Thing> withStairs;
    std::ranges::copy_if(village->buildings, std::back_inserter(withStairs),
                         [](const Thing& any) { return interiorOf(any.specimen, 0, false).route.back().y > 2; });
    const Thing house = withStairs.at(seed % withStairs.size());
    SCOPED_TRACE(testing::Message() << "seed " << seed << ", " << nameOf(house.specimen.kind));
    const land::Point doorstep = house.fromOwn(measure(house.specimen).door);
    const scenery::Stretch path = std::ranges::min(
        village->works.ways, {}, [&](const auto& way) { return distance(way.from, doorstep - village->centre); });
    Caller caller(fmt::format("seed={}&rats=0&{}", seed, walkerAt(village->centre + path.to, path.from - path.to)));
    ASSERT_TRUE(caller.walkTo(doorstep - land::Point{}));
    const std::vector<vec3> route = interiorOf(house.specimen, 0, false).route;
    for (const vec3 own : route) ASSERT_TRUE(caller.walkTo(inPlan(pointOf(house, own)))) << caller.app().link();
    caller.wait(0.5);
    EXPECT_NEAR(caller.eye().y, pointOf(house, route.back()).y + 1.7f, 0.12f);
    EXPECT_TRUE(caller.place().isOn("indoors"));
  }
}

TEST(Indoors, AWalkerGoesFromTheLaneThroughADoorAndUpTheStairs) { climbStairsIn(0, 1); }
TEST(Indoors, SlowSoDoesOneInFiftySeeds) { climbStairsIn(1, 50); }

TEST(Indoors, AClickOpensADoor) {
  const Thing house = firstHouse();
  const vec2 door = measure(house.specimen).door;
  Caller caller("wind=0&rats=0&" + walkerAt(house.fromOwn(door + vec2(0, 2)), -inPlan(house.rotation[2])));
  const auto pictureOnceItRests = [&] {
    caller.wait(1);
    return caller.stillPicture();
  };
  const Image shut = pictureOnceItRests();
  caller.clickAhead();
  const Image open = pictureOnceItRests();
  EXPECT_GT(shareDiffering(shut, open, 24), 0.02);
  EXPECT_FALSE(caller.app().world().isAnimated());
}

TEST(Indoors, ALinkFromInsideOpensInside) {
  const Thing house = firstHouse();
  const vec3 inside = pointOf(house, interiorOf(house.specimen, 0, false).route.front()) + vec3(0, 1.7f, 0);
  Visitor within(fmt::format("camera=walk&indoors=1&at={},{},{}", inside.x, inside.y, inside.z));
  EXPECT_LT(distance(within.eye(), inside), 0.15f);
  EXPECT_THAT(within.app().link(), HasSubstr("indoors=1"));
  within.app().world().shift(dvec3(house.rotation[2] * 3.0f));
  within.settle();
  EXPECT_THAT(within.app().link(), testing::Not(HasSubstr("indoors")));
}

TEST(Indoors, NoRainFallsInARoom) {
  const Thing house = firstHouse();
  const vec3 aisle = interiorOf(house.specimen, 0, false).route[1];
  const auto shareThatMoves = [&](const char* weather, vec3 eye) {
    Visitor visitor(fmt::format("camera=fly&indoors=1&weather={}&wind=0&rats=0&look=0,-60&at={},{},{}", weather, eye.x,
                                eye.y + 1.7f, eye.z));
    const Image before = visitor.stillPicture(24);
    visitor.frame();
    return shareDiffering(before, visitor.lastPicture(), 10);
  };
  const double whenDry = shareThatMoves("cloudy", pointOf(house, aisle));
  EXPECT_LT(shareThatMoves("rain", pointOf(house, aisle)), whenDry + 0.005);
  EXPECT_GT(shareThatMoves("rain", pointOf(house, aisle + vec3(0, 0, 9))), whenDry + 0.01);
}

TEST(Indoors, SlowSnowLiesOnWhatIsSeenThroughGlass) {
  const Thing house = firstHouse();
  const vec3 eye = pointOf(house, interiorOf(house.specimen, 0, false).route.back() + vec3(0, 1.7f, 0.6f));
  const auto greenPixelsIn = [&](const char* weather) {
    Caller caller(fmt::format("camera=fly&indoors=1&weather={}&at={},{},{}", weather, eye.x, eye.y, eye.z));
    caller.lookAt(pointOf(house, {0, 3, 9}));
    return std::ranges::count_if(caller.stillPicture(4).pixels,
                                 [](Rgba pixel) { return pixel.g > std::max(pixel.r, pixel.b) + 10; });
  };
  EXPECT_LT(greenPixelsIn("snow"), greenPixelsIn("cloudy") * 3 / 4);
}

TEST(Indoors, TheBookOnAShelfOpensAtTheNameOfItsVillage) {
  const auto village = layout().riverVillageNearest({});
  const std::vector<Thing> parts = partsOf(*std::ranges::find(village->buildings, true, &Thing::hasBook));
  const Thing shelf = *std::ranges::find_if(parts, [](const Thing& part) {
    return part.specimen.kind == scenery::Kind::Furniture &&
           part.specimen.variant == static_cast<int>(scenery::Piece::BookShelf);
  });
  const vec3 eye = pointOf(shelf, {0, 1.7f, 0.9f});
  Caller caller(fmt::format("camera=fly&indoors=1&at={},{},{}", eye.x, eye.y, eye.z));
  caller.lookAt(pointOf(shelf, {0, 1.1f, 0}));
  caller.clickAhead();
  EXPECT_EQ(caller.app().state()["world"].text(), "library");
  EXPECT_THAT(caller.app().state()["library"]["reader"].dump(), HasSubstr("marwick"));
  caller.send("goBack");
  caller.settle();
  EXPECT_LT(distance(caller.eye(), eye), 0.01f);
}

}  // namespace
}  // namespace aleph::test::valley
