// The height of the land: a smooth base field of ranges and valleys, rough relief on it, and the rivers' beds in it.
#include "core/simd_targets.h"
#include "land/kernels.h"
#include "land/octaves.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "land/relief.cpp"
#include <hwy/foreach_target.h>

#include "land/noise-inl.h"

HWY_BEFORE_NAMESPACE();
namespace aleph::land::HWY_NAMESPACE {
namespace {

HWY_NOINLINE Sloped slopedSum(const std::vector<Octave>& octaves, const Offsets& at) {
  Sloped total{0, {0, 0}};
  for (const Octave& octave : octaves) total = total + slopedNoise(octave.lattice, at) * octave.weight;
  return total;
}

struct Base {
  Sloped height;
  Floats rise;  ///< Metres above the valley's floor.
};

/// Valleys follow the lines where one noise is zero, so they are long and they join. Ranges rise between them.
class BaseField {
 public:
  BaseField(uint64_t seed, Point anchor)
      : wildness_(Fractal{Layer::Wildness, 26000}.from(seed, anchor)),
        floor_(Fractal{Layer::Floor, 15000}.from(seed, anchor)),
        ranges_(Fractal{Layer::Ranges, 9500, 3, 0.44f}.from(seed, anchor)) {}

  Base at(const Offsets& offsets) const {
    constexpr float kFloorHalfWidth = 0.035f;  // Of the noise. Nodes must find the floor, or every valley has sinks.
    constexpr float kFoot = 0.11f;             // How gently the sides leave it.
    const Sloped ranges = slopedSum(ranges_, offsets);
    const Floats inland = most(magnitude(ranges.value) - kFloorHalfWidth, 0);
    const Floats scale = blend(1100, 4300, ease(-0.32f, 0.16f, sum(wildness_, offsets)));
    const Floats rise = scale * inland * inland / (inland + kFoot);
    const Floats steepness = scale * (1 - squared(kFoot / (inland + kFoot)));
    const Floats outward = hn::CopySign(steepness.lanes, ranges.value.lanes);
    const Floats floor = 14 + 190 * sum(floor_, offsets) + 1500 * squared(least(magnitude(ranges.value), 0.05f));
    return {{floor + rise, {ranges.slope.x * outward, ranges.slope.z * outward}}, rise};
  }

 private:
  std::vector<Octave> wildness_;
  std::vector<Octave> floor_;
  std::vector<Octave> ranges_;
};

/// A cosine and a sine, nearly, of `turns`: two parabolas each.
HWY_INLINE Vector wave(Floats turns) {
  const auto sine = [](Floats angle) HWY_ATTR {
    const Floats part = angle - Floats(hn::Round(angle.lanes));
    return part * (8 - 16 * magnitude(part));
  };
  return {sine(turns + 0.25f), sine(turns)};
}

/// Stripes that run down the slope: a wave along `across` from each corner of a cell, blended and evened out.
HWY_INLINE Vector stripes(const Lattice& lattice, const Offsets& at, const Vector& across) {
  constexpr float kStripesInCell = 0.8f;
  const auto [x, z] = locate(lattice, at);
  const vec2 turn = glm::normalize(vec2(lattice.turn)) * kStripesInCell;
  const Vector turned{across.x * turn.x - across.z * turn.y, across.x * turn.y + across.z * turn.x};
  const Floats phase = x.share * turned.x + z.share * turned.z;
  const Floats u = ease(0, 1, x.share);
  const Floats v = ease(0, 1, z.share);
  Vector total{0, 0};
  const auto add = [&](Bits keyX, Bits keyZ, Floats cornerPhase, Floats weight) HWY_ATTR {
    const Vector corner = wave(phase - cornerPhase + randomAt(keyX, keyZ).x * 0.33f);
    total = {total.x + corner.x * weight, total.z + corner.z * weight};
  };
  add(x.keyBefore, z.keyBefore, 0, (1 - u) * (1 - v));
  add(x.keyAfter, z.keyBefore, turned.x, u * (1 - v));
  add(x.keyBefore, z.keyAfter, turned.z, (1 - u) * v);
  add(x.keyAfter, z.keyAfter, turned.x + turned.z, u * v);
  const Floats even = 1 / root(squared(total.x) + squared(total.z) + 0.12f);
  return {total.x * even, total.z * even};
}

struct Erosion {
  Floats height;  ///< For a first octave 1 deep.
  Floats hollow;
};

/// Gullies that branch: each octave runs down the slope that the ones before have left, and spares their crests and
/// beds, which so stay sharp. The idea is that of Clay John's, Felix Westin's and Rune Johansen's erosion filters.
HWY_NOINLINE Erosion erode(const std::vector<Octave>& octaves, const Offsets& at, Vector slope, Floats crest) {
  constexpr float kSideSlope = 0.62f;
  constexpr float kDepthOfSides = 0.62f;
  const Floats steepness = root(squared(slope.x) + squared(slope.z));
  const Floats assumed = 0.75f / (steepness + 0.05f);
  slope = {slope.x * assumed, slope.z * assumed};
  Floats open = 1 - squared(1 - ramp(0.01f, 0.5f, steepness));
  Erosion erosion{0, 0};
  for (const Octave& octave : octaves) {
    const Floats inverse = 1 / root(squared(slope.x) + squared(slope.z) + 1e-3f);
    const Vector across{slope.z * inverse, -slope.x * inverse};
    const Vector stripe = stripes(octave.lattice, at, across);
    crest = blend(crest, stripe.x * kDepthOfSides, open);
    erosion.height += crest * octave.weight;
    erosion.hollow += crest * (-0.5f * std::sqrt(std::sqrt(octave.weight)));
    const Floats side = least(most(stripe.z * 5, -1), 1) * kSideSlope;
    slope = {slope.x - across.x * side, slope.z - across.z * side};
    open = (1 - squared(1 - open)) * (1 - squared(1 - ramp(0, 0.75f, magnitude(stripe.z))));
  }
  return erosion;
}

struct Rough {
  Floats height;
  Floats hollow;
};

/// What stands on the base field, away from water.
class Relief {
 public:
  Relief(uint64_t seed, const Grid& grid)
      : crags_(Fractal{Layer::Crags, 1700, 2, 0.38f}.from(seed, grid.corner)),
        gullies_(Fractal{Layer::Gullies, 720, 6, 0.47f}.from(seed, grid.corner, grid.detail() * 0.8f)),
        hills_(Fractal{Layer::Hills, 330, 3, 0.36f}.from(seed, grid.corner, grid.detail())),
        bumps_(Fractal{Layer::Bumps, 26, 7, 0.47f}.from(seed, grid.corner, grid.detail())) {}

