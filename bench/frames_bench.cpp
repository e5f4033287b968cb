// The valley's frames in motion: how long they take, how near they are to a supersampled still, and the memory used.

#include <fmt/ranges.h>

#include "cli/saving.h"
#include "core/error.h"
#include "core/files.h"
#include "core/json.h"
#include "core/options.h"
#include "core/text.h"
#include "frame_trials.h"
#include "report.h"

namespace aleph::bench {
namespace {

using Words = std::vector<std::string>;

Words listOf(const cli::Arguments& arguments, std::string_view flag, const Words& usual) {
  const auto given = arguments.find(flag);
  if (given == arguments.end()) return usual;
  const std::vector<std::string_view> words = split(given->second, ',');
  return {words.begin(), words.end()};
}

/// Those that a flag names, or else all.
template <typename Named>
std::vector<Named> chosen(const cli::Arguments& arguments, std::string_view flag, const std::vector<Named>& all) {
  Words names;
  for (const Named& named : all) names.emplace_back(named.name);
  std::vector<Named> picked;
  for (const std::string& name : listOf(arguments, flag, names)) {
    const auto found = std::ranges::find(all, name, &Named::name);
    if (found == all.end()) refuse("{} cannot hold {}; use {}", flag, excerpt(name), fmt::join(names, ", "));
    picked.push_back(*found);
  }
  return picked;
}

ivec2 parseSize(std::string_view text) {
  constexpr int kMostSide = 8192 / kStillSamplesASide;
  const std::vector<std::string_view> sides = split(text, 'x');
  const dvec2 size(parseNumber(sides.front()).value_or(0), parseNumber(sides.back()).value_or(0));
  if (sides.size() != 2 || size != glm::clamp(glm::floor(size), 1.0, double{kMostSide})) {
    refuse("--sizes cannot hold {}; use WIDTHxHEIGHT, each from 1 to {}", excerpt(text), kMostSide);
  }
  return size;
}

std::vector<FrameSettings> settingsOf(const cli::Arguments& arguments) {
  std::vector<FrameSettings> all;
  for (const std::string& size : listOf(arguments, "--sizes", {"640x360"})) {
    for (const std::string& quality : listOf(arguments, "--qualities", {"low"})) {
      for (const std::string& scale : listOf(arguments, "--vpm", {"50"})) {
        Options checked;
        checked.set("quality", quality);
        checked.set("vpm", scale);
        all.push_back({parseSize(size), checked.text("quality"), checked.text("vpm")});
      }
    }
  }
  return all;
}

class Suite {
 public:
  explicit Suite(const cli::Arguments& arguments)
      : views_(chosen(arguments, "--views", findViews(layout_))),
        motions_(chosen<Motion>(arguments, "--motions", {kMotions[0], kMotions[1], kMotions[2], kFlight})),
        flies_(std::erase_if(motions_, [](const Motion& motion) { return motion.name == kFlight.name; }) > 0),
        builds_(buildsToRun(arguments)),
        adapter_(describeAdapter(builds_)) {
    if (!arguments.contains("--pictures")) return;
    pictures_ = arguments.at("--pictures");
    std::filesystem::create_directories(pictures_);
  }

  void run(const FrameSettings& settings) {
    settings_ = settings;
    if (!motions_.empty()) runViews();
    if (flies_) fly();
  }

  Json report() const {
    return Json().set("processor", describeProcessor()).set("adapter", adapter_).set("rows", rows_);
  }

 private:
  bool hasRival() const { return builds_.size() > 1; }

  /// With a rival, a column stands twice, and the speed's ratio is last.
  Table tableOf(std::string_view subject, const Words& columns) const {
    Words headings{"View"};
    for (const std::string& column : columns) {
      headings.push_back(column);
      if (hasRival()) headings.push_back(builds_.back().name());
    }
    if (hasRival()) headings.emplace_back("Times as fast");
    return {fmt::format("{} at {} x {}, {} quality, render scale 1, {} voxels a metre, on {}", subject,
                        settings_.size.x, settings_.size.y, settings_.quality, settings_.voxelsPerMetre, adapter_),
            headings};
  }

  /// Prints each build's figures side by side, and keeps them for the report.
  void add(const Table& table, const View& view, const Motion& motion, const std::vector<Json>& figures) {
    constexpr std::pair<std::string_view, std::string_view> kUnits[] = {
        {"frame_ms", "ms"}, {"frame_ms_p99", "ms"}, {"p99_to_median", ""}, {"psnr_db", "dB"}, {"peak_mb", "MB"}};
    Words cells{fmt::format("{}, {}", view.name, motion.name)};
    for (const auto& [key, unit] : kUnits) {
      for (const Json& own : figures) {
        if (!own[key].isNull()) cells.push_back(figure(own[key].number(), unit));
      }
    }
    if (hasRival()) cells.push_back(figure(figures[1]["frame_ms"].number() / figures[0]["frame_ms"].number()));
    table.print(cells);
    for (size_t index = 0; const Build& build : builds_) {
      Json& row = rows_.emplace_back(figures[index++]);
      row.set("build", build.name()).set("view", view.name).set("motion", motion.name).set("link", view.link());
      row.set("width", settings_.size.x).set("height", settings_.size.y);
      row.set("quality", settings_.quality).set("vpm", std::stoi(settings_.voxelsPerMetre));
    }
  }

