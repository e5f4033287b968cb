// A triangle for each drop and flake. Each falls through a box that repeats without end, and is drawn in the copy
// that is in front of the eye. render/cpu/particles.cpp is the twin.

@group(1) @binding(0) var<uniform> downfall: DownfallUniforms;

struct Varyings {
  @builtin(position) pixel: vec4f,
  @location(0) across: vec2f,  // The particle fills the unit circle.
  @location(1) opacity: f32,
}

// Jarzynski and Olano's pcg3d, shortened.
fn chancesOf(index: u32) -> vec3f {
  var bits = vec3u(index, index ^ 0x9e3779b9u, index * 7u) * 1664525u + 1013904223u;
  bits += bits.yzx * bits.zxy;
  bits ^= bits >> vec3u(16u);
  bits += bits.yzx * bits.zxy;
  return vec3f(bits >> vec3u(8u)) / 16777216.0;
}

fn isSheltered(point: vec3f) -> bool {
  let offset = point.xz - downfall.shelterTop.xz;
  let axis = downfall.shelterAxis;
  let own = vec2f(dot(offset, axis), offset.y * axis.x - offset.x * axis.y);
  return point.y < downfall.shelterTop.y && all(abs(own) < downfall.shelterHalf);
}

@vertex
fn vertexMain(@builtin(vertex_index) vertex: u32) -> Varyings {
  let index = vertex / 3u;
  let corner = vertex % 3u;
  let isDrop = index < downfall.drops;
  let chances = chancesOf(select(index - downfall.drops, index, isDrop));
  // The sides divide the step by which the world's origin moves.
  let side = select(32.0, 8.0, fract(chances.x * 64.0) < 0.3);
  let speed = select(kFlakeSpeed, kDropSpeed, isDrop) * (0.8 + 0.4 * fract(chances.z * 64.0));
  let turns = frame.seconds * vec3f(0.14, 0.0, 0.21) + chances * 10.0;  // WGSL's sine is only sure within half a turn.
  let sway = select(sin((fract(turns) - 0.5) * 2.0 * kPi) * 0.3, vec3f(0.0), isDrop);
  let ahead = rayThrough(frame.size * 0.5) * (0.4 * side);
  let inBox = fract(chances + (sway - vec3f(0.0, speed * frame.seconds, 0.0) - frame.eye - ahead) / side) - 0.5;
  let slant = vec3f(-downfall.wind, 0.0, -0.4 * downfall.wind);
  var offset = inBox * side + ahead;
  offset += slant * offset.y;

  let range = length(offset);
  let radius = select(0.011, 0.0022, isDrop) * sqrt(side / 8.0);
  let drawnRadius = max(radius, range * length(frame.rayPerRow) * 0.8);
  let along = select(normalize(frame.rayPerRow) * drawnRadius, (slant + vec3f(0.0, 1.0, 0.0)) * 0.16, isDrop);
  let across = normalize(cross(along, offset)) * drawnRadius;
  var out: Varyings;
  out.across = select(vec2f(f32(corner) * 3.46 - 1.73, -1.0), vec2f(0.0, 2.0), corner == 2u);
  out.pixel = frame.clipFromEye * vec4f(offset + across * out.across.x + along * out.across.y, 1.0);
  let fade = saturate((0.5 - max(abs(inBox.x), max(abs(inBox.y), abs(inBox.z)))) * 10.0) * saturate(range - 0.4);
  out.opacity = select(fade, 0.0, isSheltered(frame.eye + offset)) * select(1.0, 0.3, isDrop) * (0.2 + 0.8 * radius / drawnRadius);
  return out;
}

@fragment
fn fragmentMain(in: Varyings) -> @location(0) vec4f {
  let opacity = in.opacity * saturate(1.5 - 1.5 * dot(in.across, in.across));
  if (opacity < 0.02) {
    discard;
  }
  return vec4f(frame.skyLight + frame.lightColour * 0.4, 1.0) * opacity;
}
