// The light of each quality beside the path tracer's, how soon it settles, and what lamps cost.

#include <filesystem>
#include <thread>

#include "catalogue/catalogue.h"
#include "cli/command.h"
#include "cli/host.h"
#include "cli/saving.h"
#include "core/percentile.h"
#include "core/text.h"
#include "light_scenes.h"
#include "report.h"
#include "views.h"

namespace aleph::bench {
namespace {

constexpr Option kSamples{"samples", Option::Kind::Integer, "N", "", "", 1, 1e5};
constexpr ivec2 kSize{640, 360};
constexpr double kStep = 1.0 / kStepsASecond;

/// A world that the CPU draws, with all its detail.
class Stage {
 public:
  Stage(const app::Destination& place, const std::string& options) : host_(withOptions(place, options)) {
    awaitDetail();
    app().restartClock();
  }

  void awaitDetail() {
    for (app().update(0, kSize); !app().shown() || app().world().readiness() != app::Readiness::Whole;
         app().update(0, kSize))
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }

  app::App& app() { return host_.app(); }
  const Image& picture() { return app().drawer()->picture(); }

  /// Each returns its milliseconds.
  double settle() {
    const Stopwatch watch;
    app().restartClock();
    app().update(0, kSize);
    while (app().settleLight() < 1) {
    }
    return watch.milliseconds();
  }
  double frame(double seconds = 0) {
    const Stopwatch watch;
    app().update(seconds, kSize);
    app().draw({kSize});
    return watch.milliseconds();
  }

  /// Without drawing.
  void move(const Step& step) {
    constexpr float kTrialPixels = 100;
    const auto turnedBy = [&](float pixels) {
      const float before = app().place().options.look({}).yaw;
      app().input().setPointerLocked(true);
      app().input().pointer({.movement = {pixels, 0}});
      app().update(0, kSize);
      return app().place().options.look({}).turned({-before, 0}).yaw;
    };
    app().world().shift(step.shift);
    if (step.turn == 0) return;
    const float trial = turnedBy(kTrialPixels);
    turnedBy((static_cast<float>(step.turn) / trial - 1) * kTrialPixels);
  }

  const Image& still() {
    constexpr int kFrames = 24;
    for (int count = 0; count < kFrames || app().drawer()->photoProgress() < 1; ++count) frame();
    return picture();
  }

 private:
  static app::Destination withOptions(app::Destination place, const std::string& options) {
    place.options.applyLink(options + "&tracer=cpu&render-scale=1&profile=desktop");
    return place;
  }

  cli::Host host_;
};

/// The mean difference, of 255, between the means of two pictures' squares of 16 × 16 pixels.
double differenceOf(const Image& one, const Image& other) {
  constexpr int kSide = 16;
  const ivec2 squares = one.size / kSide;
  double total = 0;
  for (int index = 0; index < squares.x * squares.y; ++index) {
    ivec3 sum(0);
    for (int pixel = 0; pixel < kSide * kSide; ++pixel) {
      const ivec2 at = ivec2(index % squares.x, index / squares.x) * kSide + ivec2(pixel % kSide, pixel / kSide);
      const Rgba a = one.at(at.x, at.y), b = other.at(at.x, at.y);
      sum += ivec3(a.r - b.r, a.g - b.g, a.b - b.b);
    }
    total += std::abs(sum.r) + std::abs(sum.g) + std::abs(sum.b);
  }
  return total / (3.0 * kSide * kSide * squares.x * squares.y);
}

class Suite {
 public:
  explicit Suite(const cli::Arguments& arguments) : arguments_(arguments) {}

  bool wants(std::string_view name) const {
    return !arguments_.contains("--views") || std::ranges::count(split(arguments_.at("--views"), ','), name) > 0;
  }

  /// A noisy photo is too dark, since the tone curve flattens its brightest pixels. So `noisiness` adds samples.
  Image photoOf(const app::Destination& place, int noisiness = 1) const {
    const int samples =
        arguments_.contains("--samples") ? std::stoi(checkedValue(kSamples, arguments_.at("--samples"))) : 32;
    Stage photo(place, fmt::format("quality=photo&denoise=0&samples={}", samples * noisiness));
    photo.settle();
    return photo.still();
  }

  void compare(const Table& table, std::string_view name, const app::Destination& place, int noisiness = 1) const {
    if (!wants(name)) return;
    const Image truth = photoOf(place, noisiness);
    save(name, "photo", truth);
    std::vector<std::string> cells{std::string(name)};
    for (const std::string quality : {"high", "medium"}) {
      Stage stage(place, "quality=" + quality);
      stage.settle();
      cells.push_back(figure(differenceOf(stage.still(), truth)));
      save(name, quality, stage.picture());
    }
    Stage low(place, "quality=low");
    low.frame();
    const Image first = low.picture();
    const double settling = low.settle();
    cells.insert(cells.end(), {figure(differenceOf(low.still(), truth)), figure(differenceOf(first, truth)),
                               figure(settling / 1000, "s")});
    save(name, "first", first);
    save(name, "low", low.picture());
    table.print(cells);
  }

  void save(std::string_view name, std::string_view what, const Image& picture) const {
    if (!arguments_.contains("--pictures")) return;
    std::filesystem::create_directories(arguments_.at("--pictures"));
    cli::savePng(fmt::format("{}/{}-{}.png", arguments_.at("--pictures"), name, what), picture);
  }

