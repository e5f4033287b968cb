#pragma once

#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "app/controls.h"
#include "app/keyboard.h"

namespace aleph::app {

/// A mouse or a finger, in logical pixels from the picture's top left.
struct PointerEvent {
  enum class Phase { Down, Move, Up, Cancel };
  Phase phase = Phase::Move;
  vec2 position{0};
  vec2 movement{0};  ///< Since its last event. A locked mouse has no position.
  bool touch = false;
  int id = 0;
  bool secondary = false;  ///< Any button but the first.
};

/// Sticks run from -1 to 1, right and down.
struct Gamepad {
  vec2 leftStick{0};
  vec2 rightStick{0};
  float lift = 0;  ///< The right trigger less the left.
  bool jump = false;
  bool run = false;
  bool select = false;  ///< Clicks the centre of the picture.
  bool close = false;   ///< As Esc.
  uint32_t others = 0;  ///< A bit for each of `kOthers`.

  /// The bindings of the other buttons: the upper one, the right bumper and stick, the middle two, and the cross.
  static constexpr std::array<std::string_view, 9> kOthers{"PadY",  "PadBumper", "PadStick", "PadBack", "PadStart",
                                                           "PadUp", "PadDown",   "PadLeft",  "PadRight"};
};

/// The move stick that a thumb holds, in logical pixels.
struct TouchStick {
  static constexpr float kRadius = 48;
  vec2 centre{0};
  vec2 tilt{0};  ///< Of length 1 at most.
};

/// Turns what a shell reports into controls.
class Input {
 public:
  void setSize(vec2 logicalPixels) { size_ = glm::max(logicalPixels, 1.0f); }
  vec2 size() const { return size_; }
  Keyboard& keyboard() { return keyboard_; }
  const Keyboard& keyboard() const { return keyboard_; }
  /// By its `KeyboardEvent.code`. Not for a held key's repeats.
  void key(std::string_view code, bool down);
  void pointer(const PointerEvent& event);
  void wheel(float notchesAway) { gathered_.zoom += notchesAway * 0.25f; }
  void gamepad(Gamepad state);
  void setPointerLocked(bool locked) { locked_ = locked; }
  /// For when the window loses the focus, and with it the news of what was let go.
  void releaseAll();

  /// The one that was used last.
  InputDevice device() const { return device_; }
  void assumeDevice(InputDevice device) { device_ = device; }
  bool pointerLocked() const { return locked_; }
  std::optional<TouchStick> stick() const;
  bool stickOffered() const { return stickOffered_; }
  void offerStick(bool offered) { stickOffered_ = offered; }

  /// The actions whose keys have gone down, and the clicks, since the last call.
  std::vector<std::string_view> takeActions(const Situation& situation);
  std::vector<Click> takeClicks() { return std::exchange(clicks_, {}); }
  /// Once a frame.
  Controls takeControls(const Situation& situation, float seconds);

 private:
  struct Press {
    vec2 start;
    vec2 position;
    float travel = 0;
    bool secondary = false;
    bool isStick = false;
    bool pinches = false;

    bool draws() const;
  };

  /// Returns whether the button is down and the engine's own.
  bool offerToGame(std::string_view button, bool isDown);
  void press(const PointerEvent& event);
  void drag(Press& press, const PointerEvent& event);
  void click(vec2 position, bool touch);
  std::set<std::string_view> takeHeldActions(const Situation& situation);
  void pinch(vec2 from, vec2 to, vec2 other);

  vec2 size_{1};
  bool locked_ = false;
  bool isLockedAndHeld_ = false;
  std::optional<Drag> unfinished_;  ///< The end of a drag that was let go since the last frame.
  vec2 dragged_{0};                 ///< In pixels, with the first button or one finger.
  bool stickOffered_ = true;
  Keyboard keyboard_;
  InputDevice device_ = InputDevice::Mouse;
  std::set<std::string, std::less<>> held_;    ///< Codes.
  std::set<std::string, std::less<>> tapped_;  ///< Codes that went down since the last frame.
  std::vector<std::string> struck_;            ///< Bindings that no command has been made of yet.
  std::map<int, Press> presses_;
  std::optional<vec2> mouse_;
  std::vector<Click> clicks_;
  vec2 lastClick_{0};
  float secondsToClickAgain_ = 0;
  bool clickedThisFrame_ = false;
  Gamepad gamepad_;
  Controls gathered_;
};

}  // namespace aleph::app
