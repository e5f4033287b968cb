#include "worlds/valley/building/toolbox.h"

#include "core/error.h"
#include "scene/edits/patterns.h"

namespace aleph::valley {
namespace {

using enum app::Control::When;

// In millimetres.
constexpr std::array kWidths{10,  20,  30,   50,   80,   100,  150,  200,  250,  300,    400,
                             500, 750, 1000, 1500, 2000, 3000, 4000, 6000, 8000, 12'000, 16'000};
constexpr std::array kPercents{10, 15, 25, 35, 50, 65, 80, 100, 125, 150, 200, 300, 400};
constexpr int kDegreesAStep = 15;

struct Choice {
  std::string_view name, label, hint;
};
// By `Tool`, and by `Brush`.
constexpr Choice kTools[] = {{"dig", "Dig", "Dig anything away (1)"},
                             {"add", "Add", "Add some of a stuff (2)"},
                             {"paint", "Paint", "Turn what is there into a stuff (3)"},
                             {"remove", "Remove", "Remove a whole thing (4)"},
                             {"stamp", "Stamp", "Set down a model; open or drop a .vox file for your own (5)"},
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

int indexIn(const Json& command, size_t count) {
  return static_cast<int>(std::clamp(command["value"].number(), 0.0, static_cast<double>(count) - 1));
}

int stepOf(const edit::Stamp& stamp) {
  return static_cast<int>(std::ranges::lower_bound(kPercents, stamp.percent) - kPercents.begin());
}

/// A visitor's files, and then the generators.
int indexOf(const edit::Stamp& stamp, const edit::SavedWorld& world) {
  return stamp.model + (stamp.isImported ? 0 : static_cast<int>(world.files().size()));
}

void choose(edit::Stamp& stamp, int index, const edit::SavedWorld& world) {
  const auto files = static_cast<int>(world.files().size());
  stamp.isImported = index < files;
  stamp.model = static_cast<uint16_t>(stamp.isImported ? index : index - files);
  stamp.variant = 0;
}

int variantsOf(const edit::Stamp& stamp) {
  return stamp.isImported ? 1 : scenery::variantsOf(static_cast<scenery::Kind>(stamp.model));
}

Json button(std::string_view action, std::string_view label, std::string_view hint, bool isChosen = false) {
  return Json().set("action", action).set("label", label).set("hint", hint).set("chosen", isChosen);
}

Json slider(std::string_view action, std::string_view label, int value, size_t count, const std::string& text) {
  return Json().set("action", action).set("label", label).set("value", value).set("most", count - 1).set("text", text);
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

void Toolbox::addControls(app::WorldControls& controls) {
  std::ranges::copy(kControls, std::back_inserter(controls.controls));
}

std::string_view Toolbox::hintFor(app::InputDevice device) {
  if (device == app::InputDevice::Touch) return "Tap or drag to work. Two fingers turn the view.";
  if (device == app::InputDevice::Mouse) return "Click or drag to work. Drag with the right button to turn the view.";
  return "X works. The cross chooses tool, stuff and size, and RB the shape. Back undoes, and Y is done.";
}

int Toolbox::width() const { return kWidths[size]; }

edit::Stroke Toolbox::strokeAt(edit::Millimetres point) const {
  edit::Stroke stroke{.at = point, .action = static_cast<edit::Action>(tool)};
  if (tool == Tool::Stamp) stroke.stamp = stamp;
  if (!isBrushing()) return stroke;
  stroke.half = ivec3(width() / 2);
  stroke.tip = brush == Brush::Box || (brush == Brush::Line && snaps) ? edit::Tip::Box : edit::Tip::Ball;
  if (tool != Tool::Dig) stroke.fill = fill.pattern == edit::Pattern::Plain ? fill : edit::Fill{fill.pattern};
  return stroke;
}

bool Toolbox::command(std::string_view action, const Json& command, const edit::SavedWorld& world) {
  const auto named = std::ranges::find(kTools, action, &Choice::name),
             shape = std::ranges::find(kBrushes, action, &Choice::name);
  const size_t models = world.files().size() + scenery::kKinds;
  const bool stamps = tool == Tool::Stamp;
  if (!isOpen && action != "build" && named == std::end(kTools)) return false;
  if (action == "build") {
    isOpen = !isOpen;
  } else if (named != std::end(kTools)) {
    isOpen = true;
    tool = static_cast<Tool>(named - kTools);
  } else if (shape != std::end(kBrushes)) {
    brush = static_cast<Brush>(shape - kBrushes);
  } else if (action == "nextTool") {
    advance(tool, std::size(kTools));
  } else if (action == "nextBrush") {
    stamps ? void(stamp.degrees = (stamp.degrees + kDegreesAStep) % 360) : advance(brush, std::size(kBrushes));
  } else if (action == "nextStuff") {
    stamps ? choose(stamp, (indexOf(stamp, world) + 1) % static_cast<int>(models), world)
           : advance(fill.pattern, edit::kPatternNames.size() + 1);
  } else if (action == "smaller" || action == "larger") {
    const int step = (stamps ? stepOf(stamp) : size) + (action == "larger" ? 1 : -1);
    return this->command(stamps ? "scale" : "size", Json().set("value", step), world);
  } else if (action == "size") {
    size = indexIn(command, kWidths.size());
  } else if (action == "scale") {
    stamp.percent = kPercents[indexIn(command, kPercents.size())];
  } else if (action == "turn") {
    stamp.degrees = kDegreesAStep * indexIn(command, 360 / kDegreesAStep);
  } else if (action == "variant") {
    stamp.variant = indexIn(command, variantsOf(stamp));
  } else if (action == "model") {
    choose(stamp, indexIn(command, models), world);
  } else if (action == "stuff") {
    const edit::Fill chosen = edit::Fill::named(command["name"].text());
    fill = chosen.pattern == edit::Pattern::Plain ? chosen : edit::Fill{chosen.pattern, fill.colour};
  } else if (action == "done") {
    isOpen = false;
  } else if (action == "grid") {
    snaps = !snaps;
  } else {
    return false;
  }
  return true;
}

Json Toolbox::describe(const edit::SavedWorld& world) const {
  Json::Array tools, options, sliders;
  for (const Choice& choice : kTools)
    tools.push_back(button(choice.name, choice.label, choice.hint, &choice == &kTools[static_cast<int>(tool)]));
  tools.push_back(button("undo", "Undo", "Undo (Ctrl+Z)").set("disabled", world.stepsToUndo() == 0));
  tools.push_back(button("redo", "Redo", "Redo (Ctrl+Y)").set("disabled", world.stepsToRedo() == 0));
  tools.push_back(button("saves", "Worlds", "Your saved worlds"));
  tools.push_back(button("done", "Done", "Put the tools away (0)"));

  Json state;
  for (const Choice& choice : kBrushes) {
    if (isBrushing())
      options.push_back(button(choice.name, choice.label, choice.hint, &choice == &kBrushes[static_cast<int>(brush)]));
  }
  if (isBrushing() || tool == Tool::Stamp) options.push_back(button("grid", "Grid", "Snap to a grid (\\)", snaps));
  if (isBrushing()) {
    const std::string text = width() < 1000 ? fmt::format("{} cm", width() / 10) : fmt::format("{} m", width() / 1e3);
    sliders.push_back(slider("size", "Size", size, kWidths.size(), text));
  }
  if (tool == Tool::Add || tool == Tool::Paint) {
    state.set("stuffs", describeStuffs(fill));
    state.set("colour", Json()
                            .set("value", edit::Fill{edit::Pattern::Plain, fill.colour}.name())
                            .set("chosen", fill.pattern == edit::Pattern::Plain));
  }
  if (tool == Tool::Stamp) {
    Json::Array names;
    for (const auto& file : world.files()) names.emplace_back(file->name);
    for (int kind = 0; kind < scenery::kKinds; ++kind) names.emplace_back(nameOf(static_cast<scenery::Kind>(kind)));
    state.set("models", Json().set("names", std::move(names)).set("chosen", indexOf(stamp, world)));
    if (!stamp.isImported)
      sliders.push_back(
          slider("variant", "Variant", stamp.variant, variantsOf(stamp), fmt::format("no. {}", stamp.variant + 1)));
    sliders.push_back(
        slider("turn", "Turn", stamp.degrees / kDegreesAStep, 360 / kDegreesAStep, fmt::format("{}°", stamp.degrees)));
    sliders.push_back(slider("scale", "Scale", stepOf(stamp), kPercents.size(), fmt::format("{}%", stamp.percent)));
  }
  return state.set("tools", std::move(tools)).set("options", std::move(options)).set("sliders", std::move(sliders));
}

}  // namespace aleph::valley
