// What strokes cost: one as it is made, and very many that were made before.

#include <deque>
#include <thread>

#include "cli/host.h"
#include "core/percentile.h"
#include "edit/saved_world.h"
#include "measure.h"
#include "report.h"
#include "scenery/drawing/maths.h"
#include "views.h"

namespace aleph::bench {
namespace {

constexpr ivec2 kSize{1280, 720};
constexpr double kFrameSeconds = 1.0 / 60;

/// The valley with a saved world, drawn on the CPU. Frames come no faster than a display's.
class Site {
 public:
  Site(const std::string& link, const edit::SavedWorld& world) : host_(placeOf(link, world)) {
    app().input().setSize(kSize);
  }

  /// Returns the milliseconds since it was opened.
  double await(app::Readiness least) {
    while (!app().shown() || app().world().readiness() < least) {
      app().update(0, kSize);
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    return sinceOpened_.milliseconds();
  }

  app::App& app() { return host_.app(); }

  /// Returns the main thread's milliseconds in the update. Without `draws`, the cores are left to the workers, as they
  /// are beside a GPU.
  double frame(bool draws) {
    const Stopwatch watch;
    const ThreadStopwatch mainThread;
    app().update(kFrameSeconds, kSize);
    const double update = mainThread.milliseconds();
    draws ? void(app().draw({kSize})) : app().world().scene()->markDrawn();
    std::this_thread::sleep_for(std::chrono::duration<double>(kFrameSeconds - watch.milliseconds() / 1000));
    return update;
  }

  void send(const char* action, Json value = {}) {
    app().command(Json().set("action", action).set("value", std::move(value)));
  }

  double stat(const char* key) {
    Json stats;
    app().world().addStats(stats);
    return stats[key].number();
  }

 private:
  static app::Destination placeOf(const std::string& link, const edit::SavedWorld& world) {
    return {.options = readLeniently(link + "&tracer=cpu&quality=low&render-scale=1&rats=0").options,
            .file = std::make_shared<app::OpenedFile>("bench.aleph", world.bytes())};
  }

  Stopwatch sinceOpened_;
  cli::Host host_;
};

struct StrokeCost {
  std::vector<double> frames, framesToFine;
  std::vector<double> mainThread;  ///< Milliseconds that its longest update takes, above the one before it.
};

/// Clicks all over the lower picture. The frame that takes a click is the first. Each stroke is then undone.
StrokeCost timeStrokes(Site& site, const char* tool, int size, int count, bool draws) {
  StrokeCost cost;
  Random random(1);
  site.send(tool);
  site.send("size", size);
  for (int stroke = 0; stroke < count; ++stroke) {
    const vec2 point = (scenery::drawInSquare(random) * vec2(0.4f, 0.22f) + vec2(0.5f, 0.72f)) * vec2(kSize);
    const double without = site.frame(draws);
    for (const auto phase : {app::PointerEvent::Phase::Down, app::PointerEvent::Phase::Up})
      site.app().input().pointer({phase, point, {}, true});
    int frames = 1;
    double longest = site.frame(draws);
    for (; site.stat("strokes_shown") == 0; ++frames) longest = std::max(longest, site.frame(draws));
    cost.frames.push_back(frames);
    cost.mainThread.push_back(longest - without);
    for (; site.app().world().readiness() != app::Readiness::Whole; ++frames) site.frame(draws);
    cost.framesToFine.push_back(frames);
    site.send("undo");
    do site.frame(false);
    while (site.app().world().readiness() != app::Readiness::Whole);
  }
  return cost;
}

std::string medianAndMost(const std::vector<double>& values) {
  return fmt::format("{:.3g}, {:.3g}", percentile(values, 0.5), std::ranges::max(values));
}

edit::SavedWorld untouched() { return edit::SavedWorld({"aleph", scenery::Layout::kUsualVariants}); }

constexpr int kHalfAMetre = 11, kSixteenMetres = 21;  // Wide, among the tool's sizes.

void timeSingleStrokes(std::span<const View> views) {
  const Table table("One stroke at 1 cm and 1280 x 720: the median and the most",
                    {"View", "Stroke's radius", "The frames are", "Frames to show", "To be fine", "Main thread, ms"});
  for (const View& view : views) {
    Site site(view.link() + "&vpm=100", untouched());
    site.await(app::Readiness::Whole);
    for (const auto& [tool, size, count] :
         {std::tuple("dig", kHalfAMetre, 15), {"add", kHalfAMetre, 15}, {"dig", kSixteenMetres, 2}}) {
      for (const bool draws : {true, false}) {
        const StrokeCost cost = timeStrokes(site, tool, size, count, draws);
        table.print({std::string(view.name), fmt::format("{}, {}", tool, size == kHalfAMetre ? "25 cm" : "8 m"),
                     draws ? "drawn" : "idle, 60 Hz", medianAndMost(cost.frames), medianAndMost(cost.framesToFine),
                     medianAndMost(cost.mainThread)});
      }
    }
  }
}

/// Drags of 20 strokes along the ground, of 5 to 25 cm radius, over a square.
edit::SavedWorld scribbled(land::Point centre, float side, int count) {
  constexpr int kDrag = 20;
  const scenery::Layout layout = defaultLayout();
  Random random(2);
  std::vector<edit::Stroke> strokes;
  while (std::ssize(strokes) < count) {
    const land::Point place = centre + scenery::drawInSquare(random) * (side / 2);
    edit::Stroke stroke{.at = edit::toMillimetres(place.at(layout.land().at(place).height)),
                        .half = ivec3(static_cast<int>(random.between(50, 250)))};
    stroke.action = static_cast<edit::Action>(random.below(3));
    if (stroke.action != edit::Action::Dig) stroke.fill.pattern = static_cast<edit::Pattern>(random.below(6));
    float bearing = random.between(0, scenery::kTurn);
    for (int step = 0; step < kDrag; ++step, stroke.at += stroke.span, stroke.continues = true) {
      stroke.span =
          scenery::heading(bearing += random.between(-0.3f, 0.3f)) * (0.5f * static_cast<float>(stroke.half.x));
      strokes.push_back(stroke);
    }
  }
  edit::SavedWorld world = untouched();
  for (const edit::Stroke& stroke : strokes) world.add({stroke});
  return world;
}

void timeManyStrokes(std::span<const View> views) {
  const land::Point village = defaultLayout().riverVillageNearest({})->centre;
  const std::array worlds{untouched(), scribbled(village, 160, 100'000), scribbled(village, 100'000, 1'000'000)};
  const std::array names{"none", "100,000 in the village", "1,000,000 over 100 km"};
  for (size_t index = 1; index < worlds.size(); ++index)
    fmt::print("\n{}: {:.1f} bytes a stroke", names[index],
               static_cast<double>(worlds[index].byteCount()) / static_cast<double>(worlds[index].strokes().size()));
  fmt::print("\n");
  const Table table(
      "Many strokes at 2 cm and 1280 x 720, the best of 7 first pictures and of 3 whole openings",
      {"View", "Strokes", "First picture", "All detail", "Frame", "Scene", "New stroke: frames", "Its main thread"},
      Cells::Wide);
  for (const View& view : views) {
    std::deque<Site> sites;
    std::vector<double> firstPicture(worlds.size(), INFINITY), loaded = firstPicture;
    for (int attempts = 7; attempts > 0; --attempts) {
      sites.clear();
      for (size_t index = 0; index < worlds.size(); ++index) {
        Site& site = sites.emplace_back(view.link(), worlds[index]);
        firstPicture[index] = std::min(firstPicture[index], site.await(app::Readiness::Holes));
        if (attempts <= 3)
          loaded[index] = std::min(loaded[index], site.await(app::Readiness::Whole));
        else
          sites.clear();
      }
    }
    std::array<std::vector<double>, worlds.size()> times;
    for (int frame = 0; frame < 3 * kMotionFrames; ++frame) {
      Site& site = sites[frame % sites.size()];
      site.app().world().shift(kMotions[0].stepAlong(view.pose.look).shift);
      times[frame % sites.size()].push_back(bestOf(1, [&] { site.frame(true); }));
    }
    for (size_t index = 0; index < worlds.size(); ++index) {
      Site& site = sites[index];
      const auto beside = [](double value, double without) {
        return fmt::format("{}: {:.2f}", figure(value, "ms"), value / without);
      };
      const StrokeCost cost = timeStrokes(site, "dig", kHalfAMetre, 9, true);
      table.print({std::string(view.name), names[index], beside(firstPicture[index], firstPicture[0]),
                   beside(loaded[index], loaded[0]), beside(percentile(times[index], 0.5), percentile(times[0], 0.5)),
                   figure(static_cast<double>(site.app().sceneBytes()) / 1e6, "MB"), medianAndMost(cost.frames),
                   figure(percentile(cost.mainThread, 0.5), "ms")});
    }
  }
}

}  // namespace
}  // namespace aleph::bench

int main() {
  const std::vector<aleph::bench::View> views = aleph::bench::findViews(aleph::bench::defaultLayout());
  aleph::bench::timeSingleStrokes(std::span(views).subspan(1, 2));
  aleph::bench::timeManyStrokes(std::span(views).first(2));
}
