// The surface of rivers and lakes.
#include "atmosphere.wgsl"

fn rippleSlope(position: vec3f, range: f32) -> vec2f {
  const kMetres = 16.0;
  let mip = log2(max(range * length(frame.rayPerRow) * kNoiseSide / kMetres * 2.0, 2.0));
  let drift = frame.seconds * vec2f(0.021, 0.013);
  let one = textureSampleLevel(noiseTexture, repeatingSampler, position.xz / kMetres + drift, mip).ba;
  let other = textureSampleLevel(noiseTexture, repeatingSampler, position.zx / (2.0 * kMetres) - drift * 0.6, mip - 1.0).ab;
  return (one + other - 1.0) * 0.3;
}

// What the last picture shows along a ray, premultiplied by how sure that is.
fn mirroredLand(position: vec3f, ray: vec3f, range: f32, chance: f32) -> vec4f {
  const kSteps = 3 + 7 * kQuality;
  let start = frame.previousClipFromEye * vec4f(position - frame.eye, 1.0);
  let along = frame.previousClipFromEye * vec4f(ray, 0.0);
  let nearest = 2.0 + range * 0.05;
  let growth = pow(16000.0 / nearest, 1.0 / f32(kSteps));
  var travelled = nearest * mix(1.0, growth, chance);
  for (var step = 0; step < kSteps; step++) {
    let clip = start + along * travelled;
    let uv = clipToUv(clip);
    let seen = textureLoad(history, vec2i(saturate(uv) * (frame.outputSize - 0.5)), 0);
    let behind = clip.w / (seen.a * kHistoryMetres);
    if (behind > 1.0 && behind < growth * 1.3) {
      return vec4f(seen.rgb, 1.0) * saturate(uv.y * 12.0);
    }
    travelled *= growth;
  }
  return vec4f(0.0);
}

fn mirroredView(position: vec3f, ray: vec3f, range: f32, chance: f32) -> vec3f {
  let sky = reflectedSky(position, ray);
  if (frame.index == 0u) {
    return sky;
  }
  let land = mirroredLand(position, ray, range, chance);
  return sky * (1.0 - land.a) + land.rgb;
}

fn waterReflectance(direction: vec3f, normal: vec3f) -> f32 {
  let grazing = 1.0 - saturate(-dot(direction, normal));
  return 0.06 + 0.84 * grazing * grazing * grazing * grazing;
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
