// What a ray from the eye shows that meets nothing.
#include "atmosphere.wgsl"

fn hashCell(cell: vec3i) -> vec4f {
  var state = dot(bitcast<vec3u>(cell), vec3u(0x8da6b343u, 0xd8163841u, 0xcb1ab31fu));
  state = (state ^ (state >> 15u)) * 0x2c1b3c6du;
  state = (state ^ (state >> 12u)) * 0x297a2d39u;
  return unpack4x8unorm(state ^ (state >> 15u));
}

// At most one star in each cell of a lattice that the sky's sphere cuts, and more of them along the Milky Way.
fn stars(direction: vec3f) -> vec3f {
  let cell = floor(direction * kStarCells);
  let random = hashCell(vec3i(cell));
  let star = normalize(cell + 0.3 + 0.4 * random.xyz);
  let radius = clamp(length(frame.rayPerRow) * frame.size.y / frame.outputSize.y * 0.8, 0.0009, 0.003);
  let point = saturate(1.0 - distance(star, direction) / radius);
  let band = exp(-22.0 * dot(direction, kGalacticPole) * dot(direction, kGalacticPole));
  let dust = textureSampleLevel(noiseTexture, repeatingSampler, direction.xz / (1.0 + direction.y), 0.0).r;
  let brightness = pow(max(random.w, 0.1), mix(kStarRarity.x, kStarRarity.y, band)) * kBrightestStar;
  let tint = mix(vec3f(1.0, 0.82, 0.66), vec3f(0.72, 0.84, 1.0), random.x);
  return tint * (point * brightness) + vec3f(0.016, 0.016, 0.022) * (band * dust * dust);
}

fn sunOrMoon(direction: vec3f) -> vec3f {
  let radius = mix(0.011, 0.02, frame.moonlit);
  let aside = (direction - frame.toLight) / radius;
  let away = length(aside);
  var face = frame.lightColour * 14.0;
  if (frame.moonlit > 0.5 && away < 1.0) {
    let seas = textureSampleLevel(noiseTexture, repeatingSampler, (aside.xy + aside.zx) * 0.17, 0.0).r;
    face = vec3f(1.0, 0.97, 0.88) * (luminance(frame.lightColour) * mix(3.0, 9.0, smoothstep(0.35, 0.6, seas)));
  }
  let halo = frame.lightColour * (0.9 / (1.0 + away * away * 0.35));
  return face * (1.0 - smoothstep(0.9, 1.0, away)) + halo;
}

fn wholeSky(direction: vec3f) -> vec3f {
  if (frame.isStudio != 0u) {
    return frame.backdrop;
  }
  let sky = clearSky(direction);
  var beyond = sunOrMoon(direction) * smoothstep(-0.01, 0.01, direction.y);
  if (frame.night > 0.0 && direction.y > 0.0) {
    beyond += stars(direction) * (frame.night * smoothstep(0.0, 0.2, direction.y));
  }
  let cloud = clouds(frame.eye, direction, sky);
  let open = 1.0 - cloud.a;
  return (sky + beyond * open) * open + cloud.rgb;
}
