// The twin of voxel_shade.wgsl and voxel_light.wgsl, whose comments hold here too. A lane stands for a pixel of a row.
#include "core/simd_targets.h"
#include "render/cpu/cpu_frame.h"
#include "render/light/illumination.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/cpu/shading.cpp"
#include <hwy/foreach_target.h>

#include "render/cpu/light_cache-inl.h"
#include "render/cpu/water-inl.h"

HWY_BEFORE_NAMESPACE();
namespace aleph::render::HWY_NAMESPACE {
namespace {

using voxel::Layer;
using Lamps = std::span<const voxel::LampEntry>;

/// What all the light of some pixels has in common.
struct Sight {
  Vectors ray, direction, sunlight;
  Floats chance;
  ivec2 first;
  Lamps lamps;
};

class Shader {
 public:
  explicit Shader(const CpuFrame& frame) : frame_(frame) {}

  HWY_INLINE void shade(ivec2 first) const {
    const SurfaceWords solidWords = wordsFrom(Layer::Solid, first);
    const int tile = first.y / voxel::kTileSide * tilesAcross_ + first.x / voxel::kTileSide;
    const SurfaceWords glassWords = frame_.traced.mayHave(Layer::Glass, tile)
                                        ? wordsFrom(Layer::Glass, first)
                                        : SurfaceWords{ints(0), ints(0), ints(0), ints(0)};
    const Mask onGlass = above(asFloats(glassWords.distance), 0);
    const Floats depth = choose(onGlass, asFloats(glassWords.distance), asFloats(solidWords.distance));
    const Mask seen = above(depth, 0);
    if (frame_.conditions.showsSteps)
      return write(first, heatOf(byteOf(solidWords.paint, 0)), 1, choose(seen, depth, 1e3f));

    const Floats x = toFloats(counting(first.x)) + 0.5f;
    const float y = static_cast<float>(first.y) + 0.5f;
    const Vectors ray = rayThrough(uniforms_, x, y);
    const Vectors direction = normalised(ray);
    const Lamps lamps = frame_.traced.lamps.of(tile);
    const Floats range = choose(seen, depth * lengthOf(ray), kLandEnds);
    if (!any(seen)) return write(first, air_.wholeSky(direction) + airLight(x, y, lamps, direction, range), 1, depth);

    const float cloudShadows = frame_.conditions.cloudShadows;
    const Floats underClouds = cloudShadows > 0 ? blend(1, air_.cloudShadow(positionOf(ray, depth)), cloudShadows) : 1;
    const Sight sight{ray,   direction, Vectors(uniforms_.lightColour) * underClouds, pixelNoise(uniforms_, x, y),
                      first, lamps};
    const Surfaces solid(solidWords);
    const Mask onWater = any(onGlass) ? Surfaces(glassWords).is(voxel::Substance::Water) : onGlass;
    Vectors colour = pick(solid.exists(), shadeSolid(sight, solid, hn::Not(onGlass), hn::Not(onWater)), vec3(0));
    Floats trust = 1 - 2 * solid.moves();
    if (any(onGlass)) {
      const Surfaces glass(glassWords);
      const Mask onPane = hn::AndNot(onWater, onGlass);
      if (any(onWater)) {
        const Floats metresDeep = choose(solid.exists(), (solid.distance - depth) * magnitude(ray.y), 1e3f);
        colour = pick(onWater, shadeWater(sight, glass, colour, metresDeep), colour);
      }
      if (any(onPane))
        colour = pick(onPane, shadeGlass(sight, glass, pick(solid.exists(), colour, air_.clearSky(direction))), colour);
      trust = choose(onGlass, choose(onWater, kWaterTrust, 1) * (1 - 2 * glass.moves()), trust);
    }
    colour = air_.applyHaze(colour, direction, range);
    if (!all(seen)) colour = pick(seen, colour, air_.wholeSky(direction));
    write(first, colour + airLight(x, y, lamps, direction, range), trust, depth);
  }

 private:
  bool isTraced(Layer layer) const { return !frame_.traced[layer].empty(); }
  const int32_t* startOf(Layer layer) const { return reinterpret_cast<const int32_t*>(frame_.traced[layer].data()); }

  HWY_INLINE Vectors positionOf(const Vectors& ray, Floats depth) const { return ray * depth + Vectors(uniforms_.eye); }

