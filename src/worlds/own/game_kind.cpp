// A game's rules, as rows of the tables of options and controls.
#include "worlds/own/game_kind.h"

#include <fmt/ranges.h>

#include <deque>

#include "app/shared_options.h"
#include "core/error.h"
#include "core/text.h"
#include "outdoors/countryside.h"
#include "worlds/own/game_world.h"

namespace aleph::own {
namespace {

/// Owns what the rows only view.
struct Rulebook {
  std::string_view keep(std::string text) { return texts.emplace_back(std::move(text)); }

  game::Rules rules;
  std::deque<std::string> texts;
};

struct Key {
  std::string name, codes, label;
};

Key keyNamed(std::string_view name) {
  static const Key kNamed[] = {{"Space", "Space", "Space"},
                               {"Enter", "Enter", "Enter"},
                               {"Shift", "ShiftLeft ShiftRight", "Shift"},
                               {"Click", "Click", "Click"},
                               {"PadA", "PadA", "gamepad A"},
                               {"PadX", "PadX", "gamepad X"},
                               {"PadY", "PadY", "gamepad Y"},
                               {"PadL", "PadL", "gamepad LB"},
                               {"PadR", "PadBumper", "gamepad RB"},
                               {"PadUp", "PadUp", "gamepad up"},
                               {"PadDown", "PadDown", "gamepad down"},
                               {"PadLeft", "PadLeft", "gamepad left"},
                               {"PadRight", "PadRight", "gamepad right"}};
  const std::string text(name);
  if (name.size() == 1 && name >= "A" && name <= "Z")
    return {text, "Key" + text, fmt::format("{{{}Key{}}}", app::Keyboard::kOwn, name)};
  if (name.size() == 1 && name >= "0" && name <= "9") return {text, "Digit" + text, text};
  if (const auto* key = std::ranges::find(kNamed, name, &Key::name); key != std::end(kNamed)) return *key;
  std::vector<std::string> names;
  for (const Key& key : kNamed) names.push_back(key.name);
  refuse("an action cannot have the key {}; use A to Z, 0 to 9, {}", excerpt(name), fmt::join(names, ", "));
}

app::Control controlOf(size_t index, Rulebook& book) {
  const game::Action& action = book.rules.actions[index];
  if (action.name.empty() || std::ranges::count(book.rules.actions, action.name, &game::Action::name) > 1)
    refuse("each action needs a name of its own, which {} is not", excerpt(action.name));
  std::string bindings = codeOfAction(index);
  std::vector<std::string> labels;
  for (const std::string_view name : split(action.keys, ' ')) {
    if (name.empty()) continue;
    const Key key = keyNamed(name);
    for (const std::string_view code : split(key.codes, ' '))
      bindings += fmt::format(" {}{}", app::Keyboard::kOwn, code);
    labels.push_back(key.label);
  }
  return {book.keep(codeOfAction(index)), book.keep(bindings), book.keep(fmt::to_string(fmt::join(labels, ", "))),
          action.help.empty() ? action.name : action.help, app::Control::Roaming};
}

Option rowOf(const game::Option& option, Rulebook& book) {
  const bool isPlain = !option.name.empty() && !option.name.starts_with('-') && !option.name.starts_with("aleph-") &&
                       option.name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") == std::string::npos;
  if (!isPlain || std::ranges::count(book.rules.options, option.name, &game::Option::name) > 1)
    refuse("an option cannot be named {}; use each name once, with a-z, 0-9 and hyphens", excerpt(option.name));
  const bool isNumber = option.least != option.most;
  const Option row{book.keep(std::string(Option::kOwn) + option.name),
                   isNumber ? Option::Kind::Number : Option::Kind::Text,
                   isNumber ? "N" : "TEXT",
                   option.help,
                   option.fallback,
                   option.least,
                   option.most};
  checkedValue(row, option.fallback);
  return row;
}

}  // namespace

app::WorldKind gameKind(game::Rules rules, game::GameMaker make) {
  constexpr size_t kMostActions = 32;
  constexpr int kMostStepsASecond = 240;
  if (rules.title.empty()) refuse("a game needs a title, under which it is saved");
  if (rules.actions.size() > kMostActions) refuse("a game has at most {} actions", kMostActions);
  if (rules.stepsASecond < 0 || rules.stepsASecond > kMostStepsASecond)
    refuse("stepsASecond cannot be {}; use 0 to {}", rules.stepsASecond, kMostStepsASecond);
  const auto book = std::make_shared<Rulebook>(std::move(rules));
  app::WorldKind kind = app::TracedWorld::kind(
      "own", book->rules.title, [book, make = std::move(make)](const auto& context, const app::Destination& place) {
        return openGame(context, place, book->rules, make);
      });
  kind.isGame = true;
  kind.options.insert(kind.options.begin(), app::kSeedOption);
  kind.options.insert(kind.options.end(), {outdoors::kSeasonOption, outdoors::kWeatherOption, outdoors::kWindOption});
  for (const game::Option& option : book->rules.options) kind.options.push_back(rowOf(option, *book));

  if (book->rules.leadsCamera) kind.controls = {.isLed = true};
  std::vector<app::Control>& controls = kind.controls.controls;
  for (size_t index = book->rules.actions.size(); index > 0; --index)
    controls.insert(controls.begin(), controlOf(index - 1, *book));
  controls.push_back({"firstButton", "Enter PadStart"});
  if (book->rules.stepsASecond > 0) controls.push_back({"record", "F8", "F8", "Save a recording of the game so far"});
  return kind;
}

}  // namespace aleph::own
