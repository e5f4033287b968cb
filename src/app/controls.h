#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "core/math.h"

namespace aleph::app {

/// A press and release that did not drag. Points of the picture run from (0, 0) at its top left to (1, 1).
struct Click {
  vec2 point{0.5f};
  bool touch = false;
  bool isSecond = false;  ///< Of a double click or tap.
};

enum class Steering {
  FirstPerson,  ///< Mouse look, and a stick for the thumb.
  Orbit,        ///< Dragging only.
  None,         ///< A panel is open, and has the pointer and the keys that move.
};

/// The first button, or one finger, held down.
struct Drag {
  vec2 start{0};
  vec2 point{0};
};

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
};

/// A row of the one table behind input, the help and the HUD's buttons.
struct Control {
  /// Held actions are read by `Input`. Any other is sent as the command {"action": ...} when its key goes down.
  std::string_view action;
  std::string_view codes;  ///< Keys by their `KeyboardEvent.code`, between spaces.
  std::string_view keys;   ///< As the help shows them; empty where another row speaks for this one.
  std::string_view help;
  std::string_view button;  ///< Its label in the HUD, if it has one.
  std::string_view worlds;  ///< Between spaces; empty for all.
  bool orbitOnly = false;   ///< While it applies, later rows do not get its keys.
};

std::span<const Control> controlTable();

}  // namespace aleph::app
