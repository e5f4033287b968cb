// The twin of voxel_surface.wgsl, voxel_material.wgsl and material.wgsl, whose comments hold here too.
#if defined(ALEPH_RENDER_CPU_MATERIAL) == defined(HWY_TARGET_TOGGLE)
#ifdef ALEPH_RENDER_CPU_MATERIAL
#undef ALEPH_RENDER_CPU_MATERIAL
#else
#define ALEPH_RENDER_CPU_MATERIAL
#endif

#include "render/conditions.h"
#include "render/cpu/atmosphere-inl.h"
#include "voxel/contact.h"

HWY_BEFORE_NAMESPACE();
namespace aleph::render::HWY_NAMESPACE {

/// The four words of each `voxel::Surface`.
struct SurfaceWords {
  Ints distance, paint, finish, shape;
};

HWY_INLINE Vectors unpackNormal(Ints shape) {
  const Floats x = toFloats(hn::ShiftRight<24>(hn::ShiftLeft<24>(shape))) * (1.0f / 127);
  const Floats z = toFloats(hn::ShiftRight<24>(hn::ShiftLeft<16>(shape))) * (1.0f / 127);
  const Floats up = 1 - magnitude(x) - magnitude(z);
  const auto across = [&](Floats own, Floats other) HWY_ATTR {
    return choose(below(up, 0), choose(below(own, 0), magnitude(other) - 1, 1 - magnitude(other)), own);
  };
  return normalised({across(x, z), up, across(z, x)});
}

struct Surfaces {
  Floats distance;
  Vectors albedo;
  Floats glow, roughness, metal, clearness;
  Vectors normal;
  Ints substance, shape;

  HWY_INLINE explicit Surfaces(const SurfaceWords& words)
      : distance(asFloats(words.distance)),
        albedo(toLinear(unitByte(words.paint, 0)), toLinear(unitByte(words.paint, 1)),
               toLinear(unitByte(words.paint, 2))),
        glow(squared(unitByte(words.paint, 3)) * voxel::kBrightestGlow),
        roughness(unitByte(words.finish, 0)),
        metal(unitByte(words.finish, 1)),
        clearness(unitByte(words.finish, 2)),
        normal(unpackNormal(words.shape)),
        substance(hn::ShiftRight<24>(words.finish)),
        shape(words.shape) {}

  static HWY_INLINE Floats toLinear(Floats srgb) {
    return srgb * (srgb * (srgb * (srgb * -0.2067f + 0.7345f) + 0.4156f) + 0.0566f);
  }

  HWY_INLINE Mask exists() const { return above(distance, 0); }
  HWY_INLINE Mask is(voxel::Substance kind) const { return equals(substance, static_cast<int>(kind)); }
  HWY_INLINE Floats field(int shift, int mask) const { return toFloats(hn::ShiftRightSame(shape, shift) & ints(mask)); }
  HWY_INLINE Floats isLit(int light) const { return field(voxel::Contacts::kLitShift + light, 1); }
  HWY_INLINE Floats moves() const { return field(voxel::Contacts::kMovingShift, 1); }
  /// The share of the ambient light that the neighbouring voxels leave.
  HWY_INLINE Floats openness() const {
    return 0.5f +
           field(voxel::Contacts::kOpennessShift, voxel::Surface::kFullyOpen) * (0.5f / voxel::Surface::kFullyOpen);
  }
  HWY_INLINE Vectors reflectance() const { return mix(vec3(kDielectricReflectance), albedo, metal); }
  HWY_INLINE Mask shines() const { return hn::Or(below(roughness, 0.6f), above(metal, 0)); }

  HWY_INLINE Vectors reflected(const Vectors& toEye, const Vectors& toLight) const {
    const Floats facing = dot(normal, toLight);
    const Floats shiningThrough = clearness * (0.2f + 1.2f * squared(unit(-dot(toEye, toLight))));
    const Vectors ofLeaf = albedo * (Vectors(kThroughLeaf) * shiningThrough + (0.3f + 0.24f * facing));

    const Vectors halfway = toLight + toEye;
    const Floats halfwaySquared = dot(halfway, halfway) + 1e-4f;
    const Floats alpha = most(squared(roughness), 0.03f);
    const Floats spread = squared(dot(normal, halfway)) / halfwaySquared * (squared(alpha) - 1) + 1;
    const Floats glossy = squared(alpha) * (1 - alpha) / (squared(spread) * most(halfwaySquared, 0.4f));
    const Vectors ofSolid = (albedo * (1 - metal) + reflectance() * glossy) * unit(facing);
    return pick(is(voxel::Substance::Foliage), ofLeaf, ofSolid);
  }

  HWY_INLINE Vectors matteShare() const {
    const Vectors ofLeaf = lower(albedo * (Vectors(kThroughLeaf) * (1.6f * clearness) + 1.2f), vec3(0.95f));
    return pick(is(voxel::Substance::Foliage), ofLeaf, albedo * (1 - metal));
  }

  HWY_INLINE Vectors mirroredShare(const Vectors& direction) const {
    const Floats grazing = 1 - unit(-dot(direction, normal));
    const Floats smoothness = 1 - roughness;
    const Vectors headOn = reflectance();
    const Floats secondFace = choose(is(voxel::Substance::Glass), kDielectricReflectance, 0);
    return lower(
        headOn + higher(Vectors(smoothness) - headOn, vec3(0)) * (fourthPower(grazing) * smoothness) + secondFace,
        vec3(1));
  }

  HWY_INLINE Vectors tint() const { return mix(vec3(1), albedo * (1 / most(albedo.largest(), 0.01f)), 0.7f); }
};

inline void ripple(Surfaces& surface, const Vectors& position, const Atmosphere& air, float seconds, float wind) {
  const Floats pliancy = choose(surface.is(voxel::Substance::Foliage), kLeafPliancy, surface.clearness) *
                         unit(1.5f - surface.distance * 0.01f);
  if (!anyAbove(pliancy, 0)) return;
  const vec2 drift = kWind * (kGustSpeed * seconds);
  const Floats gust = air.softNoiseAt((position.x - drift.x) * (1.0f / 16), (position.z - drift.y) * (1.0f / 16));
  surface.albedo = surface.albedo * (1 + pliancy * wind * (2 * gust - 1));
}

/// Changes only the surfaces that are `inAir`, and not under water.
inline void weather(Surfaces& surface, const Vectors& position, Mask inAir, const Atmosphere& air,
                    const Conditions& conditions) {
  const Floats exposed = choose(inAir, surface.isLit(voxel::kSkyBit), 0);
  const Floats patches = air.softNoiseAt(position.x * (1.0f / 16), position.z * (1.0f / 16));
  const Floats wet = conditions.wetness * exposed;
  const Floats bare = unit((surface.albedo.x / (surface.albedo.y + 1e-3f) - 0.9f) * 5);
  const Floats puddle = ease(0.45f, 0.6f, patches) * ease(0.9f, 0.98f, surface.normal.y);
  surface.roughness = least(surface.roughness, blend(1, blend(0.52f, 0.1f, puddle), wet * bare));
  const Floats upward =
      choose(surface.is(voxel::Substance::Foliage), 0.35f + 0.65f * surface.normal.y, surface.normal.y);
  const Floats snow = exposed * ease(0, 0.2f, conditions.snow * 1.3f + upward * 0.7f - patches * 0.5f - 1.1f);
  surface.albedo = mix(surface.albedo * (1 - 0.28f * wet), kSnowAlbedo, snow);
  surface.metal = surface.metal * (1 - snow);
  surface.clearness = surface.clearness * (1 - snow);
}

}  // namespace aleph::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