 private:
  const cli::Arguments& arguments_;
};

void compareAtRest(const Suite& suite) {
  const Table table("Differences from a photo at 640 x 360, of 255, in means of 16 x 16 pixels",
                    {"View", "High", "Medium", "Low", "Low, first picture", "Settles in"});
  const std::vector<View> views = findViews(defaultLayout());
  const auto compare = [&](std::string_view name, std::string_view view, std::string_view hour, int noisiness = 1) {
    const std::string link = std::ranges::find(views, view, &View::name)->link();
    suite.compare(table, name, {readLeniently(fmt::format("{}&time={}", link, hour)).options}, noisiness);
  };
  compare("lane", "lane", "12");
  compare("wood", "forest", "day");
  compare("sunset", "village", "17.6");
  compare("night", "night", "night");
  compare("parlour", "indoors", "day", 4);
  compare("fireside", "indoors", "night", 2);
  suite.compare(table, "cube",
                {readLeniently("time=night").options, std::make_shared<app::OpenedFile>("cube.vox", glowingCube())});
  offerOnly("Room", [](std::string_view) { return makeRoom(false); });
  suite.compare(table, "room", {}, 8);
}

/// The frames benchmark's views and motions.
void compareInMotion(const Suite& suite) {
  const Table table("Differences of a motion's last frame from a photo, at low quality",
                    {"View", "Creeping", "Running", "Turning"});
  for (const View& view : findViews(defaultLayout())) {
    const app::Destination place{readLeniently(view.link()).options};
    const Image truth = suite.photoOf(place);
    Stage stage(place, "quality=low");
    std::vector<std::string> cells{std::string(view.name)};
    for (const Motion& motion : kMotions) {
      const Step step = motion.stepAlong(view.pose.look);
      stage.move({step.shift * -double{kMotionFrames}, step.turn * -kMotionFrames});
      stage.awaitDetail();
      stage.settle();
      for (int frame = 0; frame < kMotionFrames; ++frame) {
        stage.move(step);
        stage.frame(kStep);
      }
      cells.push_back(figure(differenceOf(stage.picture(), truth)));
    }
    table.print(cells);
  }
}

void countLamps(const Suite& suite) {
  constexpr int kFrames = 40;
  offerOnly("Yard", [](std::string_view seed) { return makeYard(std::stoi(std::string(seed))); });
  const Table table("A yard at night, at low quality", {"Camera", "5 lamps", "500 lamps", "Times the frame"});
  Stage few({}, "seed=5&time=night&quality=low"), many({}, "seed=500&time=night&quality=low");
  for (const double metres : {0.0, 5 * kStep}) {
    std::vector<double> fewTimes, manyTimes;
    few.settle(), many.settle();
    for (int frame = 0; frame < kFrames; ++frame) {
      for (Stage* stage : {&few, &many}) {
        stage->app().world().shift({0, 0, -metres});
        (stage == &few ? fewTimes : manyTimes).push_back(stage->frame(kStep));
      }
    }
    const double ofFew = percentile(fewTimes, 0.5), ofMany = percentile(manyTimes, 0.5);
    table.print(
        {metres == 0 ? "at rest" : "running", figure(ofFew, "ms"), figure(ofMany, "ms"), figure(ofMany / ofFew)});
  }
  suite.save("lamps", "5", few.picture());
  suite.save("lamps", "500", many.picture());
}

void moveLamp() {
  constexpr int kFramesASecond = kStepsASecond;
  offerOnly("Room", [](std::string_view) { return makeRoom(true); });
  Stage stage({}, "time=night&quality=low");
  stage.settle();
  const Image before = stage.still();
  std::vector<Image> after;
  for (int frame = 0; frame < 10 * kFramesASecond; ++frame) {
    stage.frame(kStep);
    if (frame == 3 || frame + 1 == kFramesASecond) after.push_back(stage.picture());
  }
  const Table table("A lamp leaps across a room: differences from where the light settles, at 30 frames a second",
                    {"Before", "After 4 frames", "After a second", "The cache"});
  table.print({figure(differenceOf(before, stage.picture())), figure(differenceOf(after[0], stage.picture())),
               figure(differenceOf(after[1], stage.picture())),
               figure(static_cast<double>(stage.app().drawer()->lightCacheBytes()) / 1e6, "MB")});
}

void run(const cli::Arguments& arguments) {
  offeredWorlds();
  const Suite suite(arguments);
  if (suite.wants("motions")) compareInMotion(suite);
  compareAtRest(suite);
  if (suite.wants("lamps")) countLamps(suite);
  if (suite.wants("leap")) moveLamp();
}

}  // namespace
}  // namespace aleph::bench

int main(int count, char** arguments) {
  using namespace aleph;
  const cli::Command command{
      "light_bench",
      "Compare the light of each quality with the path tracer's",
      {{"--views", "LIST",
        "Of motions, lane, wood, sunset, night, parlour, fireside, cube, room, lamps and leap (default: all)"},
       {"--samples", "N", "For each pixel of a photo, and up to 8 times as many indoors (default: 32)"},
       {"--pictures", "FOLDER", "Where to save the pictures that are compared"}},
      bench::run};
  return cli::runCommandLine(command, {arguments, static_cast<size_t>(count)});
}
