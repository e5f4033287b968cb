// The twin of atmosphere.wgsl and heavens.wgsl, whose comments hold here too.
#if defined(ALEPH_RENDER_CPU_ATMOSPHERE) == defined(HWY_TARGET_TOGGLE)
#ifdef ALEPH_RENDER_CPU_ATMOSPHERE
#undef ALEPH_RENDER_CPU_ATMOSPHERE
#else
#define ALEPH_RENDER_CPU_ATMOSPHERE
#endif

#include "core/options.h"
#include "render/cpu/fetching-inl.h"
#include "render/cpu/sky_planes.h"
#include "render/tiling_noise.h"
#include "voxel/instance.h"

HWY_BEFORE_NAMESPACE();
namespace aleph::render::HWY_NAMESPACE {

/// Premultiplied.
struct Veil {
  Vectors colour;
  Floats opacity;
};

class Atmosphere {
 public:
  Atmosphere(const FrameUniforms& frame, const SkyPlanes& sky, Quality quality)
      : frame_(frame), table_(sky.table()), noise_(sky.noise()), quality_(quality) {}

  /// The tiling noise's red, blue and alpha, at a mip that is a whole number.
  HWY_INLINE Vectors noiseAt(Floats u, Floats v, Ints mip) const {
    const Ints side = hn::Shr(ints(kNoiseSide), mip);
    const Floats x = fraction(u) * toFloats(side) - 0.5f, y = fraction(v) * toFloats(side) - 0.5f;
    const auto wrapped = [&](Floats place) HWY_ATTR { return toInts(roundedDown(place)) & (side - ints(1)); };
    const Ints firstRow = ints(2 * kNoiseSide) - side - side + mip;
    const Fetcher corner((firstRow + wrapped(y)) * ints(noise_.stride()) + wrapped(x));
    const auto texel = [&](int right, int down) HWY_ATTR {
      const Ints bytes = toInts(corner.from(noise_, right, down));
      return Vectors(unitByte(bytes, 0), unitByte(bytes, 1), unitByte(bytes, 2));
    };
    return mix(mix(texel(0, 0), texel(1, 0), fraction(x)), mix(texel(0, 1), texel(1, 1), fraction(x)), fraction(y));
  }

  HWY_NOINLINE Floats softNoiseAt(Floats u, Floats v) const { return noiseAt(u, v, ints(0)).x; }

  HWY_NOINLINE Vectors clearSky(const Vectors& direction) const {
    const vec2 light(frame_.toLight.x, frame_.toLight.z);
    const Floats lengths = (squared(direction.x) + squared(direction.z)) * glm::dot(light, light);
    const Floats bearing = (direction.x * light.x + direction.z * light.y) / root(lengths + 1e-9f);
    constexpr float kLast = Daylight::kTableSide - 1;
    return Footprint::at(root(unit(0.5f - 0.5f * bearing)) * kLast, root(unit(direction.y)) * kLast, table_[0])
        .bilinear(table_);
  }

  HWY_INLINE Vectors applyHaze(const Vectors& colour, const Vectors& direction, Floats distance) const {
    if (frame_.isStudio != 0 || !anyAbove(distance, kClearAir)) return colour;
    const float eyeHeight = std::max(frame_.eye.y + frame_.skyOrigin.y, 0.0f) / kHazeScaleHeight;
    const Floats rise = direction.y * distance * (1 / kHazeScaleHeight) + 1e-4f;
    const Floats meanDensity = (atEye_ - exponential(-most(eyeHeight + rise, -1))) / rise;
    const Floats density = choose(below(magnitude(rise), 0.01f), atEye_, meanDensity);
    const Floats inSight =
        1 - ease(0.7f * kLandEnds, kLandEnds, distance * root(squared(direction.x) + squared(direction.z)));
    const vec3 perMetre = kHazePerMetre.g * frame_.haze + (kHazePerMetre - kHazePerMetre.g);
    const Floats lifted = most(direction.y, kHazeLift * ramp(0.7f * kLandEnds, 0, distance));
    return mix(clearSky({direction.x, lifted, direction.z}), colour,
               exponentials(Vectors(-perMetre) * (density * most(distance - kClearAir, 0))) * inSight);
  }

