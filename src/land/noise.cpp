#include "land/noise.h"

#include <array>

#include "core/hash.h"
#include "core/simd_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "land/noise.cpp"
#include <hwy/foreach_target.h>

#include "land/noise-inl.h"

HWY_BEFORE_NAMESPACE();
namespace aleph::land::HWY_NAMESPACE {

void fillWithNoise(const Lattice lattice, const Grid& grid, Field& field) {
  forEachVector(grid,
                [&](int x, int z, Offsets at) HWY_ATTR { store(slopedNoise(lattice, at).value, field.at(x, z)); });
}

}  // namespace aleph::land::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace aleph::land {

HWY_EXPORT(fillWithNoise);

Lattice::Lattice(uint64_t seed, float metres, Point anchor) {
  // Their lengths, each brought between 1 and 2 by halving, are spread about evenly over that range.
  constexpr std::array<ivec2, 4> kTurns{{{2, 1}, {1, -1}, {3, 2}, {1, 3}}};
  float bestMisfit = 2;
  for (const ivec2 candidate : kTurns) {
    const float stretch = glm::length(vec2(candidate));
    const int power = std::ilogb(metres * stretch * kUnitsPerMetre * std::numbers::sqrt2_v<float>);
    const float size = std::ldexp(1.0f, power) / (stretch * kUnitsPerMetre);
    const float misfit = std::max(size / metres, metres / size);
    if (misfit >= bestMisfit) continue;
    bestMisfit = misfit;
    turn = candidate;
    shift = power;
    cellMetres = size;
  }

  const auto axisAt = [&](int64_t turned, int name) {
    const int64_t place = turned + static_cast<int64_t>(hashOf(seed, name) >> 34);  // No two octaves share a corner.
    const int64_t cell = (place >> shift) - kCellBias;
    return Axis{.inCell = static_cast<int32_t>(place & ((1 << shift) - 1)),
                .lowCell = static_cast<uint32_t>(cell),
                .highKey = static_cast<uint32_t>(hashOf(seed, name, cell >> 32)),
                .carriedKey = static_cast<uint32_t>(hashOf(seed, name, (cell >> 32) + 1))};
  };
  x = axisAt(anchor.x * turn.x - anchor.z * turn.y, 0);
  z = axisAt(anchor.x * turn.y + anchor.z * turn.x, 1);
}

Field noise(uint64_t seed, float metres, const Grid& grid) {
  Field field(grid);
  HWY_DYNAMIC_DISPATCH(fillWithNoise)(Lattice(seed, metres, grid.corner), grid, field);
  return field;
}

}  // namespace aleph::land
#endif
