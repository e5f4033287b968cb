#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "aleph/land.h"
#include "aleph/motion.h"

namespace aleph::game {

/// One of the valley's own models. The engine makes it in the background, as finely as the device shows it.
struct Generated {
  /// One of `generators()`, or "sheep", "hen", "duck" or "rook".
  std::string generator;
  int variant = 0;  ///< As in a `Recipe`. For an animal, its coat.
  /// A rat has 48: a cycle of 12 each for idling, sniffing, walking and running. Other animals have 6: feeding,
  /// watching, and a cycle of 4 on the move.
  int frame = 0;
  float glow = 0;  ///< From 0 to 1, of a lamp or of windows.

  bool operator==(const Generated&) const = default;
};

/// Something that stands on the land.
struct Thing {
  std::string_view kind;  ///< A generator's name, "door", or "stamp" for a lantern or a file's model that was set down.
  int variant = 0;
  Position position;  ///< Of its foot, or of a door's hinge. The leaf reaches to the right.
  /// Its own axes in the world, with its scale. They may be mirrored. The measures below are along them.
  Vector right{1, 0, 0}, up{0, 1, 0}, front{0, 0, 1};
  Vector size;       ///< Half its width, its height, and half its depth.
  Vector footprint;  ///< Half the sides of what stops a walker. Zero for a soft plant.
  Vector flame;      ///< Of a lamp, a hearth or a candle.
};

/// An ellipse of pasture, lane, water or air that suits a few animals.
struct Haunt {
  std::string_view species;  ///< As `Generated` names it.
  int animals = 0;
  Position centre;       ///< On the ground or the water, or as high as birds fly.
  Vector along, across;  ///< Its half axes.
};

/// The land and what stands on it, as they were when it was asked for. Any thread may use it. Its answers depend on no
/// view. Radii are at most `kMostRadius`.
class Scenery {
 public:
  static constexpr float kMostRadius = 512;

  virtual ~Scenery() = default;

  /// Under a position, with `Ground::Gravel` on paths. It knows of no stroke and no cave: rays do.
  virtual LandSample at(const Position& position) const = 0;
  /// `count` rows of `count` from the north-west corner, up to 1,025. Each costs far less than with `at`.
  virtual std::vector<LandSample> sample(const Position& corner, float spacing, int count) const = 0;

  /// Those of one kind or, without doors, of all. Doors take microseconds, and the rest 10 ms for each 64 m square.
  virtual std::vector<Thing> things(const Position& centre, float radius, std::string_view kind = "") const = 0;
  /// As it would stand at the origin.
  virtual Thing measure(const Generated& model) const = 0;
  /// Those of the 64 m square, counted from the origin, that holds a position.
  virtual std::vector<Haunt> haunts(const Position& position) const = 0;
  /// The centre of the village or farm that the land there belongs to, if it has one.
  virtual std::optional<Position> villageAt(const Position& position) const = 0;
};

}  // namespace aleph::game
