#include "runtime/loose_grid.h"

#include <algorithm>
#include <utility>

#include "core/hash.h"

namespace aleph::runtime {
namespace {

/// A square is 2^shift metres wide.
int shiftOf(int level) { return 2 + 2 * level; }
float sideOf(int level) { return static_cast<float>(1 << shiftOf(level)); }
uint64_t keyOf(int64_t x, int64_t z) { return static_cast<uint64_t>(x) * kGoldenRatio64 + static_cast<uint64_t>(z); }

}  // namespace

void LooseGrid::list(uint32_t member, const WorldPosition& centre, float radius) {
  Seat seat;
  if (radius > 0) {
    for (seat.level = 0; seat.level + 1 < kLevels && 2 * radius > sideOf(seat.level);) ++seat.level;
    seat.square = keyOf(centre.x.metres >> shiftOf(seat.level), centre.z.metres >> shiftOf(seat.level));
  }
  if (member >= seats_.size()) seats_.resize(member + 1);
  const Seat before = std::exchange(seats_[member], seat);
  if (before == seat) return;
  if (before.level >= 0) {
    const auto square = grids_[before.level].find(before.square);
    std::erase(square->second, member);
    if (square->second.empty()) grids_[before.level].erase(square);
    --members_;
  }
  if (seat.level >= 0) grids_[seat.level][seat.square].push_back(member), ++members_;
}

const std::vector<uint32_t>& LooseGrid::near(const WorldPosition& centre, vec3 half, vec3 travel) {
  found_.clear();
  if (members_ == 0) return found_;
  const auto take = [&](const std::vector<uint32_t>& members) {
    found_.insert(found_.end(), members.begin(), members.end());
  };
  for (int level = 0; level < kLevels; ++level) {
    const auto& grid = grids_[level];
    if (grid.empty()) continue;
    const int legs = 1 + static_cast<int>(length(travel) / (2 * sideOf(level))), shift = shiftOf(level);
    if (std::ssize(grid) < 4 * legs) {
      for (const auto& [square, members] : grid) take(members);
      continue;
    }
    const vec3 leg = travel / static_cast<float>(legs), reach = half + abs(leg) / 2.0f + sideOf(level) / 2;
    for (int index = 0; index < legs; ++index) {
      const vec3 middle = leg * (static_cast<float>(index) + 0.5f);
      const WorldPosition least = centre + dvec3(middle - reach), most = centre + dvec3(middle + reach);
      for (int64_t z = least.z.metres >> shift; z <= most.z.metres >> shift; ++z) {
        for (int64_t x = least.x.metres >> shift; x <= most.x.metres >> shift; ++x) {
          if (const auto square = grid.find(keyOf(x, z)); square != grid.end()) take(square->second);
        }
      }
    }
  }
  std::ranges::sort(found_);
  found_.erase(std::ranges::unique(found_).begin(), found_.end());
  return found_;
}

}  // namespace aleph::runtime
