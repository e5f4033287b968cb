#pragma once

#include "life/toolbox.h"

namespace aleph::life {

/// Turns a visitor's clicks and drags into strokes.
class Builder {
 public:
  /// The pipette changes the toolbox.
  explicit Builder(Toolbox& tools) : tools_(tools) {}

  /// Throws InputError for what a saved world cannot take.
  void update(game::Step& step);
  /// For when another tool has been chosen, or a step undone.
  void endDrag() { trail_.reset(); }
  void forgetLine() { lineStart_.reset(); }

 private:
  /// A drag keeps to the ground as it was when it began, or else to the plane that it began on. Otherwise it would
  /// climb what it adds, or fall into what it digs.
  struct Trail {
    game::Sight start;
    game::Position last;
    size_t strokesBefore;
  };

  std::optional<game::Sight> aimAt(const game::Step& step, const game::Ray& ray) const;
  std::optional<game::Sight> aimAlong(const game::Step& step, const Trail& trail, const game::Ray& ray) const;
  game::Stroke strokeAt(const game::Sight& aim) const;
  /// From the start of the line, if there is one.
  game::Stroke lineTo(const game::Sight& aim) const;
  void endLine(game::Step& step, const game::Sight& aim);
  void beginTrail(game::Step& step, const game::Sight& aim);
  void extendTrail(game::Step& step, Trail& trail, const game::Sight& aim);
  void click(game::Step& step, const game::Sight& aim);
  void drag(game::Step& step, const game::Ray& start, const game::Ray& ray);
  void showGhost(game::Step& step, const game::Ray& ray) const;

  Toolbox& tools_;
  std::optional<Trail> trail_;
  std::optional<game::Sight> lineStart_;
  std::optional<game::Sight> lineEnd_;  ///< While a line is dragged out.
  bool wasDragging_ = false;
};

}  // namespace aleph::life
