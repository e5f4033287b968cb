#pragma once

#include "aleph/babel.h"
#include "app/controls.h"
#include "core/options.h"
#include "geometry/collision.h"
#include "worlds/library/cell.h"
#include "worlds/library/walk/lift.h"

namespace aleph::library {

/// A visitor's body. It knows its cell only within the plan's period, and its position from that cell's origin.
class Walker {
 public:
  static constexpr float kRadius = 0.26f;
  static constexpr float kEyeHeight = 1.62f;

  /// In front of the book if there is one, and else where the cell looks its best.
  Walker(const babel::Place& place, const std::optional<babel::Book>& facing);

  /// Takes the options offset, look and camera. An offset that is in a wall or over the shaft is moved clear.
  void apply(const Options& options);
  /// Arrives as a new walker would, but one who flies flies on.
  void jumpTo(const babel::Place& place, const std::optional<babel::Book>& facing);
  void writePlace(Options& options) const;

  /// Each returns the cells and levels by which the walker has moved on. `hasLectern` is asked about such a step.
  using HasLectern = std::function<bool(Cell step)>;
  Cell update(const app::Controls& controls, float seconds, const HasLectern& hasLectern);
  Cell push(vec3 metres, const HasLectern& hasLectern);
  /// Puts the upright eye at a point from its cell's origin, whatever stands there.
  Cell hold(vec3 eye, Look look, const HasLectern& hasLectern);

  Cell cell() const { return cell_; }
  vec3 uprightEye() const { return feet_ + vec3(0, eyeHeight_ + hop_, 0); }
  vec3 eye() const { return uprightEye() + lean(); }
  Look look() const { return look_; }
  const Lift& lift() const { return lift_; }
  bool onLift() const;
  bool flies() const { return flies_; }

 private:
  vec3 lean() const;
  void standAt(vec3 eye);
  void slide(vec3 motion);
  /// Into the next cell, that its feet are in. Returns the side that it has left by.
  int crossOver();
  void face(const babel::Book& book);
  void rise(const app::Controls& controls, float seconds);

  Cell cell_;
  bool lectern_;
  bool flies_ = false;  ///< Up and down then move the eye between floor and cornice.
  vec3 feet_{0};
  float eyeHeight_ = kEyeHeight;
  float hop_ = 0;
  Look look_;
  vec3 velocity_{0};
  Lift lift_;
};

}  // namespace aleph::library
