#pragma once

#include "aleph/step.h"

namespace aleph::life {

/// Outlines what a tool will do, with sparks. So it changes nothing of the scene or its light.
class Ghost {
 public:
  Ghost(game::Step& step, Colour colour) : step_(step), colour_(colour) {}

  /// `normal` is that of the surface that it is aimed at.
  void outline(const game::Stroke& stroke, Vector normal);
  void outline(const game::Thing& thing);
  void box(const game::Position& centre, const std::array<Vector, 3>& halfEdges);
  void ring(const game::Position& centre, Vector normal, float radius);
  void line(const game::Position& from, Vector way);

 private:
  void mark(const game::Position& point);
  int marksAlong(const game::Position& near, float metres, int most) const;

  game::Step& step_;
  Colour colour_;
};

}  // namespace aleph::life
