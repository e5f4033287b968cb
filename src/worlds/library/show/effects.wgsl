// What the Library shades in its own way. These follow mesh.wgsl.

@group(2) @binding(0) var letters: texture_2d<f32>;
@group(2) @binding(1) var reflection: texture_2d<f32>;
@group(2) @binding(2) var<storage> titles: array<u32>;  // A byte a symbol.

// Gilt capitals, five to a line. The label's note is its title's number.
@fragment
fn titleMain(in: Fragment) -> @location(0) vec4f {
  let place = vec2f(in.uv.x, 1.0 - in.uv.y) * 5.0;
  let cell = clamp(floor(place), vec2f(0.0), vec2f(4.0));
  let index = in.note * kTitleBytes + u32(cell.y * 5.0 + cell.x);
  let symbol = extractBits(titles[index / 4u], index % 4u * 8u, 8u);
  let within = saturate(place - cell);
  let uv = vec2f((f32(symbol) + within.x) / kLetterSlots, 1.0 - within.y);
  let mip = log2(max(length(fwidth(place)) * f32(textureDimensions(letters).y) * 0.35, 1.0));
  let coverage = textureSampleLevel(letters, repeatingSampler, uv, mip).r;
  let gold = Surface(vec3f(0.85, 0.6, 0.25), 0.5, 0.3, vec3f(0.0, 0.0, 1.0));
  return vec4f(shine(in, gold) * in.clarity + in.added, 1.0) * coverage;
}

// The baked view is laid on a drum of the vestibule's size, so that it shifts as a true reflection would.
@fragment
fn mirrorMain(in: Fragment) -> @location(0) vec4f {
  let ray = normalize(in.toEye) * vec3f(-1.0, -1.0, 1.0);
  let fromAxis = vec2f(in.uv.x, -kDrumRadius);
  let along = dot(fromAxis, ray.xz) / dot(ray.xz, ray.xz);
  let toWall = sqrt(max(along * along - in.uv.x * in.uv.x / dot(ray.xz, ray.xz), 0.0)) - along;
  let toFloor = (kMirrorHeight + in.uv.y) / max(-ray.y, 1e-4);
  let direction = normalize(vec3f(in.uv, 0.0) + ray * min(toWall, toFloor));
  let seen = textureSampleLevel(reflection, clampedSampler, direction.xy / (1.0 + direction.z) * 0.5 + 0.5, 0.0).rgb;
  let tarnish = textureSampleLevel(layers, repeatingSampler, in.uv, in.layer, 1.0).g;
  let colour = seen * seen * kBrightestReflection * mix(in.groundColour, in.inlayColour, tarnish) + 0.006 * tarnish;
  return vec4f(colour * in.clarity + in.added, 0.6);
}

// The dusty air around a lamp.
@fragment
fn haloMain(in: Fragment) -> @location(0) vec4f {
  let away = dot(in.uv, in.uv);
  let fade = saturate(1.0 - away * 1.11);
  return vec4f(lamplight.lamp * (in.clarity * fade * fade * 0.45 / (1.0 + away * 36.0)), 0.0);
}
