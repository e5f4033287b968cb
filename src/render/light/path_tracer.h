#pragma once

#include "render/light/emitters.h"
#include "render/light/optics.h"

namespace aleph::render {

/// What a path may meet.
struct LitScene {
  const voxel::Scene& scene;
  const Emitters& emitters;
  const FrameUniforms& frame;
  const SkyPlanes& sky;
  const Conditions& conditions;
};

/// Light, by where it came from.
struct Radiance {
  vec3 daylight{};  ///< The sun, the moon and the sky.
  vec3 lamps{};     ///< And all that glows.

  vec3 total() const { return daylight + lamps; }
};

/// One path's estimate of the light on a white surface, without what pixels trace of the sun and the lamps.
struct Gathered {
  Radiance light;
  // Of the first thing that it met, if that is opaque:
  float distance = geometry::kInfinity;
  vec3 matteShare{};
  vec3 sunlight{};  ///< The part of `light` that came from there straight from the sun.
};

/// A path tracer with next event estimation (Kajiya, 1986), on one thread. Its one bias is that shadow rays pass
/// straight through glass and water, dimmed.
class PathTracer {
 public:
  PathTracer(const LitScene& lit, const voxel::Detail& detail, std::vector<voxel::Cast>* log = nullptr);

  struct Seen {
    vec3 colour{};
    // Of the first thing that it met:
    float distance = 0;  ///< 0 for the sky.
    vec3 normal{};
    vec3 albedo{1};
    vec3 glow{};  ///< That part of `colour`.
    bool isGround = false;
  };

  /// What up to `voxel::kPacketRays` from the lens show, air and all. Each has a sampler, and a direction of length 1.
  void see(std::span<const voxel::Ray> rays, std::span<Sampler> samplers, std::span<Seen> seen);
  /// Where a ray without perspective starts in the ground, it shows the face of the cut.
  std::optional<Seen> cutAt(const voxel::Ray& ray);
  std::optional<Vertex> vertexAlong(const voxel::Ray& ray, voxel::Glass glass, float reach = voxel::kFarthest);
  Gathered gather(const Vertex& vertex, Sampler& sampler);

 private:
  struct Path {
    voxel::Ray ray;
    vec3 weight{1};
    bool hasSampledEmitters = false;  ///< Where it last scattered.
    voxel::Glass glass = voxel::Glass::Stops;
    std::optional<float> waterClearness;  ///< While it is under water.
    Radiance found;
  };

  Seen see(const voxel::Ray& ray, const std::optional<Vertex>& first, Sampler& sampler);
  std::optional<Vertex> vertexAt(std::optional<voxel::Hit> hit, vec3 direction);
  void follow(Path& path, std::optional<Vertex> vertex, Sampler& sampler, vec3* firstSunlight = nullptr);
  vec3 scatter(Path& path, const Vertex& vertex, Sampler& sampler);
  void reflect(Path& path, const Vertex& vertex, vec2 chance) const;
  std::optional<Vertex> meetGlass(Path& path, const Vertex& vertex, Sampler& sampler);
  std::optional<Vertex> meetWater(Path& path, const Vertex& vertex, Sampler& sampler);
  std::optional<Vertex> crossGlass(Path& path, const Vertex& entry, vec3 normal);
  std::optional<Vertex> next(Path& path);

  vec3 addDirectLight(Path& path, const Vertex& vertex, vec3 matteShare, Sampler& sampler);
  vec3 emittedAlong(const Vertex& vertex, const EmitterSample& sample);
  vec3 transmittance(const voxel::Ray& ray, float reach);
  vec3 dimming(voxel::Ray ray, float reach);
  vec3 airLight(const voxel::Ray& ray, float distance, Sampler& sampler);

  const LitScene& lit_;
  std::unique_ptr<Optics> optics_;
  voxel::RayCaster caster_;
};

}  // namespace aleph::render
