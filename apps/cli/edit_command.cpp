#include "cli/edit_command.h"

#include <fmt/ranges.h>
#include <filesystem>

#include "app/shared_options.h"
#include "cli/option_flags.h"
#include "cli/stroke_text.h"
#include "cli/text_file.h"
#include "core/error.h"
#include "core/files.h"
#include "core/text.h"

namespace aleph::cli {
namespace {

using edit::SavedWorld;

constexpr const char* kFile = "FILE.aleph";
constexpr const char* kVerb = "VERB";
constexpr const char* kOther = "OTHER";
constexpr size_t kMostScriptBytes = size_t{1} << 30;
constexpr Option kVariants{
    "variants", Option::Kind::Integer, "N", "For a new file: models of each kind of plant and rock", "3",
    1,          scenery::kMostVariants};

const std::vector<Parameter> kStrokeFlags{
    {"--at", "X,Y,Z", "Where, in metres; X,Z is on the ground"},
    {"--radius", "METRES", "Of the ball, or half the box's side (0.005 to 16)"},
    {"--stuff", "NAME", fmt::format("{} or a colour as RRGGBB (default earth)", fmt::join(edit::kPatternNames, ", "))},
    {"--shape", "ball|box", "The brush (default ball)"},
    {"--size", "X,Y,Z", "A box's sides, in place of a radius"},
    {"--to", "X,Y,Z", "Sweep the brush along a line to there"},
    {"--model", "NAME|FILE", "What to stamp: a generator, such as oak, a .vox file or a Minecraft build"},
    {"--variant", "N", "Which of its kind"},
    {"--turn", "DEGREES", "The stamp's, clockwise from above"},
    {"--scale", "TIMES", "The stamp's (0.1 to 4)"}};

void printInfo(const SavedWorld& world, size_t bytes, bool asJson) {
  Json info;
  info.set("version", SavedWorld::kVersion).set("layout", edit::Setting::kLayoutVersion);
  info.set("seed", world.setting().seed).set("variants", world.setting().variants).set("view", world.view());
  info.set("strokes", world.strokes().size()).set("undo", world.stepsToUndo()).set("redo", world.stepsToRedo());
  info.set("models", world.files().size()).set("bytes", bytes).set("whole", world.loss().empty());
  if (asJson) return fmt::println("{}", info.dump());
  for (const auto& [key, value] : std::get<Json::Object>(info.value())) fmt::println("{:<10}{}", key, value.dump());
}

void checkSetting(const Arguments& arguments, const edit::Setting& setting) {
  if (arguments.contains("--seed") && arguments.at("--seed") != setting.seed)
    refuse("that world stands on the seed {}; leave out --seed, or name a new file", excerpt(setting.seed));
  if (arguments.contains("--variants") && integerOf(arguments, kVariants) != setting.variants)
    refuse("that world has {} variants; leave out --variants, or name a new file", setting.variants);
}

void change(SavedWorld& world, const std::string& verb, const Json& flags, const std::string& script,
            const std::string& scriptPath) {
  if (verb == "undo" || verb == "redo") {
    if (!(verb == "undo" ? world.undo() : world.redo())) refuse("there is nothing to {}", verb);
  } else if (verb == "apply") {
    const std::string folder = std::filesystem::path(scriptPath).parent_path().string();
    world.add(StrokeReader(world, folder).readLines(script, scriptPath));
  } else {
    world.add({StrokeReader(world, "").read(Json(flags).set("action", verb))});
  }
}

/// Of a stroke, as its JSON. Refuses what the verb does not take.
Json checkedFlags(const Arguments& arguments, const std::string& verb) {
  const bool isStroke = std::ranges::count(edit::kActionNames, verb) > 0,
             takesOther = verb == "apply" || verb == "copy";
  if (!isStroke && !takesOther && verb != "undo" && verb != "redo" && verb != "info")
    refuse("edit cannot {}; use {}, undo, redo, apply, info or copy", excerpt(verb),
           fmt::join(edit::kActionNames, ", "));
  if (takesOther != arguments.contains(kOther)) refuse("{} takes {} second file", verb, takesOther ? "a" : "no");
  if (arguments.contains("--json") && verb != "info") refuse("--json is for info");
  Json flags;
  for (const Parameter& flag : kStrokeFlags) {
    if (!arguments.contains(flag.name)) continue;
    if (!isStroke) refuse("{} takes no {}", verb, flag.name);
    flags.set(flag.name.substr(2), arguments.at(flag.name));
  }
  return flags;
}

void runEdit(const Arguments& arguments) {
  const std::string &path = arguments.at(kFile), verb = lowerCase(arguments.at(kVerb));
  const std::string other = arguments.contains(kOther) ? arguments.at(kOther) : "";
  for (const std::string& name : {path, verb == "copy" ? other : path}) {
    if (!name.empty() && endingOf("." + name) != edit::kWorldEnding)
      refuse("{} does not end with .aleph", excerpt(name));
  }
  const Json flags = checkedFlags(arguments, verb);
  if (verb == "info") return printInfo(readWorld(path), std::filesystem::file_size(path), arguments.contains("--json"));
  if (verb == "copy") {
    if (!appendFile(other, 0, readWorld(path).bytes()))
      refuse("{} exists already; choose another name", excerpt(other));
    return;
  }
  const std::string script = verb == "apply" ? readTextFile(other, kMostScriptBytes) : "";
  // Another program may add to the file meanwhile. This one then starts again from there.
  for (bool isStored = false; !isStored;) {
    std::error_code missing;
    const bool isNew = verb != "undo" && verb != "redo" && (std::filesystem::file_size(path, missing) == 0 || missing);
    SavedWorld world = isNew ? SavedWorld({valueOf(arguments, app::kSeedOption), integerOf(arguments, kVariants)})
                             : SavedWorld::read(readLockedFile(path, SavedWorld::kMostBytes), excerpt(path));
    if (!world.loss().empty())
      refuse("{}. It is left as it is; to go on, use: aleph edit FILE copy NEW.aleph", world.loss());
    checkSetting(arguments, world.setting());
    const size_t stored = isNew ? 0 : world.byteCount();
    change(world, verb, flags, script, other);
    isStored = appendFile(path, stored, world.bytes(stored));
  }
}

}  // namespace

SavedWorld readWorld(const std::string& path) {
  SavedWorld world = SavedWorld::read(readLockedFile(path, SavedWorld::kMostBytes), excerpt(path));
  if (!world.loss().empty()) warn(world.loss());
  return world;
}

Command editCommand() {
  std::vector<Parameter> parameters{
      {kFile, "", "The saved world; a stroke makes it if need be", true},
      {kVerb, "", "dig, add, paint, stamp, lamp, remove, undo, redo, apply, info or copy", true},
      {kOther, "", "For apply, STROKES.jsonl or -; for copy, NEW.aleph"},
      parameterOf(app::kSeedOption),
      parameterOf(kVariants),
      {"--json", "", "For info: print one JSON object"}};
  std::ranges::copy(kStrokeFlags, std::back_inserter(parameters));
  return {"edit", "Dig, build and paint in a saved world", parameters, runEdit};
}

}  // namespace aleph::cli