  Rough at(const Offsets& offsets, const Base& base) const {
    Rough rough{(sum(hills_, offsets) + 0.3f) * blend(7, 30, ramp(0, 90, base.rise)), 0};
    if (!anyAbove(base.rise, 0)) return rough;
    const Floats rugged = base.rise / (base.rise + 420);
    const Sloped crags = slopedSum(crags_, offsets) * (rugged * 640);
    const Vector slope = (base.height + crags).slope;
    const Erosion erosion = erode(gullies_, offsets, slope, least(most(crags.value * (1.0f / 90), -0.6f), 1));
    rough.height += crags.value + rugged * (150 + 150 * erosion.height);
    rough.hollow = erosion.hollow * ramp(0, 60, base.rise);
    return rough;
  }

  /// Tussocks in the valleys, boulders on the heights.
  Floats bumpsAt(const Offsets& offsets, const Base& base) const {
    return sum(bumps_, offsets) * blend(0.9f, 4.2f, ramp(150, 800, base.rise));
  }

 private:
  std::vector<Octave> crags_;
  std::vector<Octave> gullies_;
  std::vector<Octave> hills_;
  std::vector<Octave> bumps_;
};

/// The ground's height over the water's level: a bed that deepens with the width, and a low bank.
HWY_INLINE Floats bankAt(Floats shore, Floats halfWidth) {
  constexpr float kBankHeight = 0.85f;
  const Floats inward = most(-shore, 0);
  const Floats outward = most(shore, 0);
  const Floats shelf = halfWidth * 0.35f + 0.5f;
  return kBankHeight * outward / (outward + 2.4f) - (0.55f + halfWidth * 0.13f) * inward / (inward + shelf);
}

}  // namespace

std::vector<float> sampleBase(uint64_t seed, Point anchor, std::span<const int32_t> x, std::span<const int32_t> z) {
  const BaseField field(seed, anchor);
  std::vector<float> heights(x.size());
  for (size_t index = 0; index < x.size(); index += kLanes) {
    store(field.at({hn::LoadU(IntTag(), &x[index]), hn::LoadU(IntTag(), &z[index])}).height.value, heights[index]);
  }
  return heights;
}

Shape shapeLand(uint64_t seed, const Grid& grid, Waters waters) {
  const BaseField field(seed, grid.corner);
  const Relief relief(seed, grid);
  Shape shape{Field(grid), std::move(waters.level), std::move(waters.shore), std::move(waters.halfWidth), Field(grid)};
  forEachVector(grid, [&](int x, int z, Offsets at) HWY_ATTR {
    const Base base = field.at(at);
    const Rough rough = relief.at(at, base);
    const Floats level = load(shape.water.at(x, z));
    const Floats shore = load(shape.shore.at(x, z));
    const Floats bank = bankAt(shore, load(shape.halfWidth.at(x, z)));

    // Lowland rivers have flood plains, and mountain streams have ravines.
    const Floats away = ramp(0, kValleyMetres * 0.95f, shore);
    const Floats wild = blend(ease(0, 1, away), 1 - squared(1 - away), ramp(10, 200, base.rise) * ramp(0, 14, shore));
    const Floats natural = base.height.value + rough.height;
    const Floats carved = blend(level + bank, natural, wild);
    // A river that has reached a great lake builds no banks out into it.
    const Floats smooth = blend(least(natural, carved), carved, ramp(0, 0.5f, level));
    const Floats height = smooth + relief.bumpsAt(at, base) * blend(0.06f, 1, ramp(0, 30, shore));

    store(height, shape.height.at(x, z));
    store(most(blend(level, least(level, height - bank), ramp(0, 1.5f, shore)), 0), shape.water.at(x, z));
    store(rough.hollow * wild, shape.hollow.at(x, z));
  });
  return shape;
}

}  // namespace aleph::land::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace aleph::land {

HWY_EXPORT(sampleBase);
HWY_EXPORT(shapeLand);

std::vector<float> baseHeights(uint64_t seed, Point anchor, std::span<const int32_t> x, std::span<const int32_t> z) {
  return HWY_DYNAMIC_DISPATCH(sampleBase)(seed, anchor, x, z);
}

Shape raiseRelief(uint64_t seed, const Grid& grid, Waters waters) {
  return HWY_DYNAMIC_DISPATCH(shapeLand)(seed, grid, std::move(waters));
}

}  // namespace aleph::land
#endif
