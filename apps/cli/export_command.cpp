#include "cli/export_command.h"

#include <csignal>
#include <filesystem>

#include "aleph/export.h"
#include "aleph/places.h"
#include "app/shared_options.h"
#include "cli/edit_command.h"
#include "cli/option_flags.h"
#include "cli/progress_bar.h"
#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "exports/area_voxels.h"
#include "land/survey.h"
#include "scenery/layout/layout.h"

namespace aleph::cli {
namespace {

using enum Option::Kind;

constexpr const char* kWorld = "FILE.aleph";
constexpr const Option& kSeed = app::kSeedOption;
constexpr Option kAt{"at", Text, "X,Z", "The area's middle, in metres; a link's X,Y,Z will do", "0,0"};
constexpr Option kExtent{"extent", Number, "METRES", "The area's side", "4096", 1, Area::kMostExtent};
constexpr Option kMapResolution{"resolution", Integer, "N", "Samples along a side", "1025", 2, Area::kMostResolution};
constexpr Option kMeshResolution{"resolution", Integer, "N", "Vertices along a side", "257", 2, kMostMeshResolution};
constexpr Option kHeightRange{"height-range",
                              Numbers,
                              "LOW,HIGH|auto",
                              "The heights of 0 and 65535, in metres; auto fits them to the area",
                              "-256,3840",
                              -1e6,
                              1e6};
constexpr Option kBuilt{"built", Switch, "", "The ground as the valley has it, with its pads, paths and woods", "0"};
constexpr Option kTexture{
    "texture", Integer,         "N", "Pixels along a side of a colour texture, in place of the vertices' colours", "",
    2,         kMostTextureSide};
constexpr Option kMapExtent{"extent", Number, "METRES", "The map's side", "8000", 100, Area::kMostExtent};
constexpr Option kMapPixels{"resolution", Integer, "N", "Pixels along a side", "1280", 64, kMostMapResolution};
constexpr Option kModel{"model", Text, "NAME", "A generator, such as oak or cottage, in place of an area"};
constexpr Option kVpm{"vpm",
                      Integer,
                      "N",
                      "That model's voxels a metre",
                      "20",
                      Recipe::kLeastVoxelsPerMetre,
                      Recipe::kMostVoxelsPerMetre};
constexpr Option kVariant{"variant", Integer, "N", "Which of its kind; only a letter has more than 9", "0", 0, 25};
constexpr Option kSeason{"season", Choice, "spring|summer|autumn|winter", "The leaves and the ground", "summer"};
constexpr Option kValleyAt{"at", Text, "X,Z",
                           "The area's middle, in metres; by default the village that the valley opens at"};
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
  const dvec2 middle = placeOf(arguments, kAt);
  return {middle.x, middle.y, *parseNumber(valueOf(arguments, extent)), integerOf(arguments, resolution)};
}

Land landOf(const Arguments& arguments) {
  const Land land(valueOf(arguments, kSeed));
  return valueOf(arguments, kBuilt) == "1" ? builtOn(land) : land;
}

/// Without --at, it is around the village that the valley opens at.
Area areaAtHome(const Land& land, const Arguments& arguments, const Option& extent, const Option& resolution) {
  const Area area = areaOf(arguments, extent, resolution);
  const auto village =
      arguments.contains("--at") ? nullptr : scenery::Layout(land.state().land, 1).riverVillageNearest({});
  if (!village) return area;
  const dvec3 centre = village->centre.at(0) - WorldPosition{};
  return {centre.x, centre.z, area.extent, area.resolution};
}

Season seasonOf(const Arguments& arguments) {
  return static_cast<Season>(scenery::seasonNamed(valueOf(arguments, kSeason)));
}

/// Whether --model is given. Refuses the flags of the other case.
bool asksForModel(const Arguments& arguments, std::initializer_list<const char*> ofAnArea,
                  std::initializer_list<const char*> ofAModel) {
  const bool isModel = arguments.contains("--model");
  for (const char* flag : isModel ? ofAnArea : ofAModel) {
    if (arguments.contains(flag))
      refuse("{} is for {} --model, or leave it out", flag, isModel ? "an area; drop" : "a model; add");
  }
  return isModel;
}

Model modelOf(const Arguments& arguments) {
  checkWritable(arguments.at("--output"));
  return generate(valueOf(arguments, kModel), {valueOf(arguments, kSeed), integerOf(arguments, kVpm),
                                               seasonOf(arguments), integerOf(arguments, kVariant)});
}

/// Without --at, the area is around the last stroke.
void exportWorld(const Arguments& arguments, const Option& resolution, decltype(exports::writeVox) write) {
  for (const char* flag : {"--seed", "--model", "--vpm", "--variant", "--built", "--texture"}) {
    if (arguments.contains(flag)) refuse("{} does not go with a saved world; leave out one of them", flag);
  }
  const edit::SavedWorld world = readWorld(arguments.at(kWorld));
  const Land land(world.setting().seed);
  Area area = areaAtHome(land, arguments, kValleyExtent, resolution);
  if (const edit::Strokes& strokes = world.strokes(); !arguments.contains("--at") && !strokes.empty()) {
    const dvec3 last = edit::positionOf(strokes[strokes.size() - 1].at) - WorldPosition{};
    area = {last.x, last.z, area.extent, area.resolution};
  }
  Monitor monitor;
  const scenery::Layout layout(land.state().land, world.setting().variants);
  write({layout, scenery::seasonNamed(valueOf(arguments, kSeason)), world.strokes(), world.files()}, area,
        outputOf(arguments), std::ref(monitor));
}

void runHeightmap(const Arguments& arguments) {
  const std::string& path = outputOf(arguments);
  const bool inMetres = endingOf(path) == ".exr";
  if (inMetres && arguments.contains("--height-range")) warn("ignored height-range, since an .exr file holds metres");
  const Land land = landOf(arguments);
  const Area area = areaOf(arguments, kExtent, kMapResolution);
  const std::vector<double> ends = parseNumbers(valueOf(arguments, kHeightRange));
  HeightRange range, found;
  {
    Monitor monitor;
    const double fitting = ends.empty() && !inMetres ? 0.3 : 0;  // The share of the time.
    if (!ends.empty()) range = {ends[0], ends[1]};
    if (fitting > 0) range = heightRangeOf(land, area, [&](double share) { monitor(fitting * share); });
    found = exportHeightmap(land, area, path, range, [&](double share) { monitor(std::lerp(fitting, 1, share)); });
  }
  if (!inMetres && (found.least < range.least || found.most > range.most)) {
    fmt::print(stderr, "aleph: some heights were cut off; use --height-range={},{} to keep them\n",
               std::floor(found.least), std::ceil(found.most));
  }
}

void runMesh(const Arguments& arguments) {
  if (arguments.contains(kWorld)) return exportWorld(arguments, kMeshResolution, exports::writeMesh);
  const std::string& path = outputOf(arguments);
  if (asksForModel(arguments, {"--at", "--extent", "--resolution", "--built", "--texture"},
                   {"--vpm", "--variant", "--season"})) {
    return exportModel(modelOf(arguments), path);
  }
  Monitor monitor;
  const Area area = areaOf(arguments, kExtent, kMeshResolution);
  if (!arguments.contains("--texture")) return exportMesh(landOf(arguments), area, path, std::ref(monitor));
  exportTexturedMesh(landOf(arguments), area, integerOf(arguments, kTexture), path, std::ref(monitor));
}

void runVox(const Arguments& arguments) {
  if (arguments.contains(kWorld)) return exportWorld(arguments, kValleyResolution, exports::writeVox);
  const std::string& path = outputOf(arguments);
  if (asksForModel(arguments, {"--at", "--extent", "--resolution"}, {"--vpm", "--variant"})) {
    if (endingOf(path) != ".vox") refuse("cannot write voxels as {}; end its name with .vox", excerpt(path));
    return writeFile(path, writeVox(modelOf(arguments).voxels()));
  }
  const Land land = landOf(arguments);
  Monitor monitor;
  exportValley(land, areaAtHome(land, arguments, kValleyExtent, kValleyResolution), path, seasonOf(arguments),
               std::ref(monitor));
}

void runMap(const Arguments& arguments) {
  const Land land = landOf(arguments);
  Monitor monitor;
  exportMap(land, areaAtHome(land, arguments, kMapExtent, kMapPixels), outputOf(arguments), std::ref(monitor));
}

std::vector<Parameter> parametersOf(const char* output, std::initializer_list<Option> options) {
  std::vector<Parameter> parameters{{"-o,--output", output, "Where to save it", true}};
  for (const Option& option : options) parameters.push_back(parameterOf(option));
  return parameters;
}

}  // namespace

