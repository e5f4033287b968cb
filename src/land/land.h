#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "land/drainage.h"
#include "land/grid.h"

namespace aleph::land {

/// In metres. Great lakes fill all that lies below height 0.
struct Shape {
  Field height;
  Field water;      ///< The water's level. It is below the ground where that is dry.
  Field shore;      ///< To the nearest river or small lake: negative in it, and at most a few hundred.
  Field halfWidth;  ///< Of that water.
  Field hollow;     ///< From -1 on a crest to 1 in a gully.
};

/// Shares from 0 to 1. Snow lies on rock, rock on sand, sand on forest, and forest on grass.
struct Cover {
  Field forest;
  Field sand;
  Field rock;
  Field snow;
  Field dryness;  ///< Of the grass, and the tint of all else.
};

enum class GroundType : uint8_t { Grass, Forest, Sand, Gravel, Rock, Snow, Water };

GroundType groundTypeAt(const Shape& shape, const Cover& cover, int x, int z);

struct Spot {
  float height = 0;
  float water = 0;
  float shore = 0;

  /// Where a walker's feet are. In deep water, that is afloat.
  float footing() const {
    constexpr float kWadingDepth = 1.2f;
    return std::max(height, water - kWadingDepth);
  }
};

using HeightFunction = std::function<double(double x, double z)>;

/// The land of one seed. Copies are cheap and share a cache; any thread may use one.
class Land {
 public:
  /// With a height function, that is its shape, and it has no rivers.
  explicit Land(std::string_view seed, HeightFunction height = {});

  uint64_t seed() const { return seed_; }
  bool hasOwnShape() const { return ownHeight_ != nullptr; }

  Shape shape(const Grid& grid) const;
  /// `shape` reaches one sample beyond the grid on every side.
  Cover cover(const Grid& grid, const Shape& shape) const;
  /// With all its detail. A grid costs far less for each sample.
  Spot at(Point point) const;

  /// The rivers and small lakes that may come within `metres` of the rectangle between two corners.
  std::vector<Reach> reachesNear(Point least, Point most, float metres) const;
  /// The middle of the river, from 0 at the reach's start to 1 at its end.
  Point along(const Reach& reach, float share) const;

 private:
  uint64_t seed_;
  std::shared_ptr<Drainage> drainage_;
  std::shared_ptr<const HeightFunction> ownHeight_;
};

}  // namespace aleph::land
