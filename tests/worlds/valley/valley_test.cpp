#include <gmock/gmock.h>

#include <filesystem>

#include "core/files.h"
#include "scenery/drawing/maths.h"
#include "scenery/layout/layout.h"
#include "support/driver.h"
#include "support/shared_cache.h"
#include "support/window.h"
#include "voxel/vox_bytes.h"

namespace aleph::test {
namespace {

using testing::HasSubstr;
using Phase = app::PointerEvent::Phase;

constexpr ivec2 kSize{160, 90};

/// The phone's profile is the quickest to load.
class Visitor : public Driver {
 public:
  explicit Visitor(const std::string& options = "", ivec2 size = kSize)
      : Driver("world=valley&profile=phone&" + options, size, withSharedCache()) {
    app().input().setSize(size);
    settle();
  }

  Options place() { return app().place().options; }
  vec3 eye() { return {place().numbers("at")[0], place().numbers("at")[1], place().numbers("at")[2]}; }
  void press(const char* code) { hold(code, kTimeStep * 1.5); }

  void point(Phase phase, vec2 at) {
    app().input().pointer({phase, at});
    update();
  }
};

const scenery::Layout& layout() {
  static const scenery::Layout kLayout(land::Land("aleph"), 1);
  return kLayout;
}

std::string walkerAt(land::Point place, vec2 toward) {
  return fmt::format("camera=walk&at={},{}&look={},0", land::toMetres(place.x), land::toMetres(place.z),
                     degrees(std::atan2(toward.x, -toward.y)));
}

TEST(Valley, OpensOrbitingTheVillageNearestTheOriginAndCountsWhatItHolds) {
  Visitor visitor;
  EXPECT_EQ(visitor.place().text("camera"), "orbit");
  const land::Point centre = layout().villageNearest({})->centre;
  EXPECT_LT(distance(scenery::inPlan(visitor.eye()), centre - land::Point{}), 10);
  EXPECT_GT(visitor.stat("instances"), 1000);
  EXPECT_GT(visitor.stat("models"), 20);
  EXPECT_EQ(visitor.stat("rats"), 20);
  EXPECT_THAT(visitor.app().state()["place"].text(), HasSubstr("5 cm voxels"));
}

TEST(Valley, BothTracersDrawTheSamePicture) {
  for (const char* view : {"camera=walk&quality=low", "time=night&weather=rain&quality=medium&distance=25"}) {
    const Image onCpu = Visitor(fmt::format("{}&tracer=cpu", view), {320, 180}).stillPicture();
    EXPECT_LT(shareDiffering(onCpu, Visitor(fmt::format("{}&tracer=gpu", view), {320, 180}).stillPicture(), 12), 0.001)
        << view;
  }
}

TEST(Valley, IsTheSameWithOneThreadOrTwoAndOnReturn) {
  const Image picture = Visitor("threads=1&camera=fly").stillPicture(2);
  Visitor visitor("threads=2&camera=fly");
  for (const double way : {700.0, -700.0}) {
    visitor.app().world().shift({way, way > 0 ? 300 : -300, 0});
    visitor.settle();
  }
  EXPECT_EQ(shareDiffering(picture, visitor.stillPicture(2)), 0);
}

TEST(Valley, FreshCachedAndDamagedCachesGiveOnePicture) {
  const TemporaryFolder folder;
  const auto visit = [&] {
    FolderStorage storage(folder.path(), Durability::Lazy);
    Driver driver("world=valley&profile=phone&coarse=1", kSize, {.cores = 2, .cache = &storage});
    return std::pair{driver.stillPicture(), driver.app().cache().misses()};
  };
  const auto [fresh, made] = visit();
  const auto [cached, remade] = visit();
  EXPECT_GT(made, 30);
  EXPECT_EQ(remade, 0);
  EXPECT_EQ(shareDiffering(fresh, cached), 0);
  for (const auto& entry : std::filesystem::directory_iterator(folder.path()))
    std::filesystem::resize_file(entry, entry.file_size() - 1);
  const auto [mended, missed] = visit();
  EXPECT_EQ(missed, made);
  EXPECT_EQ(shareDiffering(fresh, mended), 0);
}

TEST(Valley, WStepsTheWeatherWhileOrbitingAndMovesOtherwise) {
  Visitor visitor;
  const Image clear = visitor.stillPicture();
  for (const char* weather : {"cloudy", "rain", "storm", "snow"}) {
    visitor.press("KeyW");
    EXPECT_EQ(visitor.place().text("weather"), weather);
  }
  const Image atOnce = visitor.stillPicture();
  for (int step = 0; step < 100; ++step) visitor.update(0.2);
  EXPECT_LT(shareDiffering(clear, atOnce, 60), 0.2);
  EXPECT_GT(shareDiffering(clear, visitor.stillPicture(), 60), 0.5);

  visitor.press("KeyC");
  const vec3 before = visitor.eye();
  visitor.hold("KeyW", 1);
  visitor.press("KeyR");
  EXPECT_GT(distance(scenery::inPlan(before), scenery::inPlan(visitor.eye())), 1);
  EXPECT_EQ(visitor.place().text("weather"), "fog");
}

TEST(Valley, OtherScalesKeepTheViewAndEveryOption) {
  Visitor visitor("season=autumn&weather=rain&rats=3&time=night&look=12,-30");
  const std::string link = visitor.app().link();
  visitor.send("voxelSize");
  EXPECT_THAT(visitor.app().state()["place"].text(), HasSubstr("2 cm voxels"));
  visitor.send("voxelSize");
  EXPECT_EQ(visitor.place().text("vpm"), "20");
  visitor.send("otherScale");
  EXPECT_EQ(visitor.place().text("world"), "terrain");
  visitor.send("otherScale");
  app::Place back = visitor.app().place();
  back.options.erase("vpm");
  EXPECT_EQ(formatQuery(back.options.query(OptionScope::Place)), link);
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
  Visitor visitor("look=0,60");
  for (const float notches : {-200.0f, 200.0f}) {
    visitor.app().input().wheel(notches);
    visitor.update();
    EXPECT_EQ(visitor.place().number("distance"), notches < 0 ? 400 : 0.5);
    EXPECT_GT(visitor.app().world().view().eye.y, layout().villageNearest({})->height - 5);
  }
}

TEST(Valley, AWalkerIsStoppedByWallsAndCarriedByTheBridge) {
  const auto village = layout().villageNearest({});
  const scenery::Thing& house = village->houses[0];
  const vec2 front = scenery::inPlan(house.rotation[2]);
  Visitor caller(walkerAt(house.place + front * 7.0f, -front));
  for (int step = 0; step < 40; ++step) {
    caller.hold("KeyW", 0.1);
    const vec2 own = house.toOwn(land::Point{} + scenery::inPlan(caller.eye()));
    ASSERT_GT(scenery::distanceToRectangle(own, measure(house.specimen).footprint), 0) << step;
  }

  Visitor crosser(walkerAt(village->bridge.place + village->toRiver * -11.0f, village->toRiver));
  float highest = 0;
  for (int step = 0; step < 90; ++step) {
    crosser.hold("KeyW", 0.1);
    highest = std::max(highest, crosser.eye().y);
    ASSERT_GT(crosser.eye().y, village->bridge.height + 1.2f) << step;
  }
  EXPECT_NEAR(highest, village->bridge.height + measure(village->bridge.specimen).deckHeight + 1.7f, 0.15f);
  EXPECT_GT(dot(scenery::inPlan(crosser.eye()) - (village->bridge.place - land::Point{}), village->toRiver), 9);
}

TEST(Valley, APhoneStepsDownFromWhatItCannotHoldAndSaysSo) {
  Driver driver("world=valley&profile=phone&vpm=100&variants=10");
  EXPECT_THAT(driver.app().takeEffects().at(0).text, HasSubstr("cannot hold 10 variants"));
}

TEST(Valley, PlaceStandsAFileOnTheGreenAndEveryFrameCanBeSaved) {
  const TemporaryFolder folder;
  writeFile(folder / "cube.vox", voxFile(voxModel(ivec3(1), {{0, 0, 0, 1}})));
  const auto render = [&](std::vector<std::string> options) {
    options.insert(options.begin(), {"render", "valley", "--profile=phone", "--size=64x36", "--frames=2", "--cache-dir",
                                     ALEPH_TEST_CACHE, "-o", folder / "out.png"});
    return runAleph(options);
  };
  render({"--every-frame"});
  render({"--place", folder / "cube.vox", "--place-size", "8"});
  EXPECT_TRUE(std::filesystem::exists(folder / "out-00001.png"));
  EXPECT_NE(readFile(folder / "out.png", 1 << 20), readFile(folder / "out-00002.png", 1 << 20));
  EXPECT_THAT(render({"--place", folder / "out.png"}).error, HasSubstr("out.png"));
  EXPECT_THAT(render({"--place", folder / "cube.vox", "--place-at", "here"}).error, HasSubstr("place-at cannot be"));
}

TEST_F(WindowTest, TheValleysKeysAndPointerWork) {
  open({"valley", "--profile", "phone", "--look", "0,-40"});
  xdotool({"key", "w",       "n",  "mousemove", "320",   "260", "sleep", "0.5", "click", "--repeat",
           "2",   "--delay", "60", "1",         "sleep", "1",   "click", "4",   "sleep", "0.5"});
  const Options moved = place();
  EXPECT_EQ(moved.text("weather"), "cloudy");
  EXPECT_EQ(moved.text("time"), "night");
  EXPECT_TRUE(moved.has("lamp"));
  EXPECT_LT(moved.number("distance"), 62);
  xdotool({"key", "v"});
  EXPECT_TRUE(eventually([&] { return place().text("world") == "terrain"; }));
  EXPECT_EQ(place().text("at"), moved.text("at"));
  EXPECT_EQ(quit(), 0);
}

}  // namespace
}  // namespace aleph::test
