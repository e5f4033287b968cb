// Turns the traced layers into colour and depth. render/cpu/shading.cpp is the twin.
#include "heavens.wgsl"
#include "voxel_light.wgsl"
#include "water.wgsl"

fn shadeSolid(sight: Sight, traced: Surface, isFront: bool, isInAir: bool) -> vec3f {
  let position = frame.eye + sight.ray * traced.distance;
  var surface = traced;
  if (shading.wind > 0.0) {
    surface = rippled(surface, position, shading.wind);
  }
  if (shading.wetness + shading.snow > 0.0 && isInAir) {
    surface = weathered(surface, position, shading.wetness, shading.snow);
  }
  var ambient = ambientOn(sight, surface, position) * surface.openness;
  if (kQuality == 0) {
    ambient *= prominenceOnScreen(sight, surface);
  } else {
    ambient = gatherBounces(sight, surface, ambient);
  }
  var colour = matteShare(surface) * ambient;
  if (shines(surface)) {
    colour = mix(colour, reflectionOf(sight, surface, position, ambient, isFront), mirroredShare(surface, sight.direction));
  }
  return colour + directLight(surface, position, -sight.direction, sight.sunlight, sight.lamps) + surface.albedo * surface.glow;
}

// Mirrored rays are traced as if it were level. Ripples then shift the picture that they make.
fn shadeWater(sight: Sight, water: Surface, bed: vec3f, metresDeep: f32) -> vec3f {
  let position = frame.eye + sight.ray * water.distance;
  let range = water.distance * length(sight.ray);
  let clear = exp2(log2(water.clearness + 0.01) * metresDeep * kWayThroughWater * kWaterDimming);
  let light = sight.sunlight * (isLit(water, 0u) * frame.toLight.y) + ambientOn(sight, water, position);
  let waves = wavesAt(position, range, water.normal, metresDeep, shading.rain);
  let slope = waves.slope;
  var tilted = water;
  tilted.normal = normalize(vec3f(-slope.x, 1.0, -slope.y));
  tilted.albedo = vec3f(0.0);
  var ray = reflect(sight.direction, tilted.normal);
  ray.y = abs(ray.y);
  let swayed = inPicture(sight.pixel + vec2i(slope * frame.size.y * vec2f(0.03, 0.12)));
  let pixel = select(sight.pixel, swayed, substanceOf(wordsIn(kGlassLayer, swayed).z) == kWater);
  let level = vec3f(sight.direction.x, abs(sight.direction.y), sight.direction.z);
  let mirrored = mirroredLight(sight, position, level, pixel, reflectedSky(position, ray));
  let glints = directLight(tilted, position, -sight.direction, sight.sunlight, sight.lamps);
  let open = mix(mix(water.albedo * light, bed, clear), mirrored, waterReflectance(sight.direction, tilted.normal)) + glints;
  return mix(open, light * kFoamAlbedo, waves.foam);
}

fn shadeGlass(sight: Sight, glass: Surface, behind: vec3f) -> vec3f {
  let position = frame.eye + sight.ray * glass.distance;
  let ambient = ambientOn(sight, glass, position);
  let own = directLight(glass, position, -sight.direction, sight.sunlight, sight.lamps) + matteShare(glass) * ambient;
  let through = mix(own, behind * tintOf(glass), glass.clearness);
  let share = select(vec3f(0.0), mirroredShare(glass, sight.direction), shines(glass));
  return mix(through, reflectionOf(sight, glass, position, ambient, true), share) + glass.albedo * glass.glow;
}

// From black through blue and red to white, at 128 steps.
fn heatOf(steps: u32) -> vec3f {
  let heat = f32(steps) / 128.0;
  return saturate(vec3f(3.0 * heat - 0.6, 2.0 * heat - 1.0, max(0.6 - abs(3.0 * heat - 0.6), 4.0 * heat - 3.0)));
}

struct Output {
  @location(0) colour: vec4f,
  @builtin(frag_depth) depth: f32,
}

@fragment
fn fragmentMain(@builtin(position) fragment: vec4f) -> Output {
  let pixel = vec2i(fragment.xy);
  let solidWords = wordsIn(kSolidLayer, pixel);
  let solid = unpackSurface(solidWords);
  var glassWords = vec4u(0u);
  if (isTraced(kGlassLayer)) {
    glassWords = wordsIn(kGlassLayer, pixel);
  }
  let onGlass = glassWords.x != 0u;
  let depth = select(solid.distance, bitcast<f32>(glassWords.x), onGlass);
  if (shading.showsSteps != 0u) {
    return Output(vec4f(heatOf(solidWords.y & 255u), 1.0), kNearPlane / max(select(depth, 1e3, depth == 0.0), kNearPlane));
  }
  let ray = rayThrough(fragment.xy);
  let lamps = lampsOfTile(shading.firstLampList, pixel, vec2i(frame.size));
  let air = airLight(fragment.xy, lamps, normalize(ray), select(depth * length(ray), kLandEnds, depth == 0.0));
  if (depth == 0.0) {
    return Output(vec4f(wholeSky(normalize(ray)) + air, 1.0), 0.0);
  }
  let sunlight = frame.lightColour * mix(1.0, cloudShadow(frame.eye + ray * depth), shading.cloudShadows);
  let sight = Sight(pixel, ray, normalize(ray), sunlight, pixelNoise(fragment.xy), lamps);
  var colour = vec3f(0.0);
  var trust = 1.0;
  if (solid.distance > 0.0) {
    colour = shadeSolid(sight, solid, !onGlass, substanceOf(glassWords.z) != kWater);
  }
  if (onGlass) {
    let glass = unpackSurface(glassWords);
    if (glass.substance == kWater) {
      colour = shadeWater(sight, glass, colour, select(1e3, (solid.distance - depth) * abs(ray.y), solid.distance > 0.0));
      trust = kWaterTrust;
    } else {
      colour = shadeGlass(sight, glass, select(clearSky(sight.direction), colour, solid.distance > 0.0));
    }
  }
  colour = applyHaze(colour, sight.direction, depth * length(ray)) + air;
  let moves = ((select(solidWords.w, glassWords.w, onGlass) >> kMovingShift) & 1u) != 0u;
  return Output(vec4f(colour, select(trust, -trust, moves)), kNearPlane / max(depth, kNearPlane));
}
