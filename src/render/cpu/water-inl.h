// The twin of water.wgsl.
#if defined(ALEPH_RENDER_CPU_WATER) == defined(HWY_TARGET_TOGGLE)
#ifdef ALEPH_RENDER_CPU_WATER
#undef ALEPH_RENDER_CPU_WATER
#else
#define ALEPH_RENDER_CPU_WATER
#endif

#include "render/cpu/atmosphere-inl.h"

HWY_BEFORE_NAMESPACE();
namespace aleph::render::HWY_NAMESPACE {

class Water {
 public:
  Water(const FrameUniforms& frame, const Atmosphere& air, Quality quality)
      : frame_(frame), air_(air), quality_(quality) {}

  struct Waves {
    Vectors2 slope;
    Floats foam;
  };

  HWY_INLINE Waves wavesAt(const Vectors& position, Floats range, const Vectors& lean, Floats metresDeep,
                           float rain) const {
    const Floats perLean = choose(above(lean.y, 0.8f), 1 / (most(lean.y, 0.5f) * scene::kLeanOfFlow), 0);
    const Vectors flow{lean.x * perLean, 0, lean.z * perLean};
    const float phase = glm::fract(frame_.seconds / kFlowSeconds);
    const auto chopAt = [&](float share) HWY_ATTR {
      return rippleSlope((position - flow * (kFlowSeconds * (share - 0.5f))) * 8, range * 8);
    };
    const Vectors2 one = chopAt(phase), other = chopAt(glm::fract(phase + 0.5f)), swell = rippleSlope(position, range);
    const Vectors2 chop{blend(one.x, other.x, std::abs(2 * phase - 1)), blend(one.y, other.y, std::abs(2 * phase - 1))};
    const Floats speed = lengthOf(flow), choppiness = 0.3f + 0.5f * speed + 0.6f * rain;
    const Vectors2 rings = rain > 0 ? ringSlope(position, rain * unit(2 - range * 0.1f)) : Vectors2{0, 0};
    const Floats churn = speed * (0.07f + 0.16f * unit(1 - metresDeep * 9));
    const Floats foam = 0.75f * unit((churn + chop.x - 0.17f) * 14) * unit(speed * 4);
    return {{swell.x * 0.6f + chop.x * choppiness + rings.x, swell.y * 0.6f + chop.y * choppiness + rings.y},
            most(foam, kRingFoam * (rings.x * rings.x + rings.y * rings.y))};
  }

  static HWY_INLINE Floats reflectance(const Vectors& direction, const Vectors& normal) {
    return 0.06f + 0.84f * fourthPower(1 - unit(-dot(direction, normal)));
  }

 private:
  HWY_NOINLINE Vectors2 ringSlope(const Vectors& position, Floats strength) const {
    const Floats x = position.x * kRingsAMetre, z = position.z * kRingsAMetre;
    const Floats chance = fraction(52.9829189f * fraction(roundedDown(x) * 0.06711056f + roundedDown(z) * 0.00583715f));
    const Floats age = fraction(frame_.seconds * 1.3f + chance * 7);
    const Vectors2 outward{fraction(x) - 0.35f - 0.3f * fraction(chance * 13),
                           fraction(z) - 0.35f - 0.3f * fraction(chance * 29)};
    const Floats away = root(squared(outward.x) + squared(outward.y)) + 1e-3f, wave = (away - 0.28f * age) * 14;
    const Floats steepness = strength * wave * unit(1 - squared(wave)) * (1 - age) / away;
    return {outward.x * steepness, outward.y * steepness};
  }

  HWY_NOINLINE Vectors2 rippleSlope(const Vectors& position, Floats range) const {
    const float texelsAPixel = glm::length(frame_.rayPerRow) * kNoiseSide / kRippleMetres * 2;
    const Floats mip = logarithm(most(range * texelsAPixel, 2)) * std::numbers::log2e_v<float>;
    const vec2 drift = frame_.seconds * vec2(0.021f, 0.013f);
    const Vectors place = position * (1 / kRippleMetres);
    const Vectors one = noiseAt(place.x + drift.x, place.z + drift.y, mip);
    const Vectors other = noiseAt(place.z * 0.5f - drift.x * 0.6f, place.x * 0.5f - drift.y * 0.6f, mip - 1);
    return {(one.y + other.z - 1) * 0.3f, (one.z + other.y - 1) * 0.3f};
  }

  HWY_INLINE Vectors noiseAt(Floats u, Floats v, Floats mip) const {
    constexpr int kLastMip = std::countr_zero(unsigned{kNoiseSide});
    const auto level = [&](Floats which) HWY_ATTR { return air_.noiseAt(u, v, clamped(toInts(which), 0, kLastMip)); };
    return quality_ == Quality::Low ? level(mip + 0.5f) : mix(level(mip), level(mip + 1), fraction(mip));
  }

  const FrameUniforms& frame_;
  const Atmosphere& air_;
  Quality quality_;
};

}  // namespace aleph::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
