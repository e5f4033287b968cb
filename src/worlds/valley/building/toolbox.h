#pragma once

#include "app/controls.h"
#include "core/json.h"
#include "edit/saved_world.h"

namespace aleph::valley {

/// The first six are those of `edit::Action`.
enum class Tool { Dig, Add, Paint, Remove, Stamp, Lamp, Pick };
enum class Brush { Ball, Box, Line };

/// What a builder has chosen. docs/architecture.md lists its commands.
struct Toolbox {
  static void addControls(app::WorldControls& controls);
  static std::string_view hintFor(app::InputDevice device);

  /// Returns whether the command was its own. Throws InputError for a bad value.
  bool command(std::string_view action, const Json& command, const edit::SavedWorld& world);
  /// apps/web/src/state.ts has its shape.
  Json describe(const edit::SavedWorld& world) const;

  bool isBrushing() const { return tool <= Tool::Paint; }
  /// Of the brush, in millimetres.
  int width() const;
  /// What the tool would do at a point.
  edit::Stroke strokeAt(edit::Millimetres point) const;

  bool isOpen = false;
  Tool tool = Tool::Dig;
  Brush brush = Brush::Ball;
  int size = 11;  ///< Among the widths.
  bool snaps = false;
  edit::Fill fill{edit::Pattern::Brick, {0xc8, 0x50, 0x40}};
  edit::Stamp stamp;
};

}  // namespace aleph::valley