  /// What a lamp's light adds to the air along a ray from the eye.
  HWY_INLINE Floats haloOf(const voxel::PointLight& lamp, const Vectors& direction, Floats distance) const {
    const vec3 toLamp = lamp.position - frame_.eye;
    const float reach = std::min(lamp.range, kHaloReach);
    const Floats along = dot(direction, toLamp);
    const Floats aside = root(most(glm::dot(toLamp, toLamp) - squared(along), 0) + square(lamp.radius));
    if (!any(below(aside, reach))) return 0;
    const auto angleTo = [&](Floats end) HWY_ATTR { return end / (magnitude(end) + aside); };
    const float density = frame_.haloDensity * smoothstep(0.5f, kHaloReach, glm::length(toLamp));
    return (angleTo(distance - along) + angleTo(along)) * fourthPower(unit(1 - aside * (1 / reach))) * density / aside;
  }

  /// What a metre of sunlit mist adds to a ray: Schlick's form of Henyey and Greenstein's phase function.
  HWY_INLINE Vectors mistLight(const Vectors& direction) const {
    return Vectors(frame_.lightColour * frame_.mistDensity) * (1 / squared(1 - 0.72f * dot(direction, frame_.toLight)));
  }

  HWY_INLINE Floats cloudShadow(const Vectors& position) const {
    return 1 - 0.72f * ease(0.02f, 0.13f, cloudBody(cloudPlace(position, frame_.toLight)));
  }

  HWY_INLINE Vectors reflectedSky(const Vectors& position, const Vectors& direction) const {
    const Vectors sky = clearSky(direction);
    if (quality_ == Quality::Low) {
      const Floats opacity = ease(0, 0.13f, cloudBody(cloudPlace(position, direction))) * ease(0, 0.25f, direction.y);
      return mix(sky, frame_.skyLight * 1.1f + frame_.lightColour * 0.26f, opacity);
    }
    const Veil cloud = clouds(position, direction, sky);
    return sky * (1 - cloud.opacity) + cloud.colour;
  }

  HWY_INLINE Vectors ambientLight(const Vectors& normal) const {
    const vec3 cloudLight = frame_.lightColour * (0.2f * frame_.cloudCover);
    const vec3 ground = kGroundAlbedo * (frame_.lightColour * frame_.toLight.y + frame_.skyLight);
    return mix(Vectors(ground), frame_.skyLight + cloudLight, 0.55f + 0.45f * normal.y);
  }

  /// What a ray from the eye shows that meets nothing.
  HWY_NOINLINE Vectors wholeSky(const Vectors& direction) const {
    if (frame_.isStudio != 0) return frame_.backdrop;
    const Vectors sky = clearSky(direction);
    Vectors beyond = sunOrMoon(direction) * ease(-0.01f, 0.01f, direction.y);
    if (frame_.night > 0) beyond += stars(direction) * (frame_.night * ease(0, 0.2f, direction.y));
    const Veil cloud = clouds(frame_.eye, direction, sky);
    const Floats open = 1 - cloud.opacity;
    return (sky + beyond * open) * open + cloud.colour;
  }

 private:
  HWY_INLINE Vectors2 cloudPlace(const Vectors& position, const Vectors& direction) const {
    const Vectors start = position + Vectors(frame_.skyOrigin);
    const Floats distance = most(kCloudHeight - start.y, 600) / (direction.y + 0.04f);
    const vec2 drift = kWind * frame_.seconds;
    return {(start.x + direction.x * distance + drift.x) * (1.0f / kCloudPeriod),
            (start.z + direction.z * distance + drift.y) * (1.0f / kCloudPeriod)};
  }

  HWY_INLINE Floats cloudBody(const Vectors2& place) const {
    return softNoiseAt(place.x * 2, place.y * 2) + (frame_.cloudCover * 0.6f - 0.82f);
  }

