// Vectors as wide as a packet's rays allow. Highway includes this once for each instruction set.
#if defined(ALEPH_VOXEL_PACKET_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef ALEPH_VOXEL_PACKET_LANES
#undef ALEPH_VOXEL_PACKET_LANES
#else
#define ALEPH_VOXEL_PACKET_LANES
#endif

#include <hwy/highway.h>

#include "voxel/packet.h"

HWY_BEFORE_NAMESPACE();
namespace aleph::voxel::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::CappedTag<float, 16> kFloats;
inline constexpr hn::RebindToSigned<decltype(kFloats)> kInts;
using Floats = hn::Vec<decltype(kFloats)>;
using Ints = hn::Vec<decltype(kInts)>;
using Mask = hn::Mask<decltype(kFloats)>;
inline constexpr int kLanes = hn::MaxLanes(kFloats);

/// A packet is this many vectors. Loops over them are unrolled.
inline constexpr int kParts = kPacketRays / kLanes;
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is declared.
#define ALEPH_FOR_EACH_PART(part) HWY_UNROLL(8) for (int part = 0; (part) < kParts; ++(part))
#define ALEPH_FOR_EACH_AXIS(axis) HWY_UNROLL(3) for (int axis = 0; (axis) < 3; ++(axis))
// NOLINTEND(bugprone-macro-parentheses)

HWY_INLINE Floats all(float value) { return hn::Set(kFloats, value); }
HWY_INLINE Ints all(int32_t value) { return hn::Set(kInts, value); }
HWY_INLINE Floats load(const PerRay<float>& values, int part) { return hn::Load(kFloats, &values[part * kLanes]); }
HWY_INLINE Ints load(const PerRay<int32_t>& values, int part) { return hn::Load(kInts, &values[part * kLanes]); }
HWY_INLINE void store(Floats from, PerRay<float>& values, int part) {
  hn::Store(from, kFloats, &values[part * kLanes]);
}
HWY_INLINE void store(Ints from, PerRay<int32_t>& values, int part) { hn::Store(from, kInts, &values[part * kLanes]); }

/// `mask ? yes : no`
HWY_INLINE Floats choose(Mask mask, Floats yes, Floats no) { return hn::IfThenElse(mask, yes, no); }
HWY_INLINE Ints choose(Mask mask, Ints yes, Ints no) { return hn::IfThenElse(hn::RebindMask(kInts, mask), yes, no); }

/// `if (mask) values[ray] = from`
template <typename Vector, typename Value>
HWY_INLINE void storeIf(Mask mask, Vector from, PerRay<Value>& values, int part) {
  store(choose(mask, from, load(values, part)), values, part);
}

/// `bits >> ray & 1`
HWY_INLINE Mask maskOfBits(uint64_t bits, int part) {
  return hn::RebindMask(
      kFloats, hn::TestBit(all(static_cast<int32_t>(bits >> part * kLanes)), hn::Shl(all(1), hn::Iota(kInts, 0))));
}

HWY_INLINE bool any(Mask mask) { return !hn::AllFalse(kFloats, mask); }
HWY_INLINE Mask noRays() { return hn::MaskFalse(kFloats); }
HWY_INLINE Floats max4(Floats a, Floats b, Floats c, Floats d) { return hn::Max(hn::Max(a, b), hn::Max(c, d)); }
HWY_INLINE Floats min4(Floats a, Floats b, Floats c, Floats d) { return hn::Min(hn::Min(a, b), hn::Min(c, d)); }

/// Collects the least and the greatest of up to eight values, over the rays that take part.
class Extremes {
 public:
  /// `takesPart(part)` is a mask of rays.
  HWY_INLINE void add(int index, const Floats (&values)[kParts], const auto& takesPart) {
    Floats least = all(geometry::kInfinity), negatedMost = least;
    ALEPH_FOR_EACH_PART(part) {
      least = hn::MaskedMinOr(least, takesPart(part), least, values[part]);
      negatedMost = hn::MaskedMinOr(negatedMost, takesPart(part), negatedMost, hn::Neg(values[part]));
    }
    rows_[2 * index] = least;
    rows_[2 * index + 1] = negatedMost;
  }

  /// `found[row] = min(rows[row])`. Each round folds two rows into the halves of one, so all are reduced together.
  HWY_INLINE void reduce() {
    HWY_UNROLL(4) for (int rows = kRows / 2; rows >= kParts; rows /= 2) {
      HWY_UNROLL(8) for (int row = 0; row < rows; ++row) {
        const Floats first = rows_[2 * row], second = rows_[2 * row + 1];
        rows_[row] = hn::Min(hn::ConcatEven(kFloats, second, first), hn::ConcatOdd(kFloats, second, first));
      }
    }
    ALEPH_FOR_EACH_PART(part) store(rows_[part], found_, part);
  }

  HWY_INLINE float least(int index) const { return found_[2 * index]; }
  HWY_INLINE float most(int index) const { return -found_[2 * index + 1]; }

 private:
  static constexpr int kRows = kPacketRays;

  Floats rows_[kRows];
  PerRay<float> found_;
};

/// `1 / |direction|`, kept finite: a ray that lies in a plane between cells belongs to the cell above it.
HWY_INLINE Floats slowness(Floats direction) { return hn::Div(all(1.0f), hn::Max(hn::Abs(direction), all(1e-20f))); }

}  // namespace aleph::voxel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
