#include <gmock/gmock.h>
#include <png.h>

#include <filesystem>
#include <glm/ext/vector_uint3_sized.hpp>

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

double meanOf(const Image& picture) {
  double sum = 0;
  for (const Rgba pixel : picture.pixels) sum += pixel.r + pixel.g + pixel.b;
  return sum / (3.0 * static_cast<double>(picture.pixels.size()));
}

/// As a browser without WebGPU runs it.
class WithoutDevice {
 public:
  explicit WithoutDevice(const std::string& link, std::function<void()> onDrawn = {})
      : app_(offeredWorlds(), link + "&profile=phone&render-scale=1", nullptr, platformWith(std::move(onDrawn))) {}

  app::App* operator->() { return &app_; }

  void settle() {
    for (app_.update(0, kSize); !app_.shown() || app_.world().readiness() != app::Readiness::Whole;
         app_.update(0, kSize))
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    app_.restartClock();
    app_.update(0, kSize);
    while (app_.settleLight() < 1) {
    }
  }

 private:
  static app::Platform platformWith(std::function<void()> onDrawn) {
    app::Platform platform = withSharedCache();
    platform.takesImages = true;
    platform.onDrawn = std::move(onDrawn);
    return platform;
  }

  app::App app_;
};

TEST(Valley, ASideThreadDrawsTheSameFramesWhileCommandsAreAnswered) {
  const auto pictureAfterAWalk = [](std::function<void()> onDrawn) {
    WithoutDevice app("world=valley&camera=fly", std::move(onDrawn));
    app.settle();
    app->input().key("KeyW", true);
    for (int frame = 0; frame < 12; ++frame) {
      app->update(Driver::kTimeStep, kSize);
      app->draw({kSize});
      app->command(Json().set("action", frame % 2 == 0 ? "later" : "lantern"));
      EXPECT_EQ(app->state()["world"].text(), "valley");
      EXPECT_TRUE(app->collectPicture());
      EXPECT_FALSE(app->collectPicture());
    }
    const Image picture = app->drawer()->picture();
    app->update(Driver::kTimeStep, kSize);
    app->draw({kSize});
    app->command(Json().set("action", "world").set("name", "library"));
    EXPECT_FALSE(app->isDrawing() || app->collectPicture());
    return picture;
  };
  std::atomic<int> announced = 0;
  const Image inTurn = pictureAfterAWalk({}), beside = pictureAfterAWalk([&] { ++announced; });
  ASSERT_TRUE(showsSomething(inTurn));
  EXPECT_LT(shareDiffering(inTurn, beside, 16), 0.01);
  EXPECT_EQ(announced, 13);
}

TEST(Valley, WithoutADeviceItIsOfferedForAPlaceOnTheTerrain) {
  WithoutDevice app("world=terrain&seed=oak&at=120,400,-30&look=20,-15");
  app->update(0, kSize);
  EXPECT_EQ(app->state()["otherScale"].text(), "valley");
  app->command(Json().set("action", "otherScale"));
  EXPECT_THAT(app->link(),
              testing::AllOf(HasSubstr("world=valley"), HasSubstr("seed=oak"), HasSubstr("at=120,400,-30")));
  EXPECT_TRUE(app->state()["otherScale"].isNull());
}

TEST(Valley, TheHoursRunThroughDuskWithNoJumpAndLinksKeepThem) {
  Visitor visitor("time=17&day-length=2&rats=0", {64, 36});
  double brightness = meanOf(visitor.stillPicture());
  const double byDay = brightness;
  for (int frame = 0; frame < 375; ++frame) {
    visitor.frame();
    ASSERT_NEAR(meanOf(visitor.lastPicture()), brightness, 4) << visitor.place().text("time");
    brightness = meanOf(visitor.lastPicture());
  }
  EXPECT_LT(brightness, 0.7 * byDay);
  EXPECT_NEAR(visitor.place().number("time"), 19.5, 0.01);
  EXPECT_EQ(visitor.place().text("day-length"), "2");

  visitor.press("KeyT");
  visitor.app().command(Json().set("action", "hour").set("value", 23.75));
  visitor.press("KeyK");
  EXPECT_EQ(visitor.place().text("time"), "0.25");
  EXPECT_FALSE(visitor.place().has("day-length"));
  visitor.press("KeyN");
  visitor.press("KeyJ");
  EXPECT_EQ(visitor.app().state()["hour"]["label"].text(), "11:45");
}

TEST(Valley, AStormyNightCanBeSeenAndALanternLightsTheWay) {
  Visitor visitor("time=night&weather=storm&camera=walk&look=140,-40");
  const double without = meanOf(visitor.stillPicture(2));
  EXPECT_GT(without, 8);
  visitor.press("KeyO");
  EXPECT_GT(meanOf(visitor.stillPicture(2)), without + 8);
  EXPECT_TRUE(visitor.place().isOn("lantern"));
}

