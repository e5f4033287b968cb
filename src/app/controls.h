#pragma once

#include <optional>
#include <set>
#include <span>
#include <string_view>
#include <vector>

#include "play/pointer.h"

namespace aleph::app {

using play::Click;
using play::Drag;

enum class Steering {
  FirstPerson,  ///< Mouse look, and a stick for the thumb.
  Orbit,        ///< Dragging only.
  None,         ///< A panel is open, and has the pointer and the keys that move.
  Map,          ///< Dragging and the keys that move pan it.
};

enum class InputDevice { Mouse, Touch, Gamepad };

/// What the user asks of one frame, whatever the device.
struct Controls {
  vec3 move{0};    ///< Right, up and forward, at most 1 each.
  vec2 turn{0};    ///< Degrees to the right and upward.
  vec2 pan{0};     ///< Right and down, in heights of the picture.
  float zoom = 0;  ///< Closer, in halvings of the distance.
  bool run = false;
  bool jump = false;
  std::optional<vec2> pointer;  ///< Where the mouse is; the centre in mouse look.
  std::optional<Drag> drag;     ///< It also turns.
  /// With the tools out, a drag that is no click draws and does not turn. In mouse look and on a gamepad, it is at the
  /// centre.
  std::optional<Drag> drawing;
  InputDevice device = InputDevice::Mouse;
  std::set<std::string_view> held;  ///< Actions.
};

struct Control;

/// What the controls depend on.
struct Situation {
  std::span<const Control> controls;  ///< All those of the world.
  Steering steering = Steering::FirstPerson;
  bool hasPicture = true;
  bool isBuilding = false;
};

/// A row of the table behind input, the help and the HUD's buttons.
struct Control {
  /// Bits that say when it applies. The first four follow `Steering`.
  enum When : unsigned {
    FirstPerson = 1,
    Orbiting = 2,
    InPanel = 4,
    OnMap = 8,
    WithoutPicture = 16,
    Roaming = FirstPerson | Orbiting,
    WithPicture = Roaming | InPanel,
    Always = WithPicture | OnMap | WithoutPicture,
  };

  /// Held actions are read by `Input`. Any other is sent as the command {"action": ...} when its key goes down.
  std::string_view action;
  std::string_view bindings;  ///< Between spaces; see `Keyboard`.
  /// As the help shows them, with bindings in braces; empty where another row speaks for this one.
  std::string_view keys;
  std::string_view help;
  unsigned when = WithPicture;
  std::string_view button;  ///< Its label in the HUD, if it has one.

  bool appliesIn(const Situation& situation) const;
};

/// A line for one who has just come in, with bindings in braces.
struct Hint {
  InputDevice device;
  unsigned when;
  std::string_view text;
};

/// What a world adds to the controls that every world has.
struct WorldControls {
  std::vector<Control> controls;
  std::vector<Hint> hints;
  bool isLed = false;  ///< A game moves the camera, so nothing makes it hurry, rise or sink.

  /// The rows that move, then these, then the app's own.
  std::vector<Control> table() const;
  std::vector<std::string_view> hintsFor(const Situation& situation, InputDevice device) const;
};

}  // namespace aleph::app
