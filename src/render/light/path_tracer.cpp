#include "render/light/path_tracer.h"

#include <utility>

#include <glm/exponential.hpp>

#include "render/look.h"
#include "voxel/picture.h"

namespace aleph::render {
namespace {

using voxel::Glass;
using voxel::Ray;
using voxel::Substance;

constexpr float kGlassIndex = 1.5f;
constexpr float kWaterIndex = 1.33f;
constexpr float kInside = 0.05f;  // Cells between a face of glass and the rays that start from it.

float largestOf(vec3 colour) { return std::max({colour.r, colour.g, colour.b}); }

Ray leaving(const Vertex& vertex, vec3 direction) {
  return voxel::rayLeaving(vertex.surface.substance, vertex.departure, vertex.cellSize, direction);
}

vec3 facingOf(const Vertex& vertex) { return vertex.is(Substance::Foliage) ? vec3(0) : vertex.normal; }

/// What a light from one direction counts for in the light from all around: a leaf's sphere has four times its shadow's
/// area.
float slantOf(const Vertex& vertex, vec3 toLight) {
  return vertex.is(Substance::Foliage) ? 0.25f : std::max(dot(vertex.normal, toLight), 0.0f);
}

/// A normal of GGX's distribution, as that of a sphere's point which is squeezed (Dupuy and Benyoub, 2023).
vec3 facetOf(const Vertex& vertex, vec3 direction, vec2 chance) {
  const vec3 cosine = normalize(vertex.normal + voxel::kInsideSphere * Sampler::onSphere(chance));
  const vec3 upright = vertex.normal * dot(cosine, vertex.normal);
  const vec3 facet = normalize(upright + (cosine - upright) * square(vertex.roughness));
  return dot(facet, direction) < 0 ? facet : vertex.normal;
}

vec3 throughWater(float clearness, float metres) { return glm::pow(vec3(clearness + 0.01f), kWaterDimming * metres); }

}  // namespace

PathTracer::PathTracer(const LitScene& lit, const voxel::Detail& detail, std::vector<voxel::Cast>* log)
    : lit_(lit), optics_(Optics::of(lit.frame, lit.sky, lit.conditions)), caster_(lit.scene, detail, log) {}

std::optional<Vertex> PathTracer::vertexAlong(const Ray& ray, Glass glass, float reach) {
  return vertexAt(caster_.nearest(ray, reach, glass), ray.direction);
}

std::optional<Vertex> PathTracer::vertexAt(std::optional<voxel::Hit> hit, vec3 direction) {
  if (!hit) return std::nullopt;
  if (lit_.conditions.covers()) {
    const Ray upward = voxel::rayLeaving(hit->surface.substance, hit->departure, hit->cellSize, {0, 1, 0});
    if (caster_.passage(upward, voxel::kFarthest) == voxel::Passage::Clear) hit->surface.lit = 1 << voxel::kSkyBit;
  }
  return optics_->vertexOf(*hit, direction);
}

std::optional<Vertex> PathTracer::next(Path& path) {
  const std::optional<Vertex> vertex = vertexAlong(path.ray, std::exchange(path.glass, Glass::Stops));
  if (path.waterClearness) path.weight *= throughWater(*path.waterClearness, vertex ? vertex->surface.distance : 0);
  return vertex;
}

/// Of the glass and water along a ray that meets nothing else.
vec3 PathTracer::dimming(Ray ray, float reach) {
  constexpr int kMostPanes = 8;
  vec3 share(1);
  for (int pane = 0; pane < kMostPanes && reach > 0; ++pane) {
    const std::optional<voxel::Hit> hit = caster_.nearest(ray, reach, Glass::Stops);
    if (!hit || hit->surface.substance < Substance::Glass) break;
    const Vertex glass = optics_->vertexOf(*hit, ray.direction);
    if (glass.is(Substance::Water)) return share * throughWater(glass.clearness, hit->surface.distance);
    share *= glass.tint * glass.clearness;
    const Ray inside{ray.at(hit->surface.distance + kInside * hit->cellSize), ray.direction};
    const float passed = hit->surface.distance + caster_.exitFrom(*hit, inside).distance + 2 * kInside * hit->cellSize;
    ray.origin = ray.at(passed);
    reach -= passed;
  }
  return share;
}

vec3 PathTracer::transmittance(const Ray& ray, float reach) {
  const voxel::Passage passage = caster_.passage(ray, reach);
  if (passage == voxel::Passage::ThroughGlass) return dimming(ray, reach);
  return vec3(passage == voxel::Passage::Clear ? 1 : 0);
}

/// The share of a lamp's light that arrives, or the light of the glowing voxels that were aimed at.
vec3 PathTracer::emittedAlong(const Vertex& vertex, const EmitterSample& sample) {
  const Ray ray = leaving(vertex, sample.direction);
  if (sample.isLamp())
    return transmittance(ray, std::max(sample.distance - distance(ray.origin, vertex.departure), 0.0f));
  const std::optional<voxel::Hit> hit = caster_.nearest(ray, sample.distance, Glass::Passes);
  if (!hit || hit->slot != sample.slot || hit->surface.emission == 0 || !lit_.emitters.covers(*hit)) return vec3(0);
  const geometry::Box cell{vec3(hit->cell << hit->level) + 0.5f, vec3((hit->cell + 1) << hit->level) - 0.5f};
  if (!cell.overlaps(sample.cells)) return vec3(0);
  const vec3 glow = optics_->vertexOf(*hit, ray.direction).glow * sample.share;
  return lit_.scene.hasGlass() ? glow * dimming(ray, hit->surface.distance) : glow;
}

/// One ray to the sun, and one to a lamp or a glow. Returns what the sun has added.
vec3 PathTracer::addDirectLight(Path& path, const Vertex& vertex, vec3 matteShare, Sampler& sampler) {
  const vec3 toEye = -path.ray.direction;
  const float radius = lit_.frame.isStudio != 0 ? kKeyRadius : kSunRadius;
  const vec3 toSun = normalize(lit_.frame.toLight + Sampler::onSphere(sampler.inSquare()) * radius);
  vec3 sunlight(0);
  if (slantOf(vertex, toSun) > 0 && lit_.frame.lightColour != vec3(0)) {
    sunlight = transmittance(leaving(vertex, toSun), voxel::kFarthest);
    if (sunlight != vec3(0))
      sunlight *= path.weight * optics_->sunlightAt(vertex.point) * optics_->reflected(vertex, toEye, toSun);
  }
  path.found.daylight += sunlight;

  const std::optional<EmitterSample> sample = lit_.emitters.sample(vertex.departure, facingOf(vertex), sampler);
  if (!sample || slantOf(vertex, sample->direction) == 0) return sunlight;
  const vec3 response = sample->isLamp() ? sample->light * optics_->reflected(vertex, toEye, sample->direction)
                                         : matteShare * slantOf(vertex, sample->direction);
  if (response != vec3(0)) path.found.lamps += path.weight * response * emittedAlong(vertex, *sample);
  return sunlight;
}

void PathTracer::reflect(Path& path, const Vertex& vertex, vec2 chance) const {
  const vec3 mirrored = glm::reflect(path.ray.direction, facetOf(vertex, path.ray.direction, chance));
  path.ray = leaving(vertex, dot(mirrored, vertex.normal) < 0 ? glm::reflect(mirrored, vertex.normal) : mirrored);
  path.hasSampledEmitters = false;
}

/// At an opaque surface. Returns what the sun has added.
vec3 PathTracer::scatter(Path& path, const Vertex& vertex, Sampler& sampler) {
  const vec2 chance = sampler.inSquare();
  const vec3 matte = vertex.matteShare * (1.0f - vertex.mirrorShare);
  const vec3 sunlight = addDirectLight(path, vertex, matte, sampler);
  const float mirrorOdds = largestOf(vertex.mirrorShare) / (largestOf(vertex.mirrorShare) + largestOf(matte) + 1e-9f);
  if (sampler.next() < mirrorOdds) {
    path.weight *= vertex.mirrorShare / mirrorOdds;
    reflect(path, vertex, chance);
  } else {
    path.weight *= matte / (1 - mirrorOdds);
    path.ray =
        leaving(vertex, voxel::scatteredFrom(vertex.surface.substance, vertex.normal, Sampler::onSphere(chance)));
    path.hasSampledEmitters = true;
  }
  return sunlight;
}

/// Takes a path into a block of glass, and on to the next thing that it meets: inside, or after it has found a way out.
std::optional<Vertex> PathTracer::crossGlass(Path& path, const Vertex& entry, vec3 normal) {
  constexpr int kMostReflections = 12;
  const float clearance = kInside * entry.cellSize;
  path.ray = {entry.point - entry.normal * clearance, glm::refract(path.ray.direction, normal, 1 / kGlassIndex)};
  for (int reflection = 0;; ++reflection) {
    const voxel::GlassExit exit = caster_.exitFrom(entry, path.ray);
    if (auto met = vertexAlong(path.ray, Glass::Passes, exit.distance + 4 * clearance)) return met;
    const vec3 point = path.ray.at(exit.distance);
    const vec3 outward =
        glm::refract(path.ray.direction, -exit.normal, reflection < kMostReflections ? kGlassIndex : 1);
    if (outward != vec3(0)) {
      path.ray = {point + exit.normal * clearance, outward};
      return next(path);
    }
    path.ray = {point - exit.normal * clearance, glm::reflect(path.ray.direction, exit.normal)};
  }
}

std::optional<Vertex> PathTracer::meetGlass(Path& path, const Vertex& vertex, Sampler& sampler) {
  const vec2 chance = sampler.inSquare();
  const float mirrorOdds = std::min(luminanceOf(vertex.mirrorShare), 0.99f);
  if (sampler.next() < mirrorOdds) {
    path.weight *= vertex.mirrorShare / mirrorOdds;
    reflect(path, vertex, chance);
    return next(path);
  }
  path.weight *= (1.0f - vertex.mirrorShare) / (1 - mirrorOdds);
  if (sampler.next() < vertex.clearness) {
    path.weight *= vertex.tint;
    return crossGlass(path, vertex, facetOf(vertex, path.ray.direction, chance));
  }
  Vertex cloudy = vertex;
  cloudy.mirrorShare = vec3(0);
  scatter(path, cloudy, sampler);
  return next(path);
}

// Only the surface has voxels. What its depth takes of the bed's light, its murk gives back, as if from the surface.
std::optional<Vertex> PathTracer::meetWater(Path& path, const Vertex& vertex, Sampler& sampler) {
  const vec3 direction = path.ray.direction;
  if (direction.y > 0) {
    if (!path.waterClearness) path.weight *= throughWater(vertex.clearness, vertex.surface.distance);
    const vec3 outward = glm::refract(direction, vec3(0, -1, 0), kWaterIndex);
    const bool escapes = outward != vec3(0);
    path.ray = {vertex.point, escapes ? outward : glm::reflect(direction, vec3(0, 1, 0))};
    path.waterClearness = escapes ? std::nullopt : std::optional(vertex.clearness);
    path.glass = Glass::Passes;
    return next(path);
  }
  Vertex glossy = vertex, murky = vertex;
  glossy.albedo = murky.mirrorShare = vec3(0);
  murky.roughness = 1;
  addDirectLight(path, glossy, vec3(0), sampler);
  if (sampler.next() < vertex.mirrorShare.r) {
    const vec3 mirrored = glm::reflect(direction, vertex.normal);
    path.ray = {vertex.departure, {mirrored.x, std::abs(mirrored.y), mirrored.z}};
    path.hasSampledEmitters = false;
    return next(path);
  }
  const Ray down{vertex.point, glm::refract(direction, vertex.normal, 1 / kWaterIndex)};
  const std::optional<Vertex> bed = vertexAlong(down, Glass::Passes);
  const vec3 clear = bed ? throughWater(vertex.clearness, bed->surface.distance) : vec3(0);
  const float bedOdds = std::min(luminanceOf(clear), 0.99f);
  if (sampler.next() < bedOdds) {
    path.ray = down;
    path.weight *= clear / bedOdds;
    path.waterClearness = vertex.clearness;
    return bed;
  }
  path.weight *= (1.0f - clear) / (1 - bedOdds);
  scatter(path, murky, sampler);
  return next(path);
}

void PathTracer::follow(Path& path, std::optional<Vertex> vertex, Sampler& sampler, vec3* firstSunlight) {
  constexpr int kSureBounces = 24;     // After these, even a path that loses nothing may end.
  constexpr float kSureWeight = 0.5f;  // Russian roulette spares a path that weighs more.
  for (int bounce = 0; vertex; ++bounce) {
    if (vertex->glow != vec3(0) && !(path.hasSampledEmitters && lit_.emitters.covers(*vertex)))
      path.found.lamps += path.weight * vertex->glow;
    const bool isOpaque = !vertex->isSeeThrough();
    if (isOpaque) {
      const vec3 sunlight = scatter(path, *vertex, sampler);
      if (bounce == 0 && firstSunlight != nullptr) *firstSunlight = sunlight;
    } else {
      vertex = vertex->is(Substance::Water) ? meetWater(path, *vertex, sampler) : meetGlass(path, *vertex, sampler);
    }
    const float survival = std::min(largestOf(path.weight) / kSureWeight, bounce < kSureBounces ? 1 : 0.95f);
    if (!(sampler.next() < survival)) return;
    path.weight /= survival;
    if (isOpaque) vertex = next(path);
  }
  path.found.daylight += path.weight * optics_->skyLight(path.ray.origin, path.ray.direction);
}

vec3 PathTracer::airLight(const Ray& ray, float distance, Sampler& sampler) {
  const FrameUniforms& frame = lit_.frame;
  vec3 light(0);
  for (voxel::PointLight lamp : lit_.emitters.tracedLamps()) {
    lamp.position += frame.eye - ray.origin;  // A halo is worked out from the eye.
    const vec3 aside = cross(lamp.position - frame.eye, ray.direction);
    if (dot(aside, aside) < square(kHaloReach)) light += optics_->haloOf(lamp, ray.direction, distance);
  }
  const float metres = std::min(distance, kMistReach);
  const vec3 point = ray.at(metres * sampler.next());
  if (frame.mistDensity == 0) return light;
  return light + optics_->mistLight(ray.direction) * metres * transmittance({point, frame.toLight}, voxel::kFarthest);
}

void PathTracer::see(std::span<const Ray> rays, std::span<Sampler> samplers, std::span<Seen> seen) {
  std::array<std::optional<voxel::Hit>, voxel::kPacketRays> hits;
  caster_.nearest(rays, hits);
  for (size_t ray = 0; ray < rays.size(); ++ray)
    seen[ray] = see(rays[ray], vertexAt(hits[ray], rays[ray].direction), samplers[ray]);
}

PathTracer::Seen PathTracer::see(const Ray& ray, const std::optional<Vertex>& first, Sampler& sampler) {
  Path path{ray};
  if (!first) return {optics_->wholeSky(ray.direction) + airLight(ray, kLandEnds, sampler)};
  const float distance = first->surface.distance;
  follow(path, first, sampler);
  return {optics_->applyHaze(path.found.total(), ray.direction, distance) + airLight(ray, distance, sampler),
          distance,
          facingOf(*first),
          first->isSeeThrough() ? vec3(1) : first->albedo,
          first->glow,
          lit_.scene.entities().at(first->slot).role == voxel::Role::Ground};
}

// Only the ground's surface has voxels, so a point with none below it is buried. A cave has a floor.
std::optional<PathTracer::Seen> PathTracer::cutAt(const Ray& ray) {
  constexpr vec3 kUpward{0.01f, 0.9998f, 0.017f};  // Straight up, a ray could slip along the seam of two chunks.
  const auto isOpenToward = [&](vec3 direction) {
    return caster_.passage({ray.origin, direction}, voxel::kFarthest) == voxel::Passage::Clear;
  };
  if (!isOpenToward(-kUpward) || isOpenToward(kUpward)) return std::nullopt;
  const vec3 light = lit_.frame.skyLight + lit_.frame.lightColour * kSunOnCut;
  return Seen{.colour = kCutEarth * light,
              .distance = kNearPlane,
              .normal = -ray.direction,
              .albedo = kCutEarth,
              .isGround = true};
}

Gathered PathTracer::gather(const Vertex& vertex, Sampler& sampler) {
  const vec3 direction =
      voxel::scatteredFrom(vertex.surface.substance, vertex.normal, Sampler::onSphere(sampler.inSquare()));
  Path path{.ray = leaving(vertex, direction), .hasSampledEmitters = true};
  if (const std::optional<EmitterSample> sample = lit_.emitters.sample(vertex.departure, facingOf(vertex), sampler)) {
    const vec3 response = (sample->isLamp() ? sample->beyondReach : vec3(1)) * slantOf(vertex, sample->direction);
    if (response != vec3(0)) path.found.lamps = response * emittedAlong(vertex, *sample);
  }
  Gathered gathered;
  const std::optional<Vertex> first = next(path);
  if (first && !first->isSeeThrough()) {
    gathered.distance = first->surface.distance;
    gathered.matteShare = first->matteShare;
  }
  follow(path, first, sampler, &gathered.sunlight);
  gathered.light = path.found;
  return gathered;
}

}  // namespace aleph::render
