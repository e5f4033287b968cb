#include "worlds/valley/tool_panel.h"

#include "app/panel.h"
#include "core/error.h"
#include "land/land.h"
#include "scene/edits/patterns.h"
#include "voxel/model_file.h"

namespace aleph::valley {
namespace {

using enum app::Control::When;
using app::Panel;
using life::Brush;
using life::Tool;

// In millimetres.
constexpr std::array kWidths{10,  20,  30,   50,   80,   100,  150,  200,  250,  300,    400,
                             500, 750, 1000, 1500, 2000, 3000, 4000, 6000, 8000, 12'000, 16'000};
constexpr std::array kPercents{10, 15, 25, 35, 50, 65, 80, 100, 125, 150, 200, 300, 400};
constexpr int kDegreesAStep = 15;

struct Choice {
  std::string_view name, label, hint;
};
// By `Tool`, and by `Brush`.
constexpr Choice kTools[] = {
    {"dig", "Dig", "Dig anything away (1)"},
    {"add", "Add", "Add some of a stuff (2)"},
    {"paint", "Paint", "Turn what is there into a stuff (3)"},
    {"remove", "Remove", "Remove a whole thing (4)"},
    {"stamp", "Stamp", "Set down a model; open or drop a .vox file or a Minecraft build for your own (5)"},
    {"lamp", "Lamp", "Set down a lamp (6)"},
    {"pick", "Pick", "Take up the stuff that you point at (7)"}};
constexpr Choice kBrushes[] = {{"ball", "Ball", "A round brush (8)"},
                               {"box", "Box", "A square brush (8)"},
                               {"line", "Line", "From one point to another (8)"}};

// clang-format off
constexpr app::Control kControls[] = {
  {"build", "Digit0 PadY", "0", "Take out the tools, or put them away; on a gamepad, Y", Roaming, "Build"},
  {"dig", "Digit1", "1 to 7", "Dig, add, paint, remove, stamp, lamp, pick", Roaming},
  {"add", "Digit2", "", "", Roaming},
  {"paint", "Digit3", "", "", Roaming},
  {"remove", "Digit4", "", "", Roaming},
  {"stamp", "Digit5", "", "", Roaming},
  {"lamp", "Digit6", "", "", Roaming},
  {"pick", "Digit7", "", "", Roaming},
  {"nextTool", "PadRight", "", "", Roaming},
  {"nextBrush", "Digit8 PadBumper", "8; 9", "The next shape, or turn the stamp; the next stuff or model", Roaming},
  {"nextStuff", "Digit9 PadLeft", "", "", Roaming},
  {"smaller", "Minus PadDown", "-; =; \\", "A smaller tool; a larger one; the grid", Roaming},
  {"larger", "Equal PadUp", "", "", Roaming},
  {"grid", "Backslash PadStick", "", "", Roaming},
  {"undo", "Undo PadBack", "Ctrl+Z; Ctrl+Y", "Undo; redo", Roaming},
  {"redo", "Redo PadStart", "", "", Roaming},
};
// clang-format on

template <typename Enum>
void advance(Enum& value, size_t count) {
  value = static_cast<Enum>((static_cast<size_t>(value) + 1) % count);
}

int stepOf(int width) { return static_cast<int>(std::ranges::lower_bound(kWidths, width) - kWidths.begin()); }

int stepOf(const edit::Stamp& stamp) {
  return static_cast<int>(std::ranges::lower_bound(kPercents, stamp.percent) - kPercents.begin());
}

/// A visitor's files, and then the generators.
int indexOf(const edit::Stamp& stamp, const edit::SavedWorld& world) {
  return stamp.model + (stamp.isImported ? 0 : static_cast<int>(world.files().size()));
}

void setModel(edit::Stamp& stamp, int index, const edit::SavedWorld& world) {
  const auto files = static_cast<int>(world.files().size());
  stamp.isImported = index < files;
  stamp.model = static_cast<uint16_t>(stamp.isImported ? index : index - files);
  stamp.variant = 0;
}

int variantsOf(const edit::Stamp& stamp) {
  return stamp.isImported ? 1 : scenery::variantsOf(static_cast<scenery::Kind>(stamp.model));
}

Json describeStuffs(const edit::Fill& chosen) {
  Json::Array stuffs;
  for (edit::Fill fill; const std::string_view name : edit::kPatternNames) {
    const edit::Fill swatch{edit::Pattern::Plain, scene::sampleOf(fill).colour};
    stuffs.push_back(
        Json().set("name", name).set("swatch", swatch.name()).set("chosen", fill.pattern == chosen.pattern));
    advance(fill.pattern, edit::kPatternNames.size());
  }
  return stuffs;
}

}  // namespace

void ToolPanel::addControls(app::WorldControls& controls) {
  std::ranges::copy(kControls, std::back_inserter(controls.controls));
}

std::string_view ToolPanel::hintFor(app::InputDevice device) {
  if (device == app::InputDevice::Touch) return "Tap or drag to work. Two fingers turn the view.";
  if (device == app::InputDevice::Mouse) return "Click or drag to work. Drag with the right button to turn the view.";
  return "X works. The cross chooses tool, stuff and size, and RB the shape. Back undoes, and Y is done.";
}

edit::Fill ToolPanel::fill() const {
  const edit::Fill named = edit::Fill::named(tools_.fill);
  return named.pattern == edit::Pattern::Plain ? named : edit::Fill{named.pattern, colour_};
}

void ToolPanel::setFill(const edit::Fill& fill) {
  colour_ = fill.colour;
  tools_.fill = fill.name();
}

Vector ToolPanel::sizeOfStamp() {
  if (!stamp_.isImported) {
    const scenery::Measures measures = scenery::measure(
        {static_cast<scenery::Kind>(stamp_.model), stamp_.variant, land::Land(world_.setting().seed).seed()});
    return {measures.reach.x, measures.height, measures.reach.y};
  }
  if (const auto known = fileSizes_.find(stamp_.model); known != fileSizes_.end()) return known->second;
  const edit::ImportedFile& file = *world_.files()[stamp_.model];
  const auto model = voxel::ModelFile::read(file.bytes, file.name);
  const vec3 sides = vec3(model.sides()) * model.usualUnit();
  return fileSizes_[stamp_.model] = {sides.x / 2, sides.y, sides.z / 2};
}

void ToolPanel::handOverStamp() {
  if (tools_.tool != Tool::Stamp) return;
  tools_.stamp = {.model = stamp_.isImported ? fmt::format("#{}", stamp_.model)
                                             : std::string(nameOf(static_cast<scenery::Kind>(stamp_.model))),
                  .variant = stamp_.variant,
                  .turn = static_cast<float>(stamp_.degrees),
                  .scale = stamp_.scale()};
  tools_.stampSize = sizeOfStamp();
}

std::vector<std::string> ToolPanel::take(const app::OpenedFile& file) {
  const auto model = voxel::ModelFile::readToShow(file.bytes, file.name);
  stamp_ = {.isImported = true, .model = world_.add(edit::ImportedFile{file.name, file.bytes})};
  tools_.tool = Tool::Stamp;
  handOverStamp();
  return model.warnings();
}

bool ToolPanel::command(std::string_view action, const Json& command) {
  const bool isOwn = choose(action, command);
  if (isOwn) handOverStamp();
  return isOwn;
}

bool ToolPanel::choose(std::string_view action, const Json& command) {
  const auto named = std::ranges::find(kTools, action, &Choice::name),
             shape = std::ranges::find(kBrushes, action, &Choice::name);
  const size_t models = world_.files().size() + scenery::kKinds;
  const bool stamps = tools_.tool == Tool::Stamp;
  if (!tools_.isOpen && action != "build" && named == std::end(kTools)) return false;
  if (action == "build") {
    tools_.isOpen = !tools_.isOpen;
  } else if (named != std::end(kTools)) {
    tools_.isOpen = true;
    tools_.tool = static_cast<Tool>(named - kTools);
  } else if (shape != std::end(kBrushes)) {
    tools_.brush = static_cast<Brush>(shape - kBrushes);
  } else if (action == "nextTool") {
    advance(tools_.tool, std::size(kTools));
  } else if (action == "nextBrush") {
    stamps ? void(stamp_.degrees = (stamp_.degrees + kDegreesAStep) % 360) : advance(tools_.brush, std::size(kBrushes));
  } else if (action == "nextStuff") {
    edit::Fill next = fill();
    advance(next.pattern, edit::kPatternNames.size() + 1);
    stamps ? setModel(stamp_, (indexOf(stamp_, world_) + 1) % static_cast<int>(models), world_) : setFill(next);
  } else if (action == "smaller" || action == "larger") {
    const int step = (stamps ? stepOf(stamp_) : stepOf(tools_.width)) + (action == "larger" ? 1 : -1);
    return choose(stamps ? "scale" : "size", Json().set("value", step));
  } else if (action == "size") {
    tools_.width = kWidths[Panel::indexIn(command, kWidths.size())];
  } else if (action == "scale") {
    stamp_.percent = kPercents[Panel::indexIn(command, kPercents.size())];
  } else if (action == "turn") {
    stamp_.degrees = kDegreesAStep * Panel::indexIn(command, 360 / kDegreesAStep);
  } else if (action == "variant") {
    stamp_.variant = Panel::indexIn(command, variantsOf(stamp_));
  } else if (action == "model") {
    setModel(stamp_, Panel::indexIn(command, models), world_);
  } else if (action == "stuff") {
    const edit::Fill chosen = edit::Fill::named(command["name"].text());
    setFill(chosen.pattern == edit::Pattern::Plain ? chosen : edit::Fill{chosen.pattern, fill().colour});
  } else if (action == "done") {
    tools_.isOpen = false;
  } else if (action == "grid") {
    tools_.snaps = !tools_.snaps;
  } else {
    return false;
  }
  return true;
}

Json ToolPanel::describe() const {
  Json::Array tools, options, sliders;
  for (const Choice& choice : kTools)
    tools.push_back(
        Panel::button(choice.name, choice.label, choice.hint, &choice == &kTools[static_cast<int>(tools_.tool)]));
  tools.push_back(Panel::button("undo", "Undo", "Undo (Ctrl+Z)").set("disabled", world_.stepsToUndo() == 0));
  tools.push_back(Panel::button("redo", "Redo", "Redo (Ctrl+Y)").set("disabled", world_.stepsToRedo() == 0));
  tools.push_back(Panel::button("saves", "Worlds", "Your saved worlds"));
  tools.push_back(Panel::button("done", "Done", "Put the tools away (0)"));

  Json state;
  for (const Choice& choice : kBrushes) {
    if (tools_.isBrushing())
      options.push_back(
          Panel::button(choice.name, choice.label, choice.hint, &choice == &kBrushes[static_cast<int>(tools_.brush)]));
  }
  if (tools_.isBrushing() || tools_.tool == Tool::Stamp)
    options.push_back(Panel::button("grid", "Grid", "Snap to a grid (\\)", tools_.snaps));
  if (tools_.isBrushing()) {
    const std::string text =
        tools_.width < 1000 ? fmt::format("{} cm", tools_.width / 10) : fmt::format("{} m", tools_.width / 1e3);
    sliders.push_back(Panel::slider("size", "Size", stepOf(tools_.width), kWidths.size(), text));
  }
  if (tools_.tool == Tool::Add || tools_.tool == Tool::Paint) {
    state.set("stuffs", describeStuffs(fill()));
    state.set("colour", Json()
                            .set("value", edit::Fill{edit::Pattern::Plain, fill().colour}.name())
                            .set("chosen", fill().pattern == edit::Pattern::Plain));
  }
  if (tools_.tool == Tool::Stamp) {
    Json::Array names;
    for (const auto& file : world_.files()) names.emplace_back(file->name);
    for (int kind = 0; kind < scenery::kKinds; ++kind) names.emplace_back(nameOf(static_cast<scenery::Kind>(kind)));
    state.set("list", Panel::list("model", "Model", std::move(names), indexOf(stamp_, world_)));
    if (!stamp_.isImported)
      sliders.push_back(Panel::slider("variant", "Variant", stamp_.variant, variantsOf(stamp_),
                                      fmt::format("no. {}", stamp_.variant + 1)));
    sliders.push_back(Panel::slider("turn", "Turn", stamp_.degrees / kDegreesAStep, 360 / kDegreesAStep,
                                    fmt::format("{}°", stamp_.degrees)));
    sliders.push_back(
        Panel::slider("scale", "Scale", stepOf(stamp_), kPercents.size(), fmt::format("{}%", stamp_.percent)));
  }
  return state.set("tools", std::move(tools)).set("options", std::move(options)).set("sliders", std::move(sliders));
}

}  // namespace aleph::valley