  HWY_INLINE SurfaceWords wordsAt(Layer layer, Ints x, Ints y) const {
    const RecordFetcher pixels(clamped(y, 0, size_.y - 1) * ints(size_.x) + clamped(x, 0, size_.x - 1));
    const RecordFetcher::Words words = pixels.from(startOf(layer));
    return {asInts(words[0]), asInts(words[1]), asInts(words[2]), asInts(words[3])};
  }

  HWY_INLINE SurfaceWords wordsFrom(Layer layer, ivec2 first) const {
    if (first.x < 0 || first.x + kLanes > size_.x) return wordsAt(layer, counting(first.x), ints(first.y));
    SurfaceWords words;
    const int32_t* start = startOf(layer) + 4 * (std::clamp(first.y, 0, size_.y - 1) * size_.x + first.x);
    hn::LoadInterleaved4(IntTag(), start, words.distance, words.paint, words.finish, words.shape);
    return words;
  }

  HWY_INLINE void write(ivec2 first, const Vectors& colour, Floats trust, Floats depth) const {
    const Vectors squeezed = squeeze(higher(colour, vec3(0)));
    const Floats nearness = choose(above(depth, 0), kNearPlane / most(depth, kNearPlane), 0);
    for (int plane = 0; const Floats& values : {squeezed.x, squeezed.y, squeezed.z, trust, nearness}) {
      store(values, frame_.scene[plane++].row(first.y)[first.x]);
    }
  }

  HWY_INLINE Vectors airLight(Floats x, float y, Lamps lamps, const Vectors& direction, Floats range) const {
    Vectors light = vec3(0);
    for (const voxel::LampEntry entry : lamps) {
      const voxel::PointLight& lamp = frame_.shot.lights[entry.light];
      light += Vectors(lamp.colour) * air_.haloOf(lamp, direction, range);
    }
    if (uniforms_.mistDensity == 0) return light;
    const Planes<3>& table = frame_.light.shafts().table();
    const vec2 scale = vec2(Shafts::kTableSize) / uniforms_.size;
    const Vectors metres = Footprint::at(x * scale.x - 0.5f, y * scale.y - 0.5f, table[0]).bilinear(table);
    const Floats thirds = range * (3 / kMistReach);
    return light + air_.mistLight(direction) * dot(metres, {squared(unit(thirds)), unit(thirds - 1), unit(thirds - 2)});
  }

  HWY_NOINLINE Vectors directLight(const Surfaces& surface, const Vectors& position, const Vectors& toEye,
                                   const Vectors& sunlight, Lamps lamps) const {
    Vectors light = vec3(0);
    if (anyAbove(surface.isLit(0), 0))
      light = sunlight * surface.isLit(0) * surface.reflected(toEye, uniforms_.toLight);
    for (const auto [index, bit] : lamps) {
      const voxel::PointLight& lamp = frame_.shot.lights[index];
      const Vectors toLamp = Vectors(lamp.position) - position;
      const Floats awaySquared = dot(toLamp, toLamp);
      const Floats window =
          surface.isLit(static_cast<int>(bit)) * unit(1 - squared(awaySquared * (1 / square(lamp.range))));
      if (!anyAbove(window, 0)) continue;
      const Floats falloff = squared(window) / most(awaySquared, square(lamp.radius));
      light += Vectors(lamp.colour) * falloff * surface.reflected(toEye, toLamp * (1 / root(awaySquared + 1e-12f)));
    }
    return light;
  }

  HWY_INLINE Vectors ambientOn(const Sight& sight, const Surfaces& surface, const Vectors& position) const {
    return cache_.lightOn(surface, position, lengthOf(position - Vectors(uniforms_.eye)), sight.chance);
  }

  HWY_INLINE Floats prominenceOnScreen(const Sight& sight, const Surfaces& surface) const {
    const Floats turn = fraction(sight.chance) * 4;
    const Floats radius = 1.5f + (kOcclusionAngle / pixelAngle_) * squared(fraction(sight.chance * 17));
    const Ints right = toInts((magnitude(turn - 2) - 1) * radius);
    const Ints down = toInts((1 - magnitude(magnitude(turn - 1) - 2)) * radius);
    const Floats perMetre = 1 / (surface.distance * radius * (2 * pixelAngle_) + 1e-9f);
    Floats prominence = 0;
    for (const int side : {-1, 1}) {
      const Ints x = clamped(counting(sight.first.x) + right * ints(side), 0, size_.x - 1);
      const Ints y = clamped(ints(sight.first.y) + down * ints(side), 0, size_.y - 1);
      const Floats depth = hn::GatherIndex(FloatTag(), frame_.traced.depths.data(), y * ints(size_.x) + x);
      const Floats behind = (depth - surface.distance) * perMetre;
      prominence += behind / (1 + squared(behind));
    }
    return 1 + kProminence * prominence;
  }

