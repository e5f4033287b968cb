#pragma once

#include "aleph/motion.h"
#include "play/step.h"

namespace aleph::outdoors {

/// What goes on in the buildings near the eye: fires and candles burn, the mill's wheel turns, and a book lies open.
class Households {
 public:
  Households(scenery::Layout layout, bool offersBooks) : layout_(std::move(layout)), offersBooks_(offersBooks) {}

  void update(play::Step& step);
  /// The link to the book, if a click is on it.
  std::optional<std::string> bookAt(const play::Step& step, vec2 point) const;

 private:
  struct Book {
    voxel::EntityId shelf;
    std::string village;
    bool isPointedOut = false;
  };

  using Key = std::pair<int64_t, int64_t>;

  void turn(play::Step& step, const scene::Fixture& wheel);
  void offer(play::Step& step, const scene::Fixture& shelf);

  scenery::Layout layout_;
  bool offersBooks_;
  std::map<Key, voxel::LightId> flames_;
  std::map<Key, float> wheels_;  ///< Which way each turns.
  Book book_;
};

/// Poses the doors that steps have turned, by their hinges, and forgets those that are shut again.
void poseDoors(play::Step& step, std::map<land::Point, game::Rotation>& doors);

}  // namespace aleph::outdoors