TEST(Valley, ALivePhotoStopsTheClockRefinesAtRestAndStartsAnewAfterAMove) {
  app::Platform platform = withSharedCache();
  platform.live = true;
  Driver driver("world=valley&profile=phone&quality=photo&samples=8&day-length=1&time=10", {64, 36}, platform);
  driver.settle();
  const auto framesUntilStill = [&] {
    int frames = 0;
    do driver.frame();
    while (++frames < 2000 && !driver.app().isStill());
    return frames;
  };
  ASSERT_LT(framesUntilStill(), 2000);
  EXPECT_EQ(driver.app().drawer()->photoProgress(), 1);
  EXPECT_EQ(driver.app().place().options.text("time"), "10");
  const Image first = driver.lastPicture();
  driver.app().world().shift({30, 0, 0});
  driver.frame();
  EXPECT_EQ(driver.app().drawer()->photoProgress(), 0);
  EXPECT_THAT(driver.app().state().dump(), HasSubstr("Tracing paths"));
  ASSERT_LT(framesUntilStill(), 2000);
  EXPECT_GT(shareDiffering(first, driver.lastPicture(), 8), 0.3);
}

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

TEST(Valley, BothTracersDrawTheSamePicture) {
  for (const char* view :
       {"camera=walk&quality=low", "time=night&weather=rain&quality=medium&distance=25", "quality=high"}) {
    Visitor onCpu(fmt::format("{}&tracer=cpu", view), {320, 180});
    Visitor onGpu(fmt::format("{}&tracer=gpu", view), {320, 180});
    EXPECT_LT(shareDiffering(onCpu.stillPicture(), onGpu.stillPicture(), 12), 0.001) << view;
    // Only the GPU's tracer uploads the models, so this shows that two tracers ran.
    EXPECT_GT(onGpu.device().ledger().sceneBytes, onCpu.device().ledger().sceneBytes + 1'000'000) << view;
  }
}

