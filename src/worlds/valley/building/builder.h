#pragma once

#include "app/destination.h"
#include "play/behaviour.h"
#include "worlds/valley/building/toolbox.h"

namespace aleph::valley {

/// Turns a visitor's clicks and drags into strokes.
class Builder {
 public:
  /// Gives the pivots of all that goes with an entity when it is removed.
  using PivotsOf = std::function<std::vector<WorldPosition>(voxel::EntityId)>;

  Builder(edit::SavedWorld& world, PivotsOf pivotsOf) : world_(world), pivotsOf_(std::move(pivotsOf)) {}

  bool isOpen() const { return tools_.isOpen; }
  Json describe() const { return tools_.describe(world_); }

  // These throw InputError for what a saved world cannot take.

  void command(std::string_view action, const Json& command);
  /// Makes a .vox file the stamp.
  void take(const app::OpenedFile& file);
  void click(play::Step& step, const play::Click& click);
  /// Each frame. `drawing` is the pointer, from where it was pressed, while it drags.
  void follow(play::Step& step, std::optional<play::Drag> drawing);

  void showGhost(play::Step& step, vec2 pointer);

 private:
  struct Aim {
    WorldPosition point;
    play::Touch touch;
  };
  /// A drag keeps to the ground as it was when it began, or else to the plane that it began on. Otherwise it would
  /// climb what it adds, or fall into what it digs.
  struct Trail {
    Aim start;
    edit::Millimetres last;
    edit::Strokes before;
  };

  std::optional<Aim> aimAt(const play::Step& step, vec2 point) const;
  std::optional<Aim> aimAlong(const play::Step& step, const Trail& trail, vec2 point) const;
  edit::Stroke strokeAt(const Aim& aim) const;
  /// From the start of the line, if there is one.
  edit::Stroke lineTo(const Aim& aim) const;
  void beginTrail(const Aim& aim);
  void extendTrail(Trail& trail, const Aim& aim);
  void remove(play::Step& step, const Aim& aim);
  geometry::Box stampBounds();

  edit::SavedWorld& world_;
  PivotsOf pivotsOf_;
  Toolbox tools_;
  std::optional<Trail> trail_;
  std::optional<Aim> lineStart_;
  std::optional<Aim> lineEnd_;  ///< While a line is dragged out.
  bool wasDrawing_ = false;
  std::map<uint16_t, geometry::Box> fileBounds_;
};

}  // namespace aleph::valley
