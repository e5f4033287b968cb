#pragma once

#include <list>
#include <memory>
#include <mutex>

#include "land/grid.h"

namespace aleph::land {

/// Water from one node to the next. Where the two are the same, it is a lake.
struct Reach {
  Point from;
  Point to;
  float fromLevel = 0;
  float toLevel = 0;  ///< Never higher.
  float fromHalfWidth = 0;
  float toHalfWidth = 0;
  float falling = 1;  ///< The share of its length over which it falls. The rest is level with what it joins.

  bool isLake() const { return from == to; }
};

/// Where water runs. Nodes a few hundred metres apart each drain to their lowest neighbour on the base field, and
/// those with enough nodes upstream carry water. The count stops at a fixed number, which keeps it local.
class Drainage {
 public:
  explicit Drainage(uint64_t seed) : seed_(seed) {}

  /// All that touch the rectangle, and a few more, by their nodes' rows and columns.
  std::vector<Reach> reachesIn(Point least, Point most);

 private:
  struct Region;

  std::shared_ptr<const Region> regionAt(int64_t x, int64_t z);

  uint64_t seed_;
  std::mutex mutex_;
  std::list<std::shared_ptr<Region>> latestFirst_;
};

}  // namespace aleph::land
