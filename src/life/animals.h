#pragma once

#include <map>

#include "aleph/step.h"
#include "life/habits.h"
#include "life/relief.h"

namespace aleph::life {

/// Sheep, hens, ducks and rooks. Each follows its habit, and is off that path only by how far it has shied.
class Animals {
 public:
  void update(game::Step& step);
  size_t size() const;

 private:
  struct Animal {
    game::Entity entity;
    int frame = -1;
    Vector offset;          ///< Off its habit's path.
    Vector ahead{0, 0, 1};  ///< The way that it last ran.
    float alarm = 0;        ///< From 0 to 1, how far it looks that way.
  };

  struct Flock {
    game::Haunt haunt;
    std::optional<Relief> ground;  ///< For those that walk.
    std::vector<Animal> animals;
  };

  using Square = std::pair<int64_t, int64_t>;

  static std::vector<Flock> flocksAt(const game::Scenery& scenery, const game::Position& position);
  /// `visitor` is from the haunt's centre.
  static Habit shy(const game::Step& step, const game::Haunt& haunt, Habit habit, Vector visitor, Animal& animal);
  static void show(game::Step& step, Flock& flock);
  void scout(game::Step& step);

  std::map<Square, std::vector<Flock>> flocks_;
  int scouts_ = 0;  ///< Squares that are being searched.
  double clock_ = 0;
};

}  // namespace aleph::life
