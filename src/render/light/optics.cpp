// Every lane of a vector gets the same point, and the first one is read.
#include "render/light/optics.h"

#include "core/simd_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/light/optics.cpp"
#include <hwy/foreach_target.h>

#include "render/cpu/material-inl.h"
#include "render/cpu/water-inl.h"

HWY_BEFORE_NAMESPACE();
namespace aleph::render::HWY_NAMESPACE {
namespace {

HWY_INLINE float firstOf(Floats values) { return hn::GetLane(values.lanes); }
HWY_INLINE vec3 firstOf(const Vectors& values) { return {firstOf(values.x), firstOf(values.y), firstOf(values.z)}; }

HWY_INLINE Surfaces surfacesOf(const voxel::Surface& surface) {
  const auto words = std::bit_cast<std::array<int32_t, 4>>(surface);
  return Surfaces({ints(words[0]), ints(words[1]), ints(words[2]), ints(words[3])});
}

class LaneOptics final : public Optics {
 public:
  LaneOptics(const FrameUniforms& frame, const SkyPlanes& sky, const Conditions& conditions)
      : frame_(frame), conditions_(conditions), air_(frame, sky, Quality::High) {}

  Vertex vertexOf(const voxel::Hit& hit, vec3 direction) const override {
    Surfaces surface = surfacesOf(hit.surface);
    if (conditions_.covers() && hit.surface.substance < voxel::Substance::Glass)
      weather(surface, hit.point, surface.exists(), air_, conditions_);
    Vectors mirrorShare = pick(surface.shines(), surface.mirroredShare(direction), vec3(0));
    if (hit.surface.substance == voxel::Substance::Water) {
      const Vectors2 slope =
          water_.wavesAt(hit.point, glm::distance(hit.point, frame_.eye), surface.normal, 1, conditions_.downfall.rain)
              .slope;
      surface.normal = normalised({-slope.x, 1, -slope.y});
      mirrorShare = Vectors(Water::reflectance(direction, surface.normal));
    }
    return {hit,
            firstOf(surface.normal),
            firstOf(surface.albedo),
            firstOf(surface.albedo * surface.glow),
            firstOf(surface.matteShare()),
            firstOf(mirrorShare),
            firstOf(surface.tint()),
            firstOf(surface.roughness),
            firstOf(surface.metal),
            firstOf(surface.clearness),
            firstOf(surface.openness())};
  }

  vec3 reflected(const Vertex& vertex, vec3 toEye, vec3 toLight) const override {
    Surfaces surface = surfacesOf(vertex.surface);
    surface.normal = vertex.normal;
    surface.albedo = vertex.albedo;
    surface.roughness = vertex.roughness;
    surface.metal = vertex.metal;
    surface.clearness = vertex.clearness;
    return firstOf(surface.reflected(toEye, toLight));
  }

  vec3 sunlightAt(vec3 point) const override {
    if (conditions_.cloudShadows == 0) return frame_.lightColour;
    return frame_.lightColour * firstOf(blend(1, air_.cloudShadow(point), conditions_.cloudShadows));
  }

  vec3 skyLight(vec3 point, vec3 direction) const override {
    if (frame_.isStudio != 0) return frame_.skyLight;
    if (direction.y < 0 && frame_.skyAllAround == 0) return vec3(0);
    return firstOf(air_.reflectedSky(point, vec3(direction.x, std::abs(direction.y), direction.z)));
  }

  vec3 wholeSky(vec3 direction) const override { return firstOf(air_.wholeSky(direction)); }

  vec3 applyHaze(vec3 colour, vec3 direction, float distance) const override {
    return firstOf(air_.applyHaze(colour, direction, distance));
  }

  vec3 haloOf(const voxel::PointLight& lamp, vec3 direction, float distance) const override {
    return lamp.colour * firstOf(air_.haloOf(lamp, direction, distance));
  }

  vec3 mistLight(vec3 direction) const override { return firstOf(air_.mistLight(direction)); }

 private:
  const FrameUniforms& frame_;
  const Conditions& conditions_;
  Atmosphere air_;
  Water water_{frame_, air_, Quality::High};
};

}  // namespace

std::unique_ptr<Optics> makeOptics(const FrameUniforms& frame, const SkyPlanes& sky, const Conditions& conditions) {
  return std::make_unique<LaneOptics>(frame, sky, conditions);
}

}  // namespace aleph::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace aleph::render {

HWY_EXPORT(makeOptics);

std::unique_ptr<Optics> Optics::of(const FrameUniforms& frame, const SkyPlanes& sky, const Conditions& conditions) {
  return HWY_DYNAMIC_DISPATCH(makeOptics)(frame, sky, conditions);
}

}  // namespace aleph::render
#endif