  HWY_NOINLINE Vectors gatherBounces(const Sight& sight, const Surfaces& surface, const Vectors& ambient) const {
    const voxel::BounceReach& bounce = frame_.shot.bounce;
    const int side = frame_.quality == Quality::High ? voxel::kPatternSide : 2;
    const Floats perDistance = 1 / surface.distance,
                 perReach = 1 / most(surface.distance * bounce.perMetre, bounce.least);
    const Floats anyNormal = choose(surface.is(voxel::Substance::Foliage), 2, 0.1f);
    Vectors sum = vec3(0);
    Floats weights = 0;
    for (int index = 0; index < side * side; ++index) {
      const ivec2 first = sight.first + ivec2(index % side, index / side) - (side - 1) / 2;
      const SurfaceWords start = wordsFrom(Layer::Solid, first);
      const Floats apart = magnitude(asFloats(start.distance) * perDistance - 1);
      const Floats weight = unit(1 - apart * 25) * unit(dot(unpackNormal(start.shape), surface.normal) + anyNormal);
      const Surfaces met(wordsFrom(Layer::Bounce, first));
      Vectors light = met.matteShare() * ambient * kNearAmbient;
      if (bounce.seesSun)
        light += lower(directLight(met, vec3(0), met.normal, sight.sunlight, {}),
                       vec3(kBrightestBounce / uniforms_.exposure));
      sum += mix(light, ambient, choose(met.exists(), unit(squared(met.distance * perReach)), 1)) * weight;
      weights += weight;
    }
    return sum * (1 / weights);
  }

  HWY_NOINLINE Vectors mirroredLight(const Sight& sight, const Vectors& position, const Vectors& ray,
                                     const SurfaceWords& words, const Vectors& sky) const {
    const Surfaces met(words);
    if (!any(met.exists())) return sky;
    const Vectors there = position + ray * met.distance;
    const Vectors colour = directLight(met, there, -ray, sight.sunlight, frame_.traced.lamps.ofMirrors()) +
                           (met.matteShare() + met.albedo * met.metal) * ambientOn(sight, met, there) +
                           met.albedo * met.glow;
    return pick(met.exists(), air_.applyHaze(colour, ray, met.distance), sky);
  }

  HWY_INLINE Vectors reflectionOf(const Sight& sight, const Surfaces& surface, const Vectors& position,
                                  const Vectors& ambient, Mask inFront) const {
    const Vectors ray = mirrored(sight.direction, surface.normal);
    const Floats open = unit(luminance(ambient) / luminance(air_.ambientLight(surface.normal) + 1e-6f));
    const Vectors guess = mix(air_.clearSky(ray) * open, ambient, most(surface.roughness, unit(-ray.y * 6)));
    if (!frame_.shot.mirrorsAll || !isTraced(Layer::Mirror)) return guess;
    const Mask isTracedHere = hn::And(inFront, below(surface.roughness, (voxel::kRoughestMirror + 0.5f) / 255));
    if (!any(isTracedHere)) return guess;
    const Vectors sky = air_.reflectedSky(position, {ray.x, magnitude(ray.y), ray.z});
    return pick(isTracedHere, mirroredLight(sight, position, ray, wordsFrom(Layer::Mirror, sight.first), sky), guess);
  }

  HWY_INLINE Vectors shadeSolid(const Sight& sight, Surfaces surface, Mask inFront, Mask inAir) const {
    const Vectors position = positionOf(sight.ray, surface.distance);
    if (frame_.conditions.wind > 0) ripple(surface, position, air_, uniforms_.seconds, frame_.conditions.wind);
    if (frame_.shot.looksUp) weather(surface, position, inAir, air_, frame_.conditions);
    const Vectors cached = ambientOn(sight, surface, position) * surface.openness();
    const Vectors ambient =
        isTraced(Layer::Bounce) ? gatherBounces(sight, surface, cached) : cached * prominenceOnScreen(sight, surface);
    const Vectors direct =
        directLight(surface, position, -sight.direction, sight.sunlight, sight.lamps) + surface.albedo * surface.glow;
    const Vectors matte = surface.matteShare() * ambient;
    const Mask shines = hn::And(surface.exists(), surface.shines());
    if (!any(shines)) return direct + matte;
    const Vectors reflection = reflectionOf(sight, surface, position, ambient, inFront);
    return direct + pick(shines, mix(matte, reflection, surface.mirroredShare(sight.direction)), matte);
  }

