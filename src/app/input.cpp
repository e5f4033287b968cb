#include "app/input.h"

#include <utility>

#include "core/text.h"

namespace aleph::app {
namespace {

constexpr float kLockedDegreesPerPixel = 0.12f;
constexpr float kDraggedDegreesPerPixel = 0.22f;
constexpr float kDegreesPerSecond = 110;
constexpr float kLongestClick = 8;  // Pixels of travel.
constexpr float kDoubleClickPixels = 24;
constexpr float kDoubleClickSeconds = 0.4f;

/// Sticks rest a little off centre. Squaring what is left gives a fine touch for small moves.
vec2 pastDeadZone(vec2 stick) {
  constexpr float kDeadZone = 0.15f;
  const float tilt = glm::length(stick);
  return tilt > kDeadZone ? stick / tilt * square(saturate((tilt - kDeadZone) / (1 - kDeadZone))) : vec2(0);
}

}  // namespace

bool Input::Press::draws() const { return travel >= kLongestClick && !secondary && !isStick && !pinches; }

void Input::key(std::string_view code, bool down) {
  const std::string held = keyboard_.isClaimed(code) ? keyboard_.bindingOf(code) : std::string(code);
  if (down) {
    held_.insert(held);
    tapped_.insert(held);
    struck_.push_back(keyboard_.bindingOf(code));
  } else {
    held_.erase(held);
  }
}

bool Input::offerToGame(std::string_view button, bool isDown) {
  if (!keyboard_.isClaimed(button)) return isDown;
  if (held_.contains(keyboard_.bindingOf(button)) != isDown) key(button, isDown);
  return false;
}

void Input::gamepad(Gamepad state) {
  const bool isTilted = pastDeadZone(state.leftStick) != vec2(0) || pastDeadZone(state.rightStick) != vec2(0);
  if (isTilted || state.select || state.jump || state.others != 0) device_ = InputDevice::Gamepad;
  state.jump = offerToGame("PadA", state.jump);
  state.select = offerToGame("PadX", state.select);
  state.run = offerToGame("PadL", state.run);
  for (size_t index = 0; index < Gamepad::kOthers.size(); ++index) {
    if (!offerToGame(Gamepad::kOthers[index], (state.others >> index & 1) != 0)) state.others &= ~(1U << index);
  }
  if (state.select && !gamepad_.select) clicks_.emplace_back();
  if (state.close && !gamepad_.close) struck_.emplace_back("Escape");
  for (size_t index = 0; index < Gamepad::kOthers.size(); ++index) {
    if (((state.others & ~gamepad_.others) >> index & 1) != 0) struck_.emplace_back(Gamepad::kOthers[index]);
  }
  gamepad_ = state;
}

void Input::releaseAll() {
  held_.clear();
  presses_.clear();
  isLockedAndHeld_ = false;
  gamepad_ = {};
}

void Input::pointer(const PointerEvent& event) {
  using enum PointerEvent::Phase;
  mouse_ = event.touch ? std::nullopt : std::optional(event.position / size_);
  if (event.phase == Down) device_ = event.touch ? InputDevice::Touch : InputDevice::Mouse;
  if (locked_ && !event.touch) {
    gathered_.turn += event.movement * vec2(1, -1) * kLockedDegreesPerPixel;
    if (event.phase == Down && !event.secondary) click(size_ / 2.0f, false);
    if (event.phase != Move && !event.secondary) isLockedAndHeld_ = event.phase == Down;
    offerToGame("Click", isLockedAndHeld_);
    return;
  }
  if (event.phase == Down) {
    press(event);
    return;
  }
  const auto entry = presses_.find(event.id);
  if (entry == presses_.end()) return;
  Press& held = entry->second;
  if (event.phase == Move) {
    drag(held, event);
    return;
  }
  if (event.phase == Up && held.travel < kLongestClick && !held.secondary) {
    click(event.position, event.touch);
    for (const bool isDown : {true, false}) offerToGame("Click", isDown);
  } else if (event.phase == Up && held.draws()) {
    unfinished_ = {held.start / size_, event.position / size_};
  }
  presses_.erase(entry);
}

void Input::click(vec2 position, bool touch) {
  const bool isSecond = secondsToClickAgain_ > 0 && glm::distance(position, lastClick_) < kDoubleClickPixels;
  clicks_.push_back({position / size_, touch, isSecond});
  lastClick_ = position;
  clickedThisFrame_ = true;
  secondsToClickAgain_ = isSecond ? 0 : kDoubleClickSeconds;
}

void Input::press(const PointerEvent& event) {
  const bool underLeftThumb = event.position.x < size_.x * 0.4f && event.position.y > size_.y * 0.55f;
  const bool isStick = event.touch && stickOffered_ && underLeftThumb && !stick();
  presses_[event.id] = {event.position, event.position, 0, event.secondary, isStick};
}

void Input::drag(Press& press, const PointerEvent& event) {
  const vec2 from = std::exchange(press.position, event.position);
  const vec2 step = press.position - from;
  press.travel += glm::length(step);
  if (press.isStick) return;
  for (auto& [id, other] : presses_) {
    if (id == event.id || other.isStick) continue;
    press.travel = other.travel = kLongestClick;
    press.pinches = other.pinches = true;
    pinch(from, press.position, other.position);
    return;
  }
  if (press.secondary) {
    gathered_.pan += step / size_.y;
  } else {
    dragged_ += step;
  }
}

void Input::pinch(vec2 from, vec2 to, vec2 other) {
  gathered_.zoom += std::log2((glm::distance(to, other) + 1) / (glm::distance(from, other) + 1));
  gathered_.pan += (to - from) / (2 * size_.y);
}

std::optional<TouchStick> Input::stick() const {
  for (const auto& [id, press] : presses_) {
    if (!press.isStick) continue;
    const vec2 tilt = (press.position - press.start) / TouchStick::kRadius;
    return TouchStick{press.start, tilt / std::max(glm::length(tilt), 1.0f)};
  }
  return std::nullopt;
}

std::vector<std::string_view> Input::takeActions(const Situation& situation) {
  std::vector<std::string_view> actions;
  for (const std::string& binding : std::exchange(struck_, {})) {
    for (const Control& control : situation.controls) {
      const bool isBound = !binding.empty() && std::ranges::count(split(control.bindings, ' '), binding) > 0;
      if (isBound && control.appliesIn(situation)) actions.push_back(control.action);
    }
  }
  return actions;
}

// A key that went down and up between two frames counts as held for one.
std::set<std::string_view> Input::takeHeldActions(const Situation& situation) {
  const auto tapped = std::exchange(tapped_, {});
  std::set<std::string_view> actions;
  for (const Control& control : situation.controls) {
    const auto isDown = [&](std::string_view code) { return tapped.contains(code) || held_.contains(code); };
    if (std::ranges::any_of(split(control.bindings, ' '), isDown) && control.appliesIn(situation)) {
      actions.insert(control.action);
    }
  }
  return actions;
}

Controls Input::takeControls(const Situation& situation, float seconds) {
  Controls controls = std::exchange(gathered_, {});
  if (!std::exchange(clickedThisFrame_, false)) secondsToClickAgain_ -= seconds;
  const vec2 dragged = std::exchange(dragged_, {});
  // The tools have the first button, so what would pan turns.
  const vec2 turned = situation.isBuilding ? std::exchange(controls.pan, {}) * size_.y : dragged;
  situation.steering == Steering::Map ? controls.pan += dragged / size_.y
                                      : controls.turn += turned * vec2(1, -1) * kDraggedDegreesPerPixel;
  const std::set<std::string_view> active = takeHeldActions(situation);
  const auto axis = [&](std::string_view less, std::string_view more) {
    return static_cast<float>(active.count(more)) - static_cast<float>(active.count(less));
  };

  const vec2 tilt = pastDeadZone(gamepad_.leftStick) + pastDeadZone(stick().value_or(TouchStick{}).tilt);
  vec2 along = vec2(axis("left", "right"), axis("back", "forward")) + tilt * vec2(1, -1);
  along /= std::max(glm::length(along), 1.0f);
  controls.move = {along.x, std::clamp(axis("down", "up") + gamepad_.lift, -1.0f, 1.0f), along.y};
  const vec2 turning = vec2(axis("turnLeft", "turnRight"), 0) + pastDeadZone(gamepad_.rightStick) * vec2(1, -1);
  controls.turn += turning * (kDegreesPerSecond * seconds);
  controls.run = active.contains("run") || gamepad_.run;
  controls.jump = active.contains("up") || gamepad_.jump;
  controls.pointer = locked_ ? vec2(0.5f) : mouse_;
  controls.device = device_;
  controls.held = active;
  const std::optional<Drag> unfinished = std::exchange(unfinished_, {});
  if (situation.isBuilding) {
    controls.drawing = (locked_ && isLockedAndHeld_) || gamepad_.select ? Drag{vec2(0.5f), vec2(0.5f)} : unfinished;
    for (const auto& [id, press] : presses_) {
      if (press.draws()) controls.drawing = {press.start / size_, press.position / size_};
    }
  } else if (presses_.size() == 1) {
    const Press& only = presses_.begin()->second;
    if (!only.secondary && !only.isStick) controls.drag = {only.start / size_, only.position / size_};
  }
  return controls;
}

}  // namespace aleph::app
