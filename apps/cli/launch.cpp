#include "cli/launch.h"

#include <filesystem>

#include "app/picture_link.h"
#include "babel/babel_file.h"
#include "babel/link.h"
#include "catalogue/catalogue.h"
#include "cli/option_flags.h"
#include "cli/text_file.h"
#include "core/error.h"
#include "core/files.h"
#include "core/text.h"

namespace aleph::cli {
namespace {

constexpr size_t kMostFileBytes = size_t{512} << 20;
constexpr int kMostPictureSide = 8192;

ivec2 parseSize(std::string_view text) {
  std::vector<int> sides;
  const auto pieces = split(text, text.find('X') == std::string_view::npos ? 'x' : 'X');
  for (const std::string_view piece : pieces) {
    const double side = parseNumber(piece).value_or(0);
    if (side >= 1 && side <= kMostPictureSide && side == std::floor(side)) sides.push_back(static_cast<int>(side));
  }
  if (pieces.size() != 2 || sides.size() != 2) {
    refuse("size cannot be {}; use WIDTHxHEIGHT, each from 1 to {}", excerpt(text), kMostPictureSide);
  }
  return {sides[0], sides[1]};
}

/// The file that the picture shows is looked for beside it.
void readPicture(const std::string& path, app::Destination& place) {
  const app::OpenedFile png = readOpenedFile(path);
  if (!app::isPng(png.bytes)) refuse("{} is no PNG picture", excerpt(path));
  const auto [link, fileName] = linkIn(png);
  std::ranges::for_each(place.options.applyLink(link), warn);
  if (fileName.empty()) return;
  const std::filesystem::path beside = std::filesystem::path(path).replace_filename(fileName);
  if (std::error_code ignored; !exists(beside, ignored))
    refuse("{} shows {}; put that file beside it", excerpt(path), excerpt(fileName));
  place.file = std::make_shared<app::OpenedFile>(readOpenedFile(beside.string()));
}

void readTarget(const std::string& target, app::Destination& place) {
  const auto has = [&](std::string_view part) { return target.find(part) != std::string::npos; };
  const auto opensIt = [&](const app::WorldKind& kind) { return kind.opens(target); };
  const bool isPicture = endingOf(target) == ".png";
  const bool namesFile =
      (isPicture || std::ranges::any_of(offeredWorlds(), opensIt)) && (!has("=") || has("/")) && !has("://");
  if (!namesFile && (has("=") || has("://"))) {
    std::ranges::for_each(place.options.applyLink(target), warn);
  } else if (isPicture) {
    readPicture(target, place);
  } else if (has(".") || has("/")) {
    place.file = std::make_shared<app::OpenedFile>(readOpenedFile(target));
  } else {
    place.options.set("world", lowerCase(target));
  }
}

void warnOfUnusedOptions(const app::Destination& place) {
  const app::WorldKind* world = findKind(offeredWorlds(), place);
  if (world == nullptr) return;
  Options options = place.options;
  const auto overruleByFile = [&](std::string_view name) {
    if (place.file && options.has(name)) warn(fmt::format("ignored {}, since the file says what to show", name));
    if (place.file) options.erase(name);
  };
  if (options.text("world") != world->name) overruleByFile("world");
  if (world->isEditable) std::ranges::for_each(std::array{"seed", "variants", "save", "edits"}, overruleByFile);
  if (world->name == "library") {
    overruleByFile("at");
    std::ranges::for_each(babel::kLinkParameters, overruleByFile);
  }
  std::ranges::for_each(options.unusedIn(world->name), warn);
}

}  // namespace

app::OpenedFile readOpenedFile(const std::string& path) {
  const std::string name = path.substr(path.rfind('/') + 1);
  if (endingOf("." + name) == edit::kWorldEnding)
    return {name, readLockedFile(path, edit::SavedWorld::kMostBytes), std::filesystem::absolute(path).string()};
  app::OpenedFile file{name, readFile(path, kMostFileBytes)};
  const bool isText = endingOf(path) == ".txt" || endingOf(path) == ".json";
  if (isText && !babel::isBabelFile(file.name, file.bytes)) file.bytes = decodeText(file.bytes, path);
  return file;
}

std::vector<Parameter> launchParameters(bool takesMany) {
  std::vector<Parameter> parameters{{kTarget, "", "What to show", false, takesMany},
                                    {flagOf("size"), "WIDTHxHEIGHT", "Pixels (default: 1280x720)"}};
  for (const Option& option : optionTable()) {
    parameters.push_back(parameterOf(option));
  }
  return parameters;
}

Launch launchFrom(const Arguments& arguments, const Options& start) {
  Launch launch{{start}};
  if (const auto target = arguments.find(kTarget); target != arguments.end()) readTarget(target->second, launch.place);
  if (const auto size = arguments.find(flagOf("size")); size != arguments.end()) launch.size = parseSize(size->second);
  for (const Option& option : optionTable()) {
    const auto flag = arguments.find(flagOf(option.name));
    if (flag != arguments.end()) launch.place.options.set(option.name, flag->second);
  }
  Options& options = launch.place.options;
  const bool needsValley = options.has("place") || options.has("save") || options.has("edits");
  if (needsValley && !options.has("world") && !launch.place.file) options.set("world", "valley");
  if (arguments.contains(flagOf("place"))) {
    if (const app::WorldKind* kind = findKind(offeredWorlds(), launch.place); kind == nullptr || kind->name != "valley")
      refuse("place stands a model in the valley; open that world, or leave it out");
    launch.place.imported = std::make_shared<app::OpenedFile>(readOpenedFile(options.text("place")));
  }
  warnOfUnusedOptions(launch.place);
  // The version guards against links that were cut off, which flags cannot be.
  if (arguments.contains(flagOf("find")) || arguments.contains(flagOf("jump"))) launch.place.options.set("babel", "1");
  return launch;
}

}  // namespace aleph::cli
