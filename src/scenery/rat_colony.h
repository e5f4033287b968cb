#pragma once

#include <memory>
#include <span>

#include "scenery/layout/layout.h"
#include "scenery/rat.h"

namespace aleph::scenery {

inline constexpr int kMostRats = 1000;

/// What is drawn of one rat: the model `generateRat(gait, pose)` with `ratPalette(coat)`.
struct Rat {
  vec3 position{};   ///< X and Z are metres from the village's centre, and Y is the height.
  mat3 rotation{1};  ///< Its yaw, and the slope of the ground.
  Gait gait = Gait::Idle;
  int pose = 0;
  int coat = 0;
};

/// Rats that roam a village, clear of water, walls, trunks and rocks. The same steps give the same life. A copy is
/// cheap and lives on by itself, so one that is kept from the start serves to begin again.
class RatColony {
 public:
  /// Maps the village, which takes some tens of milliseconds: a job for a worker. At most `kMostRats`.
  RatColony(const Layout& layout, const Village& village, int count);

  /// A long step counts as a tenth of a second.
  void advance(float seconds);
  std::span<const Rat> rats() const { return rats_; }

 private:
  class Map;

  /// What a rat is about.
  struct Errand {
    uint64_t luck = 0;  // The state of its own random numbers.
    vec2 heading{0, 1};
    vec2 goal{};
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

}  // namespace aleph::scenery
