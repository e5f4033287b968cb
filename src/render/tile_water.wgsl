// The terrain's water, which mirrors what the last picture showed.
#include "water.wgsl"

// A mirrored ray in the last picture's clip space.
struct SeenRay {
  start: vec4f,
  along: vec4f,
}

struct Seen {
  colour: vec4f,  // Premultiplied by how sure it is.
  depth: f32,     // In metres.
}

fn seenAt(clip: vec4f) -> Seen {
  let uv = clipToUv(clip);
  let texel = textureLoad(history, vec2i(saturate(uv) * (frame.outputSize - 0.5)), 0);
  return Seen(vec4f(texel.rgb, 1.0) * saturate(uv.y * 12.0), abs(texel.a) * kHistoryMetres);
}

// Finds the first thing that the ray passes behind, in steps that grow and that differ by chance.
fn marchToLand(ray: SeenRay, range: f32, chance: f32) -> vec4f {
  const kSteps = 3 + 7 * kQuality;
  let nearest = 2.0 + range * 0.05;
  let growth = pow(16000.0 / nearest, 1.0 / f32(kSteps));
  var travelled = nearest * mix(1.0, growth, chance);
  for (var step = 0; step < kSteps; step++) {
    let clip = ray.start + ray.along * travelled;
    let seen = seenAt(clip);
    if (clip.w > seen.depth && clip.w < seen.depth * growth * 1.3) {
      return seen.colour;
    }
    travelled *= growth;
  }
  return vec4f(0.0);
}

// Too few steps of a march give grain. But land is farther off the higher it is in the picture, so a ray may leap as
// far as what is seen behind it, and a few leaps close in on the hit. They miss thin things and low banks.
fn leapToLand(ray: SeenRay, range: f32) -> vec4f {
  const kLeaps = 4;
  const kSkyMetres = 1e5;
  var travelled = range * 0.3;
  var seen: Seen;
  for (var leap = 0; leap < kLeaps; leap++) {
    seen = seenAt(ray.start + ray.along * travelled);
    // What stands in front of the water says nothing about the ray.
    travelled = select(travelled * 2.0, (seen.depth - ray.start.w) / max(ray.along.w, 0.01), seen.depth > ray.start.w);
  }
  return select(vec4f(0.0), seen.colour, seen.depth > ray.start.w && seen.depth < kSkyMetres);
}

fn mirroredLand(position: vec3f, direction: vec3f, range: f32, chance: f32) -> vec4f {
  if (frame.index == 0u || kIsParallel) {
    return vec4f(0.0);
  }
  let start = frame.previousClipFromEye * vec4f(position - frame.eye, 1.0);
  let ray = SeenRay(start, frame.previousClipFromEye * vec4f(direction, 0.0));
  if (kQuality == 0) {
    return leapToLand(ray, range);
  }
  return marchToLand(ray, range, chance);
}

fn mirroredView(position: vec3f, ray: vec3f, range: f32, chance: f32) -> vec3f {
  let land = mirroredLand(position, ray, range, chance);
  if (land.a == 1.0) {
    return land.rgb;
  }
  return reflectedSky(position, ray) * (1.0 - land.a) + land.rgb;
}

fn waterColour(position: vec3f, direction: vec3f, range: f32, bed: vec3f, sunlight: vec3f, chance: f32) -> vec3f {
  let slope = rippleSlope(position, range);
  let normal = normalize(vec3f(-slope.x, 1.0, -slope.y));
  var ray = reflect(direction, normal);
  ray.y = abs(ray.y);
  let offLight = 1.0 - dot(ray, frame.toLight);
  let glint = sunlight * (4.0 / (1.0 + offLight * offLight * 3e5));
  return mix(bed, mirroredView(position, ray, range, chance) + glint, waterReflectance(direction, normal));
}
