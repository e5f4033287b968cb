#include <gmock/gmock.h>

#include "aleph/places.h"
#include "support/driver.h"
#include "support/shared_cache.h"

namespace aleph::test {
namespace {

using Phase = app::PointerEvent::Phase;

constexpr ivec2 kSize{480, 270};

/// It draws only when it is asked for the map.
class Traveller : public Driver {
 public:
  explicit Traveller(const std::string& link) : Driver(link + "&profile=phone", kSize, withSharedCache()) {
    app().input().setSize(kSize);
    update();
  }

  vec2 place() {
    const std::vector<double> at = app().place().options.numbers("at");
    return {at.front(), at.back()};
  }

  std::string locality() {
    for (update(); app().state()["compass"]["locality"].text().empty(); update()) std::this_thread::yield();
    return app().state()["compass"]["locality"].text();
  }

  Image wholeMap() {
    for (update(); !app().map()->isWhole(); update()) std::this_thread::yield();
    frame();
    return lastPicture();
  }

  void drag(vec2 from, vec2 to) {
    for (const auto& [phase, at] : {std::pair{Phase::Down, from}, {Phase::Move, to}, {Phase::Up, to}})
      app().input().pointer({phase, at});
    update();
  }

  vec2 placeOnMap(vec2 pixel) { return app().map()->frame().pointAt(pixel) - land::Point{}; }
};

std::string linkTo(const char* world, double x, double z) {
  return fmt::format("world={}&camera=fly&at={},{}&look=90,0", world, x, z);
}

class Wayfinding : public testing::TestWithParam<const char*> {};

TEST_P(Wayfinding, TheHudNamesThePlaceAndShowsNorth) {
  const Village village = villagesNear(Land(), 0, 0, 1).front();
  Traveller there(linkTo(GetParam(), village.x, village.z));
  EXPECT_EQ(there.locality(), village.name);
  EXPECT_EQ(there.app().state()["compass"]["north"].number(), -90);  // To the left of one who looks east.
  EXPECT_EQ(Traveller(linkTo(GetParam(), village.x - 140, village.z - 140)).locality(),
            "200 m north-west of " + village.name);
}

TEST_P(Wayfinding, JGoesToAnotherVillageAndUComesBack) {
  Traveller traveller(linkTo(GetParam(), -2095, -329));
  const std::string home = traveller.app().link();
  for (int jump = 0; jump < 3; ++jump) {
    const vec2 before = traveller.place();
    traveller.hold("KeyJ", 0.05);
    const Village nearest = villagesNear(Land(), traveller.place().x, traveller.place().y, 1).front();
    EXPECT_LT(distance(traveller.place(), vec2(nearest.x, nearest.z)), 1);
    EXPECT_GT(distance(traveller.place(), before), 400);
  }
  for (int jump = 0; jump < 3; ++jump) traveller.hold("KeyU", 0.05);
  EXPECT_EQ(traveller.app().link(), home);
}

TEST_P(Wayfinding, TheMapPansAndZoomsUnderThePointerAndAClickTravels) {
  Traveller traveller(linkTo(GetParam(), -2095, -329));
  traveller.hold("KeyZ", 0.05);
  const Image first = traveller.wholeMap();
  const Rgba marker = first.at(kSize.x / 2, kSize.y / 2);
  EXPECT_GT(marker.r, marker.g + 100);
  const vec2 held = traveller.placeOnMap({300, 200});
  traveller.drag({300, 200}, {100, 150});
  EXPECT_LT(distance(traveller.placeOnMap({100, 150}), held), 1);
  for (const auto& [notches, span] : {std::pair{-40.0f, 100'000.0f}, {40.0f, 150.0f}}) {
    traveller.app().input().wheel(notches);
    EXPECT_GT(shareDiffering(first, traveller.wholeMap(), 8), 0.5);
    EXPECT_NEAR(distance(traveller.placeOnMap({0, 0}), traveller.placeOnMap({kSize.x, 0})), span, 1);
    EXPECT_LT(distance(traveller.placeOnMap({100, 150}), held), 1);
  }
  traveller.drag({100, 150}, {100, 150});
  EXPECT_EQ(traveller.app().map(), nullptr);
  EXPECT_LT(distance(traveller.place(), held), 1);
  traveller.hold("KeyU", 0.05);
  EXPECT_NE(traveller.app().map(), nullptr);
  traveller.hold("Escape", 0.05);
  EXPECT_EQ(traveller.app().map(), nullptr);
  EXPECT_EQ(traveller.place(), vec2(-2095, -329));
}

INSTANTIATE_TEST_SUITE_P(, Wayfinding, testing::Values("valley", "terrain"),
                         [](const auto& world) { return world.param; });

TEST(Map, ShowsWaterWhereTheLandHasItAndANameLeadsToItsVillage) {
  const Village village = villagesNear(Land(), -4440, -1920, 1).front();
  Traveller traveller(linkTo("valley", village.x + 600, village.z + 500));
  traveller.send("map");
  const Image picture = traveller.wholeMap();
  const Land land;
  int deep = 0, deepAndBlue = 0, dry = 0, dryAndBlue = 0;
  for (int index = 0; index < kSize.x * kSize.y; index += 53) {
    const ivec2 pixel(index % kSize.x, index / kSize.x);
    const vec2 place = traveller.placeOnMap(vec2(pixel) + 0.5f);
    const float depth = land.at(place.x, place.y).depth;
    const int isBlue = picture.at(pixel.x, pixel.y).b > picture.at(pixel.x, pixel.y).r + 40 ? 1 : 0;
    if (depth > 1) std::tie(deep, deepAndBlue) = std::pair(deep + 1, deepAndBlue + isBlue);
    if (depth == 0) std::tie(dry, dryAndBlue) = std::pair(dry + 1, dryAndBlue + isBlue);
  }
  EXPECT_GT(deep, 100);
  EXPECT_GT(deepAndBlue, 0.9 * deep);
  EXPECT_LT(dryAndBlue, 0.02 * dry);

  const vec2 name = traveller.app().map()->frame().pixelOf(land::Point{} + vec2(village.x, village.z)) - vec2(15, 12);
  traveller.drag(name, name);
  EXPECT_THAT(parseQuery(traveller.app().link() + "&seed=aleph"), testing::IsSupersetOf(parseQuery(village.link)));
}

}  // namespace
}  // namespace aleph::test