TEST(Valley, IsTheSameWithOneThreadOrTwoAndOnReturn) {
  const Image picture = Visitor("threads=1&camera=fly").stillPicture(2);
  Visitor visitor("threads=2&camera=fly");
  visitor.app().world().shift({700, 300, 0});
  EXPECT_GT(shareDiffering(picture, visitor.stillPicture(2), 8), 0.5);
  visitor.app().world().shift({-700, -300, 0});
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
  app::Destination back = visitor.app().place();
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
  const scenery::Thing house = layout().riverVillageNearest({})->houses[0];
  const vec2 front = scenery::inPlan(house.rotation[2]);
  const vec2 walls = measure(house.specimen).footprint;
  Visitor caller(walkerAt(house.place + front * (walls.y + 3), -front));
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

double meanGreenOf(const Image& picture) {
  double sum = 0;
  for (const Rgba pixel : picture.pixels) sum += pixel.g;
  return sum / static_cast<double>(picture.pixels.size());
}

TEST(Valley, MountainsShadeItFromALowSun) {
  // The sun stands as high at both hours, but only to the east is a range in its way.
  const auto groundAt = [](const char* hour) {
    return meanGreenOf(Visitor(fmt::format("camera=fly&at=-1900,40,-600&look=0,-90&time={}", hour)).stillPicture());
  };
  EXPECT_LT(groundAt("6.6"), groundAt("17.4") * 0.85);
}

TEST(Valley, AWalkerIsCarriedByTheBridge) {
  const auto village = layout().riverVillageNearest({});
  Visitor crosser(walkerAt(village->bridge.place + village->toWater * -11.0f, village->toWater));
  float highest = 0;
  for (int step = 0; step < 90; ++step) {
    crosser.hold("KeyW", 0.1);
    highest = std::max(highest, crosser.eye().y);
    ASSERT_GT(crosser.eye().y, village->bridge.height + 1.2f) << step;
  }
  EXPECT_NEAR(highest, village->bridge.height + measure(village->bridge.specimen).deckHeight + 1.7f, 0.15f);
  EXPECT_GT(dot(scenery::inPlan(crosser.eye()) - (village->bridge.place - land::Point{}), village->toWater), 9);
}

TEST(Valley, APhoneStepsDownFromWhatItCannotHoldAndSaysSo) {
  Driver driver("world=valley&profile=phone&vpm=100&variants=10");
  EXPECT_THAT(driver.app().takeEffects().at(0).text, HasSubstr("cannot hold 10 variants"));
}

Outcome renderValley(const std::string& picture, std::vector<std::string> options) {
  options.insert(options.begin(), {"render", "valley", "--profile=phone", "--size=160x90", "--frames=2", "--cache-dir",
                                   ALEPH_TEST_CACHE, "-o", picture});
  return runAleph(options);
}

/// The edges of what is magenta in a PNG file, as left, top, right and bottom. Nothing else in the valley is.
vec4 magentaBoundsIn(const std::string& path) {
  png_image png{.version = PNG_IMAGE_VERSION};
  EXPECT_TRUE(png_image_begin_read_from_file(&png, path.c_str())) << png.message;
  png.format = PNG_FORMAT_RGBA;
  Image picture(ivec2(png.width, png.height));
  png_image_finish_read(&png, nullptr, picture.pixels.data(), 0, nullptr);
  vec2 low(INFINITY), high(-INFINITY);
  for (int index = 0; const Rgba pixel : picture.pixels) {
    const vec2 corner(index % picture.size.x, index / picture.size.x);
    ++index;
    if (std::min(pixel.r, pixel.b) < pixel.g + 60) continue;
    low = glm::min(low, corner);
    high = glm::max(high, corner + 1.0f);
  }
  return {low, high};
}

TEST(Valley, PlaceStandsAFileOnTheGreenOrWhereItIsToldAtItsSize) {
  const TemporaryFolder folder;
  const std::string magenta = voxChunk("RGBA", "\xd0\x10\xd0\xff" + std::string(1020, '\0'));
  std::vector<voxel::magica::Voxel> cube;
  for (int index = 0; index < 8; ++index) {
    const glm::u8vec3 cell(index & 1, index >> 1 & 1, index >> 2);
    cube.push_back({cell.x, cell.y, cell.z, 1});
  }
  writeFile(folder / "cube.vox", voxFile(voxModel(ivec3(2), cube) + magenta));
  const auto village = layout().riverVillageNearest({});
  const vec2 green = village->centre - land::Point{};
  constexpr float kEyeHeight = 14;
  for (const auto& [side, east] : {std::pair{6.0f, 0.0f}, {3.0f, 1.0f}}) {
    std::vector<std::string> options{"--camera=fly", "--look=0,-90",
                                     fmt::format("--at={},{},{}", green.x, village->height + kEyeHeight, green.y),
                                     "--place=" + folder / "cube.vox", fmt::format("--place-size={}", side)};
    if (east > 0) options.push_back(fmt::format("--place-at={},{}", green.x + east, green.y));
    ASSERT_EQ(renderValley(folder / "out.png", options).status, 0);
    // From straight above only its top shows, as a pinhole camera of 55 degrees projects it.
    const float pixelsAMetre = kSize.y / (2 * std::tan(radians(27.5f)) * (kEyeHeight - side));
    const vec2 middle = vec2(kSize) / 2.0f + vec2(east * pixelsAMetre, 0);
    const vec4 wanted(middle - side / 2 * pixelsAMetre, middle + side / 2 * pixelsAMetre);
    const vec4 found = magentaBoundsIn(folder / "out.png");
    for (int edge = 0; edge < 4; ++edge) EXPECT_NEAR(found[edge], wanted[edge], 1.5) << side << " m, edge " << edge;
  }
  EXPECT_THAT(renderValley(folder / "a.png", {"--place", folder / "out.png"}).error, HasSubstr("out.png"));
  EXPECT_THAT(renderValley(folder / "a.png", {"--place", folder / "cube.vox", "--place-at", "here"}).error,
              HasSubstr("place-at cannot be"));
}

TEST(Valley, RendersTheSamePictureWithoutAnyVulkanDriver) {
  const TemporaryFolder folder;
  ASSERT_EQ(renderValley(folder / "with.png", {"--tracer=cpu"}).status, 0);
  const Outcome outcome = Process({"env", "VK_DRIVER_FILES=/none", "VK_ICD_FILENAMES=/none", alephProgram(), "render",
                                   "valley", "--profile=phone", "--size=160x90", "--frames=2", "--cache-dir",
                                   ALEPH_TEST_CACHE, "-o", folder / "without.png"})
                              .wait();
  ASSERT_EQ(outcome.status, 0) << outcome.error;
  EXPECT_THAT(outcome.error, HasSubstr("on the CPU"));
  EXPECT_TRUE(readFile(folder / "with.png", 1 << 20) == readFile(folder / "without.png", 1 << 20));
}

TEST(Valley, EveryFrameCanBeSavedAndTheLastIsThePicture) {
  const TemporaryFolder folder;
  ASSERT_EQ(renderValley(folder / "out.png", {"--every-frame", "--move=3,0,0"}).status, 0);
  const auto bytesOf = [&](const char* name) { return readFile(folder / name, 1 << 20); };
  EXPECT_TRUE(bytesOf("out-00002.png") == bytesOf("out.png"));
  EXPECT_TRUE(bytesOf("out-00001.png") != bytesOf("out.png"));
  EXPECT_FALSE(std::filesystem::exists(folder / "out-00003.png"));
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