  void runViews() {
    const Table table = tableOf("Frames", {"Frame", "PSNR", "Peak memory"});
    std::vector<PassTimes> passes;
    for (const View& view : views_) {
      const std::vector<ViewResult> results = runView(builds_, settings_, view, motions_);
      for (size_t index = 0; index < motions_.size(); ++index) {
        std::vector<Json> figures;
        for (const ViewResult& result : results) {
          const MotionResult& moved = result.motions[index];
          figures.push_back(Json()
                                .set("frame_ms", moved.milliseconds)
                                .set("psnr_db", moved.psnr)
                                .set("peak_mb", result.peakMegabytes));
        }
        add(table, view, motions_[index], figures);
      }
      if (!pictures_.empty()) savePictures(view, results);
      passes.push_back(results.front().passes);
    }
    printPasses(passes);
  }

  void printPasses(const std::vector<PassTimes>& passesOfViews) const {
    Words headings{"View"};
    for (const auto& passes : passesOfViews) {
      for (const auto& [name, milliseconds] : passes) {
        if (std::ranges::count(headings, name) == 0) headings.push_back(name);
      }
    }
    const Table table("This build's passes, while creeping", headings);
    for (size_t index = 0; const auto& passes : passesOfViews) {
      Words cells(headings.size());
      cells[0] = views_[index++].name;
      for (const auto& [name, milliseconds] : passes) {
        cells[std::ranges::find(headings, name) - headings.begin()] = fmt::format("{:.1f} ms", milliseconds);
      }
      table.print(cells);
    }
  }

  void savePictures(const View& view, const std::vector<ViewResult>& results) const {
    for (size_t index = 0; const Build& build : builds_) {
      const auto save = [&](std::string_view what, const Image& picture) {
        cli::savePng(
            pictures_ / fmt::format("{}-{}-{}x{}-{}-{}-{}.png", view.name, what, settings_.size.x, settings_.size.y,
                                    settings_.quality, settings_.voxelsPerMetre, build.name()),
            picture);
      };
      const ViewResult& result = results[index++];
      save("still", result.still);
      for (size_t motion = 0; motion < motions_.size(); ++motion) {
        save(motions_[motion].name, result.motions[motion].lastFrame);
      }
    }
  }

  void fly() {
    const Table table = tableOf("A streaming flight", {"Frame", "99th percentile", "Over the median", "Peak memory"});
    const View start = flightStart(layout_);
    std::vector<Json> figures;
    for (const FlightResult& result : runFlight(builds_, settings_, start)) {
      Json& own = figures.emplace_back();
      own.set("frame_ms", result.median).set("frame_ms_p99", result.percentile99);
      own.set("p99_to_median", result.percentile99 / result.median).set("peak_mb", result.peakMegabytes);
    }
    add(table, start, kFlight, figures);
  }

  scenery::Layout layout_ = defaultLayout();
  std::vector<View> views_;
  std::vector<Motion> motions_;
  bool flies_;
  std::list<Build> builds_;
  std::string adapter_;
  std::filesystem::path pictures_;
  FrameSettings settings_;
  Json::Array rows_;
};

/// `frames_bench OUT.json WIDTH HEIGHT QUALITY`, or the start of that, stands for the flags.
cli::Arguments asFlags(cli::Arguments arguments) {
  if (arguments.contains("OUT.json")) arguments["--json"] = arguments["OUT.json"];
  if (arguments.contains("WIDTH")) arguments["--sizes"] = arguments["WIDTH"] + "x" + arguments["HEIGHT"];
  if (arguments.contains("QUALITY")) arguments["--qualities"] = arguments["QUALITY"];
  return arguments;
}

void run(const cli::Arguments& given) {
  const cli::Arguments arguments = asFlags(given);
  const std::vector<FrameSettings> allSettings = settingsOf(arguments);
  const bool savesJson = arguments.contains("--json");
  if (savesJson) checkWritable(arguments.at("--json"));
  Suite suite(arguments);
  for (const FrameSettings& settings : allSettings) suite.run(settings);
  if (savesJson) writeFile(arguments.at("--json"), suite.report().dump(2) + "\n");
}

}  // namespace
}  // namespace aleph::bench

int main(int count, char** arguments) {
  using namespace aleph;
  const cli::Command command{
      "frames_bench",
      "Measure the valley's frames in motion. A list has commas between its items",
      {{"OUT.json", "", "As --json"},
       {"WIDTH", "", "With HEIGHT, as --sizes"},
       {"HEIGHT"},
       {"QUALITY", "", "As --qualities"},
       {"--views", "LIST", "Of village, lane, forest, horizon, night and indoors (default: all)"},
       {"--motions", "LIST", "Of creeping, running, turning and flying (default: all)"},
       {"--sizes", "LIST", "Each WIDTHxHEIGHT (default: 640x360)"},
       {"--qualities", "LIST", "Of low, medium and high (default: low)"},
       {"--vpm", "LIST", "Voxels a metre, of 20, 50 and 100 (default: 50)"},
       {"--pictures", "FOLDER", "Where to save each still and each judged frame"},
       {"--json", "OUT.json", "Where to save the figures"},
       bench::kAgainst},
      bench::run};
  return cli::runCommandLine(command, {arguments, static_cast<size_t>(count)});
}
