// The twin of light_cache.wgsl, whose comments hold here too.
#if defined(ALEPH_RENDER_CPU_LIGHT_CACHE) == defined(HWY_TARGET_TOGGLE)
#ifdef ALEPH_RENDER_CPU_LIGHT_CACHE
#undef ALEPH_RENDER_CPU_LIGHT_CACHE
#else
#define ALEPH_RENDER_CPU_LIGHT_CACHE
#endif

#include "render/cpu/material-inl.h"
#include "render/light/light_cache.h"

HWY_BEFORE_NAMESPACE();
namespace aleph::render::HWY_NAMESPACE {

class CacheReader {
 public:
  explicit CacheReader(const LightCache& cache) : cache_(cache.uniforms()), rows_(cache.rows().values().data()) {}

  /// `range` is from the eye.
  HWY_NOINLINE Vectors lightOn(const Surfaces& surface, const Vectors& position, Floats range, Floats chance) const {
    const Floats side = range * (cache_.cellAngle * (1 + LightCache::kLevelBlend * chance));
    const Ints level =
        hn::Max(hn::ShiftRight<23>(hn::BitCast(IntTag(), side.lanes)) - ints(127), ints(LightCache::kFinestLevel));
    const Ints facing = facingOf(surface, fraction(chance * 7));
    const Found fine = blendAt(position, level, facing);
    const Floats lack = choose(surface.exists(), unit(LightCache::kEnoughWeight - fine.weight), 0);
    if (!anyAbove(lack, 0)) return fine.light * (1 / (fine.weight + 1e-9f));
    const Found coarse = blendAt(position, level + ints(LightCache::kFallback), facing);
    const vec3 usual = cache_.usualDaylight * cache_.daylight + cache_.usualLamps;
    const Vectors fallback = (coarse.light + Vectors(usual * 1e-3f)) * (1 / (coarse.weight + 1e-3f));
    return (fine.light + fallback * lack) * (1 / (fine.weight + lack + 1e-9f));
  }

 private:
  struct Found {
    Vectors light;
    Floats weight;
  };

  static HWY_INLINE Ints facingOf(const Surfaces& surface, Floats chance) {
    const Vectors& normal = surface.normal;
    const Floats bias = (chance - 0.5f) * LightCache::kFacingBlend;
    const Floats x = magnitude(normal.x) + bias, z = magnitude(normal.z) - bias;
    const auto along = [](Floats own, int axis)
                           HWY_ATTR { return choose(below(own, 0), ints(2 * axis), ints(2 * axis + 1)); };
    const Ints facing = choose(above(magnitude(normal.y), most(x, z)), along(normal.y, 1),
                               choose(above(x, z), along(normal.x, 0), along(normal.z, 2)));
    return choose(surface.is(voxel::Substance::Foliage), ints(LightCache::kEveryWay), facing);
  }

  static HWY_INLINE Ints stepOf(int index) { return ints(static_cast<int32_t>(LightCache::kKeySteps[index])); }

  /// In 255ths.
  static HWY_INLINE Vectors withColour(const Vectors& sum, Ints bytes, Floats weight) {
    const Floats scale = asFloats(hn::ShiftRight<1>(bytes) & ints(0x7f800000)) * weight;
    return fused({byteOf(bytes, 0), byteOf(bytes, 1), byteOf(bytes, 2)}, Vectors(scale), sum);
  }

  HWY_INLINE RecordFetcher slotsOf(Ints key) const {
    const Bits scrambled = hn::BitCast(BitsTag(), key) ^ hn::ShiftRight<15>(hn::BitCast(BitsTag(), key));
    const Bits slot =
        hn::ShiftRightSame(scrambled * bits(LightCache::kSlotScrambler), static_cast<int>(cache_.slotShift));
    return RecordFetcher(hn::BitCast(IntTag(), slot));
  }

  HWY_INLINE Found blendAt(const Vectors& position, Ints level, Ints facing) const {
    const Floats perMetre = asFloats(hn::ShiftLeft<23>(ints(127) - level));
    Ints first = (hn::ShiftLeft<3>(level - ints(LightCache::kFinestLevel)) + facing + ints(1)) * stepOf(3);
    const auto withinCell = [&](Floats metres, int axis) HWY_ATTR {
      const Floats origin = cache_.origin[axis] * perMetre, place = metres * perMetre + fraction(origin);
      first = first + toInts(roundedDown(place) + roundedDown(origin)) * stepOf(axis);
      return fraction(place);
    };
    const Floats x = withinCell(position.x, 0), y = withinCell(position.y, 1), z = withinCell(position.z, 2);
    const Floats highest = most(x, most(y, z)), lowest = least(x, least(y, z));
    const Floats middle = most(least(x, y), least(most(x, y), z));
    const auto stepsWhere = [&](const auto& takes) HWY_ATTR {
      return choose(takes(x), stepOf(0), ints(0)) + choose(takes(y), stepOf(1), ints(0)) +
             choose(takes(z), stepOf(2), ints(0));
    };
    Found found{vec3(0), 0};
    Vectors lamps = vec3(0);
    const Ints keys[]{first, first + stepsWhere([&](Floats own) HWY_ATTR { return hn::Not(below(own, highest)); }),
                      first + stepsWhere([&](Floats own) HWY_ATTR { return above(own, lowest); }),
                      first + stepOf(0) + stepOf(1) + stepOf(2)};
    const Floats shares[]{1 - highest, highest - middle, middle - lowest, lowest};
    const RecordFetcher slots[]{slotsOf(keys[0]), slotsOf(keys[1]), slotsOf(keys[2]), slotsOf(keys[3])};
    HWY_UNROLL(4) for (int corner = 0; corner < 4; ++corner) {
      const RecordFetcher::Words row = slots[corner].from(rows_);
      const Floats weight = choose(equals(asInts(row[0]) ^ keys[corner], 0), shares[corner], 0);
      found.light = withColour(found.light, asInts(row[1]), weight);
      if (cache_.hasLamps != 0) lamps = withColour(lamps, asInts(row[2]), weight);
      found.weight += weight;
    }
    found.light = (found.light * Vectors(cache_.daylight) + lamps) * (1.0f / 255);
    return found;
  }

  const CacheUniforms& cache_;
  const LightCache::Row* rows_;
};

}  // namespace aleph::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
