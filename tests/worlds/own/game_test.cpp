#include <gmock/gmock.h>

#include "core/files.h"
#include "core/folder_storage.h"
#include "support/driver.h"
#include "support/process.h"

namespace aleph::game {
namespace {

using test::Driver;
using testing::HasSubstr;
using Script = std::function<void(Step&)>;

/// On a plain. Its one cell has a cube as high as `height` says.
class Scripted : public Game {
 public:
  Scripted(Script start, Script update) : start_(std::move(start)), update_(std::move(update)) {}

  Setting setting() const override {
    return {.land = Land([](double, double) { return 5.0; }), .reach = 10, .eye = {0, 7, 10}, .pitch = 0};
  }
  Contents fill(const Cell&) const override { return {.models = {{cube(), {{20, 5, 20}, 0, height}}}}; }
  void start(Step& step) override { start_(step); }
  void update(Step& step) override { update_(step); }

  static Model cube() { return {{.list = {{0, 0, 0}}, .palette = {{{255, 10, 10}}}}, 1}; }
  static inline std::atomic<float> height = 1;

 private:
  Script start_, update_;
};

Options lastOptions;

void offer(Rules rules, const Script& start, const Script& update = [](Step&) {}) {
  offerOnly(std::move(rules), [=](const Options& options) {
    lastOptions = options;
    return std::make_unique<Scripted>(start, update);
  });
}

/// Of the pixels in which a channel far outweighs the others.
std::pair<double, int> columnAndCount(const Image& picture, uint8_t Rgba::* channel) {
  double sum = 0;
  int count = 0;
  for (int index = 0; const Rgba pixel : picture.pixels) {
    if (2 * (pixel.*channel) > pixel.r + pixel.g + pixel.b + 40) sum += index % picture.size.x, ++count;
    ++index;
  }
  return {sum / count, count};
}

TEST(Games, StepAtTheirOwnPaceAndAreDrawnBetweenSteps) {
  Entity cube;
  offer(
      {.title = "Pace", .stepsASecond = 2}, [&](Step& step) { cube = step.add(Scripted::cube(), {{0, 6, 0}}); },
      [&](Step& step) { step.move(cube, {{4 * step.seconds(), 6, 0}}); });
  Driver driver("profile=phone");
  driver.settle();
  for (int frame = 0; frame < 5; ++frame) driver.frame(0.1);
  EXPECT_EQ(driver.stat("steps"), 2);
  double column = columnAndCount(driver.lastPicture(), &Rgba::r).first;
  for (int frame = 0; frame < 8; ++frame) {
    driver.frame(0.1);
    const double before = std::exchange(column, columnAndCount(driver.lastPicture(), &Rgba::r).first);
    EXPECT_NEAR(column - before, 3.6, 1.6);  // 40 cm at 10 m.
  }
  EXPECT_EQ(driver.stat("steps"), 3);
}

TEST(Games, WaitForAPhotographer) {
  offer({.title = "Pose", .stepsASecond = 10}, [](Step&) {});
  Driver driver("profile=phone");
  driver.settle();
  const auto stepsAfter = [&](const char* action) {
    const double before = driver.stat("steps");
    driver.send(action);
    for (int frame = 0; frame < 5; ++frame) driver.update(0.1);
    return driver.stat("steps") - before;
  };
  EXPECT_EQ(stepsAfter("photo"), 0);
  EXPECT_FALSE(driver.app().state()["build"].isNull());
  EXPECT_EQ(stepsAfter("done"), 5);
}

TEST(Games, RecolourRefillAndSetTheSky) {
  Entity cube;
  Script next;
  offer(
      {.title = "Changes"}, [&](Step& step) { cube = step.add(Scripted::cube(), {{0, 6, 5}}); },
      [&](Step& step) {
        if (next) std::exchange(next, {})(step);
      });
  Driver driver("profile=phone");
  const int red = columnAndCount(driver.stillPicture(), &Rgba::r).second;
  EXPECT_GT(red, 200);
  next = [&](Step& step) {
    const Ray down{{20.5, 30, 20.5}, -kUp};
    EXPECT_NEAR(step.ray(down, 50).value().point.y(), 6, 1e-3);
    Scripted::height = 3;
    step.refill(down.origin);
    EXPECT_NEAR(step.ray(down, 50).value().point.y(), 8, 1e-3);
    step.recolour(cube, [](Material) { return Material{{255, 10, 255}}; });
    step.setHour(10);
  };
  driver.update();
  EXPECT_EQ(columnAndCount(driver.stillPicture(), &Rgba::r).second, 0);
  EXPECT_EQ(driver.app().state()["hour"]["label"].text(), "10:00");
  float tallest = 0;
  const auto& entities = driver.app().world().scene()->entities();
  entities.forEachSlot([&](uint32_t slot) {
    if (entities.at(slot).pivot == WorldPosition{} + dvec3(20, 5, 20)) tallest = entities.at(slot).voxelSize;
  });
  EXPECT_EQ(tallest, 3);
  Scripted::height = 1;
}

TEST(Games, GetTheirKeysBeforeTheEngineAndListThemInHelp) {
  std::string log;
  offer(
      {.title = "Keys", .actions = {{"Bark", "B PadY Click", "Bark {loudly}"}}}, [](Step&) {},
      [&](Step& step) {
        if (step.isPressed("Bark")) log += "bark ";
        if (step.button("<b>##Go")) log += "go ";
      });
  Driver driver("profile=phone");
  driver.settle();
  app::Input& input = driver.app().input();
  const auto wait = [&] {
    for (int frame = 0; frame < 4; ++frame) driver.update(1.0 / 144 * (frame + 1));
  };
  for (const char* code : {"KeyB", "Action0", "Enter"}) {
    for (const bool down : {true, false}) input.key(code, down);
    wait();
  }
  input.gamepad({.others = 1}), wait();
  input.gamepad({}), wait();
  for (const auto phase : {app::PointerEvent::Phase::Down, app::PointerEvent::Phase::Up}) input.pointer({phase});
  wait();
  driver.app().command(Json().set("action", "button").set("label", "<b>##Go")), wait();
  EXPECT_EQ(log, "bark bark go bark bark go ");
  EXPECT_TRUE(driver.app().state()["bookmarks"].isNull());
  driver.send("help");
  const std::string help = driver.app().state()["help"].dump();
  EXPECT_THAT(help, HasSubstr(R"({"keys":"B, gamepad Y, Click","text":"Bark {loudly}"})"));
  EXPECT_THAT(help, testing::Not(HasSubstr("Bookmarks")));
  EXPECT_THROW(offer({.title = "Keys", .actions = {{"Bark", "Ctrl"}}}, {}), InputError);
}

TEST(Games, HaveOptionsWhoseNamesWinOverTheEngines) {
  double hour = 0;
  offer({.title = "Options", .options = {{"time", "Seconds", "60", 1, 600}, {"name", "", "Ann"}}},
        [&](Step& step) { hour = step.hour(); });
  Driver driver("profile=phone&time=500&aleph-time=9&seed=oak");
  driver.settle();
  EXPECT_EQ(lastOptions, (Options{{"name", "Ann"}, {"seed", "oak"}, {"time", "500"}}));
  EXPECT_EQ(hour, 9);
  EXPECT_THAT(driver.app().link(), testing::AllOf(HasSubstr("&time=500"), HasSubstr("&aleph-time=9")));
}

TEST(Games, GoOnAfterALostDeviceAndLoseNoSaveToAnException) {
  const test::TemporaryFolder folder;
  std::vector<std::string> found;
  offer(
      {.title = "Saves"}, [&](Step& step) { found.push_back(step.saved()); },
      [](Step& step) {
        step.save(std::to_string(std::lround(step.seconds() * 60)));
        if (step.saved() == "20") throw std::out_of_range("no such level");
      });
  const auto visit = [&] {
    FolderStorage storage(folder.path(), Durability::Lazy);
    Driver driver("profile=phone", {160, 90}, {.cores = 2, .userData = &storage, .live = true});
    driver.settle();
    driver.update(0.1);
    driver.loseDevice();
    driver.settle();
    EXPECT_THAT([&] { driver.update(0.25); },
                testing::ThrowsMessage<std::runtime_error>("Saves stopped in step 20: no such level"));
  };
  visit();
  visit();
  const std::string path = std::filesystem::directory_iterator(folder.path())->path().string();
  EXPECT_EQ(readFile(path, 100), "aleph-game 1\n20");
  writeFile(path, "aleph-game 2\nnewer");
  visit();
  EXPECT_THAT(found, testing::ElementsAre("", "20", ""));
  EXPECT_EQ(readFile(path, 100), "aleph-game 2\nnewer");
}

TEST(Tutorial, ShowsOnlyCodeThatIsCompiled) {
  const auto read = [](const char* path) { return readFile(std::string(ALEPH_SOURCE) + path, 1 << 20); };
  const std::string tutorial = read("/docs/tutorial.md"),
                    code = read("/examples/stroll.cpp") + read("/examples/treasure.cpp");
  const std::string_view fence = "```cpp\n";
  int blocks = 0;
  for (size_t at = tutorial.find(fence); at != std::string::npos; at = tutorial.find(fence, at), ++blocks) {
    at += fence.size();
    const std::string block = tutorial.substr(at, tutorial.find("```", at) - at);
    EXPECT_TRUE(code.find(block) != std::string::npos) << block;
  }
  EXPECT_GE(blocks, 5);
}

}  // namespace
}  // namespace aleph::game
