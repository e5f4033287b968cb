// What grows or lies on the ground.
#include "core/simd_targets.h"
#include "land/kernels.h"
#include "land/octaves.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "land/cover.cpp"
#include <hwy/foreach_target.h>

#include "land/noise-inl.h"

HWY_BEFORE_NAMESPACE();
namespace aleph::land::HWY_NAMESPACE {

Cover spread(uint64_t seed, const Grid& grid, const Shape& shape) {
  constexpr float kTreeLine = 720;
  constexpr float kSnowLine = 1180;
  const auto woodOctaves = Fractal{Layer::Woods, 900, 6, 0.6f}.from(seed, grid.corner, grid.detail() * 0.7f);
  const auto pastureOctaves = Fractal{Layer::Pasture, 420, 8, 0.76f}.from(seed, grid.corner, grid.detail() * 0.7f);
  const float perMetre = 0.5f / grid.spacing();
  Cover cover{Field(grid), Field(grid), Field(grid), Field(grid), Field(grid)};
  forEachVector(grid, [&](int x, int z, Offsets at) HWY_ATTR {
    const Floats height = load(shape.height.at(x, z));
    const Floats slopeX = (load(shape.height.at(x + 1, z)) - load(shape.height.at(x - 1, z))) * perMetre;
    const Floats slopeZ = (load(shape.height.at(x, z + 1)) - load(shape.height.at(x, z - 1))) * perMetre;
    const Floats steepness = root(squared(slopeX) + squared(slopeZ));
    const Floats hollow = load(shape.hollow.at(x, z));
    const Floats shore = load(shape.shore.at(x, z));
    const Floats woods = sum(woodOctaves, at);
    const Floats pasture = sum(pastureOctaves, at);

    // It is colder higher up and on slopes that face north, and snow drifts into gullies.
    const Floats cold = height + slopeZ * 110 + woods * 190;
    const Floats bare = steepness + pasture * 0.22f + ramp(kTreeLine - 150, kSnowLine, cold) * 0.62f - hollow * 0.12f;
    const Floats rock = ease(0.92f, 1.12f, bare);
    const Floats snow = ease(0, 50, cold + hollow * 240 - kSnowLine) * ease(1.45f, 1.05f, steepness + pasture * 0.3f);
    const Floats beachWidth = 1.1f + least(load(shape.halfWidth.at(x, z)), 16) * 0.22f;
    const Floats sand =
        most(ease(1.15f, 0.6f, shore / beachWidth + pasture * 1.1f), ease(0.9f, 0.5f, height + pasture));
    const Floats thriving = woods + ramp(0.05f, 0.3f, steepness) * 0.22f - 0.05f + hollow * 0.1f -
                            ramp(kTreeLine - 260, kTreeLine + 120, height) * 0.85f;
    const Floats forest = ease(-0.03f, 0.03f, thriving) * ramp(3, 8, shore) * ramp(1.2f, 2.2f, height) * (1 - rock);

    store(forest, cover.forest.at(x, z));
    store(sand, cover.sand.at(x, z));
    store(rock, cover.rock.at(x, z));
    store(snow, cover.snow.at(x, z));
    const Floats dryness = 0.36f + pasture * 0.62f - hollow * 0.2f + ramp(250, 1000, height) * 0.4f;
    store(unit(dryness - ramp(70, 0, shore) * 0.16f), cover.dryness.at(x, z));
  });
  return cover;
}

}  // namespace aleph::land::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace aleph::land {

HWY_EXPORT(spread);

Cover spreadCover(uint64_t seed, const Grid& grid, const Shape& shape) {
  return HWY_DYNAMIC_DISPATCH(spread)(seed, grid, shape);
}

}  // namespace aleph::land
#endif
