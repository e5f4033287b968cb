#pragma once

#include "play/behaviour.h"
#include "play/roster.h"

namespace aleph::valley {

/// What the air moves: plants, washing, smoke, autumn's leaves and fireflies. All are functions of the clock.
class Breeze final : public play::Behaviour {
 public:
  explicit Breeze(scenery::Season season);

  void update(play::Step& step) override;
  bool isAnimated() const override { return isStirring_; }

 private:
  void shedLeaves(play::Step& step, const scene::Fixture& tree, uint64_t key, float gust);

  scenery::Season season_;
  voxel::Instance leaf_;
  play::Roster leaves_;
  bool isStirring_ = false;
};

}  // namespace aleph::valley
