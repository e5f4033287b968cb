#pragma once

#include "aleph/step.h"

namespace aleph::life {

/// A door near the visitor opens as one walks up to it, and opens or shuts at a click.
class Doors {
 public:
  /// `visitor` is at about the height of an eye.
  void update(game::Step& step, const game::Position& visitor);

 private:
  struct Door {
    game::Thing leaf;
    float openness = 0;
    bool opens = false;
    bool wasAtIt = false;  ///< The visitor.
  };

  void list(const game::Step& step, const game::Position& visitor);
  void answerClick(game::Step& step);
  static void swing(game::Step& step, Door& door, const game::Position& visitor);

  std::vector<Door> doors_;
  std::optional<game::Position> listedAt_;
  size_t strokesThen_ = 0;
};

}  // namespace aleph::life
