#pragma once

#include "aleph/step.h"
#include "life/rat_colony.h"

namespace aleph::life {

/// The rats of the village that the camera is at.
class Rats {
 public:
  explicit Rats(int count) : count_(count) {}

  void update(game::Step& step);
  size_t size() const { return shown_.size(); }

 private:
  struct Shown {
    game::Entity entity;
    int frame = -1;
    Vector detour;  ///< How far it has gone aside, round what was dug or built.
  };

  void settle(game::Step& step, const std::optional<game::Position>& village);

  int count_;
  std::optional<game::Position> village_;
  std::optional<RatColony> start_, colony_;
  std::vector<Shown> shown_;
  double clock_ = 0;
};

}  // namespace aleph::life
