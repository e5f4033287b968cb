#pragma once

#include "aleph/step.h"

namespace aleph::life {

/// The first six are a stroke's actions.
enum class Tool { Dig, Add, Paint, Remove, Stamp, Lamp, Pick };
enum class Brush { Ball, Box, Line };

/// What a builder has chosen.
struct Toolbox {
  bool isOpen = false;
  Tool tool = Tool::Dig;
  Brush brush = Brush::Ball;
  int width = 500;  ///< Of the brush, in millimetres.
  bool snaps = false;
  std::string fill = "brick";
  /// With its model, variant, turn and scale,
  game::Stroke stamp;
  Vector stampSize;  ///< and as a `Thing` has it.

  bool isBrushing() const { return tool <= Tool::Paint; }

  /// What the tool would do at a point.
  game::Stroke strokeAt(const game::Position& point) const {
    game::Stroke stroke = stamp;
    stroke.action = static_cast<game::Stroke::Action>(tool);
    stroke.at = point;
    stroke.radius = static_cast<float>(width) / 2000;
    stroke.isBox = brush == Brush::Box || (brush == Brush::Line && snaps);
    stroke.fill = fill;
    return stroke;
  }
};

}  // namespace aleph::life
