#pragma once

#include <memory>
#include <span>

#include "aleph/scenery.h"
#include "life/luck.h"

namespace aleph::life {

/// In the order of a rat's frames.
enum class Gait { Idle, Sniff, Walk, Run };

struct Rat {
  Vector position;  ///< X and Z are metres from the village's centre, and Y is the height.
  Vector forward;   ///< With the slope of the ground.
  Gait gait = Gait::Idle;
  int frame = 0;
};

/// Rats that roam a village, clear of water, walls, trunks and rocks. The same steps give the same life. A copy is
/// cheap and lives on by itself, so one that is kept from the start serves to begin again.
class RatColony {
 public:
  /// Maps the village, which takes some tens of milliseconds: a job for the background.
  RatColony(const game::Scenery& scenery, const game::Position& centre, int count);

  /// A long step counts as a tenth of a second.
  void advance(float seconds);
  std::span<const Rat> rats() const { return rats_; }

 private:
  class Map;

  /// What a rat is about.
  struct Errand {
    Luck luck;
    Vector heading;
    Vector goal;
    float secondsLeft = 0;  // In this gait.
    float phase = 0;        // In its cycle.
    float hand = 1;         // The way it turns from what blocks it.
  };

  void chooseErrand(Rat& rat, Errand& errand) const;
  void move(Rat& rat, Errand& errand, float seconds) const;

  std::shared_ptr<const Map> map_;
  std::vector<Rat> rats_;
  std::vector<Errand> errands_;
};

}  // namespace aleph::life
