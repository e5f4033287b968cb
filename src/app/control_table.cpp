#include "app/controls.h"

namespace aleph::app {
namespace {

using enum Control::When;
using enum InputDevice;

// clang-format off
// action, bindings, keys, help, when, button
constexpr Control kMovingControls[] = {
  {"forward", "KeyW ArrowUp", "{KeyW} {KeyA} {KeyS} {KeyD}, arrows", "Move and turn", FirstPerson},
  {"back", "KeyS ArrowDown", "", "", Roaming},
  {"left", "KeyA", "", "", Roaming},
  {"right", "KeyD", "", "", Roaming},
  {"turnLeft", "ArrowLeft", "", "", Roaming},
  {"turnRight", "ArrowRight", "", "", Roaming},
  {"", "", "Drag, or click", "Look around; Esc frees the mouse", FirstPerson},
  {"", "", "Drag", "Circle the view's centre", Orbiting},
  {"", "", "Right-drag, two fingers", "Pan", Orbiting},
  {"run", "ShiftLeft ShiftRight", "Shift", "Faster", Roaming},
  {"up", "Space KeyE", "Space, {KeyE}", "Go up; on foot, a hop", Roaming},
  {"down", "KeyQ", "{KeyQ}", "Go down", Roaming},
};

constexpr Control kAppControls[] = {
  {"bookmarks", "b", "{b}", "Bookmarks", Always, "Bookmarks"},
  {"goBack", "u", "{u}", "Back from a book, a search, a jump or a world", Always},
  {"copyLink", "l", "{l}", "Copy a link to this view", Always, "Link"},
  {"screenshot", "p", "{p}", "Save a picture", WithPicture | OnMap, "Picture"},
  {"photo", "F2", "F2", "Photo mode: lens, light, and a picture of any size", Roaming, "Photo"},
  {"hideHud", "x", "{x}", "Hide these panels and buttons, or show them", Roaming},
  {"mute", "y", "{y}", "Sound off, or on", WithPicture | OnMap, "Mute"},
  {"fullScreen", "f F11", "{f}, F11", "Full screen", Always},
  {"nextWorld", "m", "{m}", "The next world", Roaming},
  {"perf", "F3", "F3", "What each frame costs"},
  {"help", "h F1", "{h}, F1", "This help", Always, "Help"},
  {"close", "Escape", "", "", Always},
};

constexpr Hint kHints[] = {
  {Mouse, FirstPerson, "{KeyW} {KeyA} {KeyS} {KeyD} to move. Drag to look around."},
  {Mouse, Orbiting, "Drag to turn. Scroll to come closer."},
  {Touch, FirstPerson, "Your left thumb moves. Drag to look around."},
  {Touch, Orbiting, "Drag to turn. Pinch to come closer."},
  {Gamepad, Roaming, "The left stick moves, and the right one looks around."},
};
// clang-format on

bool applies(unsigned when, const Situation& situation) {
  const unsigned needed = 1U << static_cast<int>(situation.steering) | (situation.hasPicture ? 0U : WithoutPicture);
  return (when & needed) == needed;
}

}  // namespace

bool Control::appliesIn(const Situation& situation) const { return applies(when, situation); }

std::vector<Control> WorldControls::table() const {
  std::vector<Control> rows(std::begin(kMovingControls), std::end(kMovingControls));
  if (isLed) rows.erase(std::ranges::find(rows, "run", &Control::action), rows.end());
  rows.insert(rows.end(), controls.begin(), controls.end());
  rows.insert(rows.end(), std::begin(kAppControls), std::end(kAppControls));
  return rows;
}

std::vector<std::string_view> WorldControls::hintsFor(const Situation& situation, InputDevice device) const {
  std::vector<std::string_view> lines;
  for (const std::span<const Hint> list : {std::span<const Hint>(kHints), std::span(hints)}) {
    for (const Hint& hint : list) {
      if (hint.device == device && applies(hint.when, situation)) lines.push_back(hint.text);
    }
  }
  return lines;
}

}  // namespace aleph::app
