#pragma once

#include "play/roster.h"
#include "play/step.h"

namespace aleph::outdoors {

/// What the air moves: plants, washing, smoke, autumn's leaves and fireflies. All are functions of the clock.
class Breeze {
 public:
  explicit Breeze(scenery::Season season);

  void update(play::Step& step);
  bool isAnimated() const { return isStirring_; }

 private:
  void shedLeaves(play::Step& step, const scene::Fixture& tree, uint64_t key, float gust);

  scenery::Season season_;
  voxel::Instance leaf_;
  play::Roster leaves_;
  bool isStirring_ = false;
};

}  // namespace aleph::outdoors
