#pragma once

#include "aleph/step.h"

namespace aleph::life {

/// The lamp that a visitor can drag, or set down with a double click.
class Lamp {
 public:
  /// It stands on the ground there.
  explicit Lamp(const game::Position& foot) : foot_(foot) {}

  void update(game::Step& step);
  const game::Position& foot() const { return foot_; }

 private:
  /// Returns whether the ray met the ground.
  bool dropAlong(game::Step& step, const game::Ray& ray);
  std::optional<Vector> gripAt(const game::Ray& ray) const;
  void followPointer(game::Step& step);

  game::Position foot_;
  game::Thing measures_;
  game::Entity post_, light_;
  float glow_ = -1;
  bool wasDragged_ = false;
  std::optional<Vector> grip_;  ///< While it is held: from the pointer's ray to the ray toward the lamp's foot.
};

}  // namespace aleph::life