  HWY_NOINLINE Vectors shadeWater(const Sight& sight, Surfaces water, const Vectors& bed, Floats metresDeep) const {
    const Vectors position = positionOf(sight.ray, water.distance);
    const Floats range = water.distance * lengthOf(sight.ray);
    const Vectors clear =
        exponentials(Vectors(kWaterDimming) * (logarithm(water.clearness + 0.01f) * metresDeep * kWayThroughWater));
    const Vectors light = sight.sunlight * (water.isLit(0) * uniforms_.toLight.y) + ambientOn(sight, water, position);
    const Vectors murk = water.albedo * light;
    const auto [slope, foam] =
        water_.wavesAt(position, range, water.normal, metresDeep, frame_.conditions.downfall.rain);
    Vectors level = sight.direction;
    level.y = magnitude(level.y);
    water.normal = normalised({-slope.x, 1, -slope.y});
    water.albedo = vec3(0);
    Vectors ray = mirrored(sight.direction, water.normal);
    ray.y = magnitude(ray.y);
    Ints x = counting(sight.first.x) + toInts(slope.x * (uniforms_.size.y * 0.03f));
    Ints y = ints(sight.first.y) + toInts(slope.y * (uniforms_.size.y * 0.12f));
    const Mask isWater =
        equals(hn::ShiftRight<24>(wordsAt(Layer::Glass, x, y).finish), static_cast<int>(voxel::Substance::Water));
    x = choose(isWater, x, counting(sight.first.x));
    y = choose(isWater, y, ints(sight.first.y));
    const Vectors reflection =
        mirroredLight(sight, position, level, wordsAt(Layer::Mirror, x, y), air_.reflectedSky(position, ray));
    const Vectors glints = directLight(water, position, -sight.direction, sight.sunlight, sight.lamps);
    const Vectors open =
        mix(mix(murk, bed, clear), reflection, Water::reflectance(sight.direction, water.normal)) + glints;
    return mix(open, light * kFoamAlbedo, foam);
  }

  HWY_NOINLINE Vectors shadeGlass(const Sight& sight, const Surfaces& glass, const Vectors& behind) const {
    const Vectors position = positionOf(sight.ray, glass.distance);
    const Vectors ambient = ambientOn(sight, glass, position);
    const Vectors own =
        directLight(glass, position, -sight.direction, sight.sunlight, sight.lamps) + glass.matteShare() * ambient;
    const Vectors through = mix(own, behind * glass.tint(), glass.clearness);
    const Vectors share = pick(glass.shines(), glass.mirroredShare(sight.direction), vec3(0));
    return mix(through, reflectionOf(sight, glass, position, ambient, glass.exists()), share) +
           glass.albedo * glass.glow;
  }

  static HWY_INLINE Vectors heatOf(Floats steps) {
    const Floats heat = steps * (1.0f / 128);
    return {unit(3 * heat - 0.6f), unit(2 * heat - 1), unit(most(0.6f - magnitude(3 * heat - 0.6f), 4 * heat - 3))};
  }

  const CpuFrame& frame_;
  const FrameUniforms& uniforms_ = frame_.uniforms;
  const ivec2 size_ = frame_.shot.view.size;
  const float pixelAngle_ = frame_.shot.view.pixelAngle();
  const int tilesAcross_ = (size_.x + voxel::kTileSide - 1) / voxel::kTileSide;
  const Atmosphere air_{uniforms_, frame_.light.sky(), frame_.quality};
  const Water water_{uniforms_, air_, frame_.quality};
  const CacheReader cache_{frame_.light.cache()};
};

}  // namespace

void shade(const CpuFrame& frame, Rows rows) {
  const Shader shader(frame);
  for (int y = rows.first; y < rows.end; ++y) {
    for (int x = 0; x < frame.shot.view.size.x; x += kLanes) shader.shade({x, y});
  }
}

}  // namespace aleph::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace aleph::render {

HWY_EXPORT(shade);

void shadeRows(const CpuFrame& frame, Rows rows) { HWY_DYNAMIC_DISPATCH(shade)(frame, rows); }

}  // namespace aleph::render
#endif
