#pragma once

#include <random>

#include "aleph/motion.h"

namespace aleph::life {

inline constexpr float kTurn = 2 * std::numbers::pi_v<float>;

/// Level, from +X toward +Z.
inline Vector heading(float radians) { return {std::cos(radians), 0, std::sin(radians)}; }
/// A quarter turn on.
inline Vector sideways(Vector direction) { return {-direction.z, 0, direction.x}; }
inline Vector mix(Vector from, Vector to, float share) { return from + (to - from) * share; }

/// Chance that is the same on each visit to a place.
class Luck {
 public:
  Luck(const game::Position& place, int64_t index) {
    for (const int64_t part : {place.metres[0], place.metres[2], index}) {
      const uint64_t last = numbers_();
      numbers_.seed(((last ^ static_cast<uint64_t>(part)) * 0x9e3779b97f4a7c15) >> 34);
    }
  }

  float between(float least, float most) {
    return least + (most - least) * static_cast<float>(numbers_() >> 7) * 0x1p-24f;
  }
  size_t below(size_t count) { return numbers_() % count; }

 private:
  std::minstd_rand numbers_;
};

}  // namespace aleph::life
