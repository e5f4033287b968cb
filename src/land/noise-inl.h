// Gradient noise (Perlin, "Improving Noise", 2002) on a lattice with 64-bit cell indices.
#if defined(ALEPH_LAND_NOISE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ALEPH_LAND_NOISE_INL_H
#undef ALEPH_LAND_NOISE_INL_H
#else
#define ALEPH_LAND_NOISE_INL_H
#endif

#include "land/lanes-inl.h"
#include "land/octaves.h"

HWY_BEFORE_NAMESPACE();
namespace aleph::land::HWY_NAMESPACE {

/// Where samples lie along one axis of a lattice.
struct Between {
  Floats share;  ///< Of the way from one lattice line to the next.
  Bits keyBefore;
  Bits keyAfter;
};

HWY_INLINE Between locateOnAxis(const Lattice::Axis& axis, int shift, Ints offset, uint32_t multiplier) {
  const Ints place = offset + ints(axis.inCell);
  const Bits cell = hn::BitCast(BitsTag(), hn::ShiftRightSame(place, shift)) + bits(axis.lowCell + Lattice::kCellBias);
  // The upper half of the index goes up by one where the lower half has wrapped.
  const Bits keyBefore = hn::IfThenElse(cell < bits(axis.lowCell), bits(axis.carriedKey), bits(axis.highKey));
  const Bits keyAfter = hn::IfThenElse(cell + bits(1) < bits(axis.lowCell), bits(axis.carriedKey), bits(axis.highKey));
  const Bits scattered = cell * bits(multiplier);
  const float perCell = std::bit_cast<float>((127 - shift) << 23);  // 2^-shift
  return {toFloats(place & ints((1 << shift) - 1)) * perCell, scattered + keyBefore,
          scattered + bits(multiplier) + keyAfter};
}

struct Cell {
  Between x;
  Between z;
};

HWY_INLINE Cell locate(const Lattice& lattice, Offsets at) {
  const Ints x = at.x * ints(lattice.turn.x) - at.z * ints(lattice.turn.y);
  const Ints z = at.x * ints(lattice.turn.y) + at.z * ints(lattice.turn.x);
  return {locateOnAxis(lattice.x, lattice.shift, x, 0x8da6b343), locateOnAxis(lattice.z, lattice.shift, z, 0xd8163841)};
}

struct Vector {
  Floats x;
  Floats z;
};

/// A corner's own vector, each part within ±1.
HWY_INLINE Vector randomAt(Bits keyX, Bits keyZ) {
  const Ints hash = hn::BitCast(IntTag(), (keyX ^ keyZ) * bits(0x2c1b3c6d));
  return {toFloats(hash) * 0x1p-31f, toFloats(hn::ShiftLeft<7>(hash)) * 0x1p-31f};
}

HWY_INLINE Floats fade(Floats t) { return t * t * t * (t * (t * 6 - 15) + 10); }

/// A height, and its slope along X and Z for each metre.
struct Sloped {
  Floats value;
  Vector slope;
};

HWY_INLINE Sloped operator+(const Sloped& a, const Sloped& b) {
  return {a.value + b.value, {a.slope.x + b.slope.x, a.slope.z + b.slope.z}};
}

HWY_INLINE Sloped operator*(const Sloped& a, Floats by) { return {a.value * by, {a.slope.x * by, a.slope.z * by}}; }

HWY_INLINE Sloped slopedNoise(const Lattice& lattice, Offsets at) {
  const auto [x, z] = locate(lattice, at);
  const Vector g00 = randomAt(x.keyBefore, z.keyBefore);
  const Vector g10 = randomAt(x.keyAfter, z.keyBefore);
  const Vector g01 = randomAt(x.keyBefore, z.keyAfter);
  const Vector g11 = randomAt(x.keyAfter, z.keyAfter);
  const Floats v00 = g00.x * x.share + g00.z * z.share;
  const Floats v10 = g10.x * (x.share - 1) + g10.z * z.share;
  const Floats v01 = g01.x * x.share + g01.z * (z.share - 1);
  const Floats v11 = g11.x * (x.share - 1) + g11.z * (z.share - 1);
  const Floats u = fade(x.share);
  const Floats v = fade(z.share);
  const Floats near = blend(v00, v10, u);
  const Floats far = blend(v01, v11, u);

  // The product rule; the fade's own slope is 30 t² (1 - t)².
  const Floats alongX = blend(blend(g00.x, g10.x, u), blend(g01.x, g11.x, u), v) +
                        30 * squared(x.share * (1 - x.share)) * blend(v10 - v00, v11 - v01, v);
  const Floats alongZ =
      blend(blend(g00.z, g10.z, u), blend(g01.z, g11.z, u), v) + 30 * squared(z.share * (1 - z.share)) * (far - near);
  const vec2 back = vec2(lattice.turn) * (kUnitsPerMetre / static_cast<float>(1 << lattice.shift));
  return {blend(near, far, v), {alongX * back.x + alongZ * back.y, alongZ * back.x - alongX * back.y}};
}

/// Inlining leaves out the slope's work.
inline HWY_NOINLINE Floats sum(const std::vector<Octave>& octaves, const Offsets& at) {
  Floats total = 0;
  for (const Octave& octave : octaves) total += slopedNoise(octave.lattice, at).value * octave.weight;
  return total;
}

}  // namespace aleph::land::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