  HWY_NOINLINE Veil clouds(const Vectors& position, const Vectors& direction, const Vectors& sky) const {
    const Vectors upward(direction.x, most(direction.y, 0), direction.z);
    const Vectors2 place = cloudPlace(position, upward);
    const Floats body = cloudBody(place);
    if (!anyAbove(body, -kWispDepth / 2)) return {vec3(0), 0};
    const Floats thickness = body + (softNoiseAt(place.y * 13, place.x * 13) - 0.5f) * kWispDepth;
    const vec3 step = frame_.toLight * (420.0f / kCloudPeriod);
    const Floats towardLight = cloudBody({place.x + step.x, place.y + step.z});
    const Floats lit = unit(0.72f + (thickness - towardLight) * 3.2f - thickness * 2.6f);
    const Floats silverLining = fourthPower(unit(dot(direction, frame_.toLight))) * unit(1 - thickness * 7);
    const Vectors colour =
        Vectors(frame_.lightColour) * (0.07f + 0.34f * lit + 0.5f * silverLining) + Vectors(frame_.skyLight * 1.1f);
    const Floats opacity = ease(0, 0.13f, thickness) * ease(0, 0.07f, upward.y);
    const Floats throughFog = ease(-0.06f, 0.28f, upward.y) * (1 / (0.99f + 0.01f * frame_.haze));
    return {mix(sky, colour, throughFog) * opacity, opacity};
  }

  HWY_INLINE Vectors stars(const Vectors& direction) const {
    const Vectors cell(roundedDown(direction.x * kStarCells), roundedDown(direction.y * kStarCells),
                       roundedDown(direction.z * kStarCells));
    const auto scrambled = [](Floats place, uint32_t by)
                               HWY_ATTR { return hn::BitCast(BitsTag(), toInts(place)) * bits(by); };
    Bits state = scrambled(cell.x, 0x8da6b343) + scrambled(cell.y, 0xd8163841) + scrambled(cell.z, 0xcb1ab31f);
    state = (state ^ hn::ShiftRight<15>(state)) * bits(0x2c1b3c6d);
    state = (state ^ hn::ShiftRight<12>(state)) * bits(0x297a2d39);
    const Ints random = hn::BitCast(IntTag(), state ^ hn::ShiftRight<15>(state));
    const Vectors star =
        normalised(cell + Vectors(unitByte(random, 0), unitByte(random, 1), unitByte(random, 2)) * 0.4f + 0.3f);
    const float radius =
        std::clamp(glm::length(frame_.rayPerRow) * frame_.size.y / frame_.outputSize.y * 0.8f, 0.0009f, 0.003f);
    const Floats point = unit(1 - lengthOf(star - direction) * (1 / radius));
    const Floats band = exponential(-22 * squared(dot(direction, kGalacticPole)));
    const Floats dust = softNoiseAt(direction.x / (1 + direction.y), direction.z / (1 + direction.y));
    const Floats brightness = exponential(logarithm(most(unitByte(random, 3), 0.1f)) *
                                          (kStarRarity.x + (kStarRarity.y - kStarRarity.x) * band)) *
                              kBrightestStar;
    const Vectors tint = mix(Vectors(vec3(1, 0.82f, 0.66f)), vec3(0.72f, 0.84f, 1), unitByte(random, 0));
    return tint * (point * brightness) + Vectors(vec3(0.016f, 0.016f, 0.022f)) * (band * dust * dust);
  }

  HWY_INLINE Vectors sunOrMoon(const Vectors& direction) const {
    const Vectors aside = (direction - Vectors(frame_.toLight)) * (1 / std::lerp(0.011f, 0.02f, frame_.moonlit));
    const Floats away = lengthOf(aside);
    Vectors face = frame_.lightColour * 14.0f;
    if (frame_.moonlit > 0.5f && any(below(away, 1))) {
      const Floats seas = softNoiseAt((aside.x + aside.z) * 0.17f, (aside.y + aside.x) * 0.17f);
      face = Vectors(vec3(1, 0.97f, 0.88f)) * (luminance(frame_.lightColour) * blend(3, 9, ease(0.35f, 0.6f, seas)));
    }
    return face * (1 - ease(0.9f, 1, away)) + Vectors(frame_.lightColour) * (0.9f / (1 + away * away * 0.35f));
  }

  const FrameUniforms& frame_;
  const Planes<3>& table_;
  const Plane& noise_;
  Quality quality_;
  float atEye_ =
      std::exp(-std::max(frame_.eye.y + frame_.skyOrigin.y, 0.0f) / kHazeScaleHeight);  // The haze's density.
};

}  // namespace aleph::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
