// The surface of rivers and lakes.
#include "atmosphere.wgsl"

fn rippleSlope(position: vec3f, range: f32) -> vec2f {
  let mip = log2(max(range * length(frame.rayPerRow) * kNoiseSide / kRippleMetres * 2.0, 2.0));
  let drift = frame.seconds * vec2f(0.021, 0.013);
  let one = textureSampleLevel(noiseTexture, repeatingSampler, position.xz / kRippleMetres + drift, mip).ba;
  let other = textureSampleLevel(noiseTexture, repeatingSampler, position.zx / (2.0 * kRippleMetres) - drift * 0.6, mip - 1.0).ab;
  return (one + other - 1.0) * 0.3;
}

// Each square of the surface has one drop at a time, whose ring widens and fades.
fn ringSlope(place: vec2f) -> vec2f {
  let cell = floor(place * kRingsAMetre);
  let chance = fract(52.9829189 * fract(dot(cell, vec2f(0.06711056, 0.00583715))));
  let age = fract(frame.seconds * 1.3 + chance * 7.0);
  let outward = place * kRingsAMetre - cell - 0.35 - 0.3 * fract(chance * vec2f(13.0, 29.0));
  let away = length(outward) + 1e-3;
  let wave = (away - 0.28 * age) * 14.0;
  return outward * (wave * saturate(1.0 - wave * wave) * (1.0 - age) / away);
}

struct Waves {
  slope: vec2f,
  foam: f32,
}

// The chop drifts with the current in two phases, each faded out as it jumps back (Vlachos 2010). `lean` is the traced
// normal, which tells the current.
fn wavesAt(position: vec3f, range: f32, lean: vec3f, metresDeep: f32, rain: f32) -> Waves {
  let flow = select(vec3f(0.0), vec3f(lean.x, 0.0, lean.z) / (max(lean.y, 0.5) * kLeanOfFlow), lean.y > 0.8);
  let phase = fract(frame.seconds / kFlowSeconds);
  let one = rippleSlope((position - flow * (kFlowSeconds * (phase - 0.5))) * 8.0, range * 8.0);
  let other = rippleSlope((position - flow * (kFlowSeconds * (fract(phase + 0.5) - 0.5))) * 8.0, range * 8.0);
  let chop = mix(one, other, abs(2.0 * phase - 1.0));
  let speed = length(flow);
  let rings = ringSlope(position.xz) * (rain * saturate(2.0 - range / 10.0));
  let churn = speed * (0.07 + 0.16 * saturate(1.0 - metresDeep * 9.0));
  let foam = 0.75 * saturate((churn + chop.x - 0.17) * 14.0) * saturate(speed * 4.0);
  return Waves(rippleSlope(position, range) * 0.6 + chop * (0.3 + 0.5 * speed + 0.6 * rain) + rings, max(foam, kRingFoam * dot(rings, rings)));
}

fn waterReflectance(direction: vec3f, normal: vec3f) -> f32 {
  let grazing = 1.0 - saturate(-dot(direction, normal));
  return 0.06 + 0.84 * grazing * grazing * grazing * grazing;
}
