// How far each sample is from water, and that water's level.
#include "core/simd_targets.h"
#include "land/kernels.h"
#include "land/octaves.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "land/waters.cpp"
#include <hwy/foreach_target.h>

#include "land/noise-inl.h"

HWY_BEFORE_NAMESPACE();
namespace aleph::land::HWY_NAMESPACE {
namespace {

/// Bends space, but never folds it: a fold would make a river meet itself.
class Meander {
 public:
  Meander(uint64_t seed, Point anchor)
      : x_(Fractal{Layer::MeanderX, kLongestBend, kBends, kGain}.from(seed, anchor)),
        z_(Fractal{Layer::MeanderZ, kLongestBend, kBends, kGain}.from(seed, anchor)) {}

  Vector at(const Offsets& offsets) const { return {sum(x_, offsets) * kSwing, sum(z_, offsets) * kSwing}; }

 private:
  static constexpr float kLongestBend = 400;
  static constexpr int kBends = 3;
  static constexpr float kGain = 0.42f;
  static constexpr float kSwing = 135;
  static_assert(kSwing * (1 + kGain + kGain * kGain) <= kMostMeanderMetres);

  std::vector<Octave> x_;
  std::vector<Octave> z_;
};

/// The indices from `first` up to `end` of the samples within an interval of offsets.
ivec2 samplesBetween(const Grid& grid, int64_t from, int64_t to, int first, int end) {
  const auto index = [&](int64_t offset) { return floorDiv(offset * grid.steps, grid.span); };
  return {std::clamp<int64_t>(index(from), first, end), std::clamp<int64_t>(index(to) + 2, first, end)};
}

class WaterMap {
 public:
  WaterMap(uint64_t seed, const Grid& grid)
      : grid_(grid),
        bentX_(grid),
        bentZ_(grid),
        weights_(grid, kLeastWeight),
        waters_{Field(grid), Field(grid, kValleyMetres), Field(grid)},
        columns_(grid.count.x + kLanes) {
    const Meander meander(seed, grid.corner);
    forEachVector(grid, [&](int x, int z, Offsets at) HWY_ATTR {
      const Vector bend = meander.at(at);
      store(bend.x, bentX_.at(x, z));
      store(bend.z, bentZ_.at(x, z));
    });
    for (int column = 0; column < grid.count.x; ++column) columns_[column] = grid.offsetOf(grid.first.x + column);
  }

  void add(const Reach& reach) {
    const int64_t margin = toUnits(kValleyMetres + kMostMeanderMetres + reach.toHalfWidth);
    const Point from{reach.from.x - grid_.corner.x, reach.from.z - grid_.corner.z};
    const Point to{reach.to.x - grid_.corner.x, reach.to.z - grid_.corner.z};
    const ivec2 across = samplesBetween(grid_, std::min(from.x, to.x) - margin, std::max(from.x, to.x) + margin,
                                        grid_.first.x, grid_.end().x);
    const ivec2 down = samplesBetween(grid_, std::min(from.z, to.z) - margin, std::max(from.z, to.z) + margin,
                                      grid_.first.y, grid_.end().y);
    for (int z = down[0]; z < down[1]; ++z) {
      const float awayZ = toMetres(grid_.offsetOf(z) - from.z);
      for (int x = across[0]; x < across[1]; x += kLanes) {
        const Ints awayX = hn::LoadU(IntTag(), &columns_[x - grid_.first.x]) - ints(static_cast<int32_t>(from.x));
        addAt(reach, x, z, {toFloats(awayX) * toMetres(1) + load(bentX_.at(x, z)), awayZ + load(bentZ_.at(x, z))});
      }
    }
  }

  Waters finish() {
    forEachVector(grid_, [&](int x, int z, Offsets) HWY_ATTR {
      const Floats weight = load(weights_.at(x, z));
      store(load(waters_.level.at(x, z)) / weight, waters_.level.at(x, z));
      store(load(waters_.halfWidth.at(x, z)) / weight, waters_.halfWidth.at(x, z));
    });
    return std::move(waters_);
  }

 private:
  static constexpr float kLeastWeight = 1e-30f;

  /// `away` is from the reach's start, in the bent space.
  HWY_INLINE void addAt(const Reach& reach, int x, int z, const Vector& away) {
    const vec2 run = reach.to - reach.from;
    const Floats share = unit((away.x * run.x + away.z * run.y) * (1 / (glm::dot(run, run) + 1e-3f)));
    const Floats halfWidth = blend(reach.fromHalfWidth, reach.toHalfWidth, share);
    const Floats shore = root(squared(away.x - share * run.x) + squared(away.z - share * run.y)) - halfWidth;
    // Exactly 0 beyond the valley, so it does not matter which far reaches a grid has seen.
    const Floats nearness = most(kValleyMetres - shore, 0) / (most(shore, 0) + 0.3f);
    const Floats weight = nearness * nearness * nearness;
    const Floats level = blend(reach.fromLevel, reach.toLevel, least(share * (1 / reach.falling), 1));
    store(load(weights_.at(x, z)) + weight, weights_.at(x, z));
    store(load(waters_.level.at(x, z)) + weight * level, waters_.level.at(x, z));
    store(load(waters_.halfWidth.at(x, z)) + weight * halfWidth, waters_.halfWidth.at(x, z));
    store(least(load(waters_.shore.at(x, z)), shore), waters_.shore.at(x, z));
  }

  const Grid& grid_;
  Field bentX_;
  Field bentZ_;
  Field weights_;
  Waters waters_;
  std::vector<int32_t> columns_;
};

}  // namespace

Waters gather(uint64_t seed, const Grid& grid, std::span<const Reach> reaches) {
  WaterMap map(seed, grid);
  for (const Reach& reach : reaches) map.add(reach);
  return map.finish();
}

vec2 bendAt(uint64_t seed, Point point) {
  const Vector bend = Meander(seed, point).at({ints(0), ints(0)});
  return {hn::GetLane(bend.x.lanes), hn::GetLane(bend.z.lanes)};
}

}  // namespace aleph::land::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace aleph::land {

HWY_EXPORT(gather);
HWY_EXPORT(bendAt);

Waters gatherWaters(uint64_t seed, const Grid& grid, std::span<const Reach> reaches) {
  return HWY_DYNAMIC_DISPATCH(gather)(seed, grid, reaches);
}

vec2 meanderAt(uint64_t seed, Point point) { return HWY_DYNAMIC_DISPATCH(bendAt)(seed, point); }

}  // namespace aleph::land
#endif