Command exportCommand() {
  Command heightmap{"heightmap",
                    "Save an area's heights, with maps of its water, ground, normals and splat weights",
                    parametersOf("OUT.png|r16|exr", {kSeed, kAt, kExtent, kMapResolution, kHeightRange, kBuilt}),
                    runHeightmap,
                    {},
                    "lower --resolution"};
  Command mesh{"mesh",
               "Save an area, or one generator's model, as a glTF binary",
               parametersOf("OUT.glb",
                            {kSeed, kAt, kExtent, kMeshResolution, kBuilt, kTexture, kModel, kVpm, kVariant, kSeason}),
               runMesh,
               {},
               "lower --resolution, or --vpm for a model"};
  Command map{"map",
              "Save a map with relief, water, woods, roads and names",
              parametersOf("OUT.png", {kSeed, kValleyAt, kMapExtent, kMapPixels}),
              runMap,
              {},
              "lower --resolution"};
  Command vox{
      "vox",
      "Save an area of the valley, or one generator's model, as a MagicaVoxel file",
      parametersOf("OUT.vox", {kSeed, kValleyAt, kValleyExtent, kValleyResolution, kSeason, kModel, kVpm, kVariant}),
      runVox,
      {},
      "lower --resolution, or --vpm for a model"};
  for (Command* command : {&mesh, &vox})
    command->parameters.push_back({kWorld, "", "A saved world: by default, 64 m around its last stroke, as voxels"});
  return {.name = "export",
          .help = "Save land or a model for other programs",
          .subcommands = {std::move(heightmap), std::move(mesh), std::move(vox), std::move(map)}};
}

}  // namespace aleph::cli
