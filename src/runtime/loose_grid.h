#pragma once

#include <unordered_map>

#include "core/position.h"

namespace aleph::runtime {

/// Balls that move all the time, anywhere in the world. Each is listed in the one square that holds its centre, on the
/// finest of several grids whose squares are twice as wide as its radius (Ulrich, "Loose Octrees", 2000).
class LooseGrid {
 public:
  /// A radius of 0 takes it out.
  void list(uint32_t member, const WorldPosition& centre, float radius);
  /// In order: all that a box may meet on its way, and some more.
  const std::vector<uint32_t>& near(const WorldPosition& centre, vec3 half, vec3 travel);

 private:
  static constexpr int kLevels = 10;

  struct Seat {
    int level = -1;
    uint64_t square = 0;

    bool operator==(const Seat&) const = default;
  };

  std::array<std::unordered_map<uint64_t, std::vector<uint32_t>>, kLevels> grids_;
  std::vector<Seat> seats_;
  std::vector<uint32_t> found_;
  size_t members_ = 0;
};

}  // namespace aleph::runtime
