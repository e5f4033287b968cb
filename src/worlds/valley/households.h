#pragma once

#include "play/behaviour.h"

namespace aleph::valley {

/// What goes on in the buildings near the eye: doors swing, fires and candles burn, the mill's wheel turns, and a book
/// lies open.
class Households final : public play::Behaviour {
 public:
  explicit Households(scenery::Layout layout) : layout_(std::move(layout)) {}

  void update(play::Step& step) override;
  bool click(play::Step& step, const play::Click& click) override;
  bool isAnimated() const override { return isSwinging_; }

 private:
  struct Door {
    voxel::EntityId entity;
    float openness = 0;
    bool opens = false;
    bool wasAtIt = false;  ///< The visitor.
  };

  struct Book {
    voxel::EntityId shelf;
    std::string village;
    bool isPointedOut = false;
  };

  using Key = std::pair<int64_t, int64_t>;

  void swing(play::Step& step, const scene::Fixture& leaf, Door& door);
  void turn(play::Step& step, const scene::Fixture& wheel);
  void offer(play::Step& step, const scene::Fixture& shelf);

  scenery::Layout layout_;
  std::map<Key, Door> doors_;
  std::map<Key, voxel::LightId> flames_;
  std::map<Key, float> wheels_;  ///< Which way each turns.
  Book book_;
  bool isSwinging_ = false;
};

}  // namespace aleph::valley
