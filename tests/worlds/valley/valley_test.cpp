#include <filesystem>

#include "core/files.h"
#include "support/window.h"
#include "valley_visitor.h"

namespace aleph::test::valley {
namespace {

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

TEST(Valley, APhoneStepsDownFromWhatItCannotHoldAndSaysSo) {
  Driver driver("world=valley&profile=phone&vpm=100&variants=10");
  EXPECT_THAT(driver.app().takeEffects().at(0).text, HasSubstr("cannot hold 10 variants"));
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
}  // namespace aleph::test::valley
