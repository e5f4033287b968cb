#include "cli/export_command.h"

#include <csignal>
#include <filesystem>

#include "aleph/export.h"
#include "cli/option_flags.h"
#include "cli/progress_bar.h"
#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "land/survey.h"
#include "scenery/layout/layout.h"

namespace aleph::cli {
namespace {

using enum Option::Kind;

constexpr Option kSeed{"seed", Text, "TEXT", "Any text; each gives other land", "aleph"};
constexpr Option kAt{"at", Text, "X,Z", "The area's middle, in metres; a link's X,Y,Z will do", "0,0"};
constexpr Option kExtent{"extent", Number, "METRES", "The area's side", "4096", 1, Area::kMostExtent};
constexpr Option kMapResolution{"resolution", Integer, "N", "Samples along a side", "1025", 2, Area::kMostResolution};
constexpr Option kMeshResolution{"resolution", Integer, "N", "Vertices along a side", "257", 2, kMostMeshResolution};
constexpr Option kHeightRange{"height-range", Numbers, "LOW,HIGH", "The heights of 0 and 65535, in metres",
                              "-256,3840",    -1e6,    1e6};
constexpr Option kModel{"model", Text, "NAME", "A generator, such as oak or cottage, in place of an area"};
constexpr Option kVpm{"vpm",
                      Integer,
                      "N",
                      "That model's voxels a metre",
                      "20",
                      Recipe::kLeastVoxelsPerMetre,
                      Recipe::kMostVoxelsPerMetre};
constexpr Option kVariant{"variant", Integer, "N", "Which of its kind", "0", 0, 9};
constexpr Option kSeason{"season", Choice, "spring|summer|autumn|winter", "The leaves and the ground", "summer"};
constexpr Option kValleyAt{"at", Text, "X,Z",
                           "The area's middle, in metres; by default the village nearest the origin"};
constexpr Option kValleyExtent{"extent", Number, "METRES", "The area's side", "64", 1, kMostValleyExtent};
constexpr Option kValleyResolution{"resolution", Integer, "N", "Voxels along a side", "512", 2, kMostValleyResolution};

volatile std::sig_atomic_t interruption = 0;

/// Shows the progress, and turns Ctrl-C into an exception, so that the drafts are removed.
class Monitor {
 public:
  Monitor() {
    for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int received) { interruption = received; });
  }

  void operator()(double share) {
    if (interruption != 0) throw std::runtime_error("interrupted; nothing was written");
    bar_.show(share);
  }

 private:
  ProgressBar bar_{"exporting"};
};

/// Where the export goes. Drafts are large, so any that a killed export left there are removed first.
const std::string& outputOf(const Arguments& arguments) {
  const std::string& path = arguments.at("--output");
  removeAbandonedDrafts((std::filesystem::path(".") / path).parent_path().string());
  return path;
}

Area areaOf(const Arguments& arguments, const Option& extent, const Option& resolution) {
  const std::string at = valueOf(arguments, kAt);
  const std::vector<double> middle = parseNumbers(at);
  if (middle.size() != 2 && middle.size() != 3) refuse("at cannot be {}; use X,Z in metres", excerpt(at));
  return {middle.front(), middle.back(), *parseNumber(valueOf(arguments, extent)), integerOf(arguments, resolution)};
}

void runHeightmap(const Arguments& arguments) {
  const std::string& path = outputOf(arguments);
  if (endingOf(path) == ".exr" && arguments.contains("--height-range"))
    warn("ignored height-range, since an .exr file holds metres");
  const std::vector<double> range = parseNumbers(valueOf(arguments, kHeightRange));
  const auto [lowest, highest] = [&] {
    Monitor monitor;
    return exportHeightmap(Land(valueOf(arguments, kSeed)), areaOf(arguments, kExtent, kMapResolution), path,
                           {range[0], range[1]}, std::ref(monitor));
  }();
  if (endingOf(path) != ".exr" && (lowest < range[0] || highest > range[1])) {
    fmt::print(stderr, "aleph: some heights were cut off; use --height-range={},{} to keep them\n", std::floor(lowest),
               std::ceil(highest));
  }
}

void runMesh(const Arguments& arguments) {
  Monitor monitor;
  exportMesh(Land(valueOf(arguments, kSeed)), areaOf(arguments, kExtent, kMeshResolution), outputOf(arguments),
             std::ref(monitor));
}

void runVox(const Arguments& arguments) {
  const std::string& path = outputOf(arguments);
  const auto season = static_cast<Season>(scenery::seasonNamed(valueOf(arguments, kSeason)));
  for (const char* flag : {"--at", "--extent", "--resolution", "--vpm", "--variant"}) {
    const bool isForModels = flag[2] == 'v';
    if (arguments.contains(flag) && isForModels != arguments.contains("--model")) {
      refuse("{} is for {}; {} --model, or leave it out", flag, isForModels ? "a model" : "an area",
             isForModels ? "add" : "drop");
    }
  }
  if (arguments.contains("--model")) {
    if (endingOf(path) != ".vox") refuse("cannot write voxels as {}; end its name with .vox", excerpt(path));
    checkWritable(path);
    const Recipe recipe{valueOf(arguments, kSeed), integerOf(arguments, kVpm), season, integerOf(arguments, kVariant)};
    return writeFile(path, writeVox(generate(valueOf(arguments, kModel), recipe).voxels()));
  }
  const Land land(valueOf(arguments, kSeed));
  Area area = areaOf(arguments, kValleyExtent, kValleyResolution);
  if (const auto village =
          arguments.contains("--at") ? nullptr : scenery::Layout(land.state().land, 1).riverVillageNearest({})) {
    const dvec3 centre = village->centre.at(0) - WorldPosition{};
    area = {centre.x, centre.z, area.extent, area.resolution};
  }
  Monitor monitor;
  exportValley(land, area, path, season, std::ref(monitor));
}

std::vector<Parameter> parametersOf(const char* output, std::initializer_list<Option> options) {
  std::vector<Parameter> parameters{{"-o,--output", output, "Where to save it", true}};
  for (const Option& option : options) parameters.push_back(parameterOf(option));
  return parameters;
}

}  // namespace

Command exportCommand() {
  Command heightmap{"heightmap",
                    "Save an area's heights, with maps of its water and ground, and its scale",
                    parametersOf("OUT.png|r16|exr", {kSeed, kAt, kExtent, kMapResolution, kHeightRange}),
                    runHeightmap,
                    {},
                    "lower --resolution"};
  Command mesh{"mesh",
               "Save an area as a glTF binary",
               parametersOf("OUT.glb", {kSeed, kAt, kExtent, kMeshResolution}),
               runMesh,
               {},
               "lower --resolution"};
  Command vox{
      "vox",
      "Save an area of the valley, or one generator's model, as a MagicaVoxel file",
      parametersOf("OUT.vox", {kSeed, kValleyAt, kValleyExtent, kValleyResolution, kSeason, kModel, kVpm, kVariant}),
      runVox,
      {},
      "lower --resolution, or --vpm for a model"};
  return {.name = "export",
          .help = "Save land or a model for other programs",
          .subcommands = {std::move(heightmap), std::move(mesh), std::move(vox)}};
}

}  // namespace aleph::cli
