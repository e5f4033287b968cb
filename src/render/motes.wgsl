// A triangle for each of a scene's motes. render/cpu/particles.cpp is the twin.

struct Mote {
  position: vec3f,
  radius: f32,
  albedo: vec3f,
  opacity: f32,
  glow: vec3f,
}

@group(1) @binding(0) var<storage, read> motes: array<Mote>;

struct Varyings {
  @builtin(position) pixel: vec4f,
  @location(0) across: vec2f,  // The mote fills the unit circle.
  @location(1) colour: vec4f,
}

@vertex
fn vertexMain(@builtin(vertex_index) vertex: u32) -> Varyings {
  let mote = motes[vertex / 3u];
  let corner = vertex % 3u;
  let range = distance(mote.position, frame.eye);
  let drawnRadius = max(mote.radius, range * length(frame.rayPerRow) * kLeastMotePixels);
  var out: Varyings;
  out.across = select(vec2f(f32(corner) * 3.46 - 1.73, -1.0), vec2f(0.0, 2.0), corner == 2u);
  out.pixel = toClip(mote.position + (normalize(frame.rayPerColumn) * out.across.x + normalize(frame.rayPerRow) * out.across.y) * drawnRadius);
  let opacity = mote.opacity * (mote.radius / drawnRadius) * saturate(range / mote.radius - 2.0);
  out.colour = vec4f(mote.albedo * (frame.skyLight + frame.lightColour * 0.4) + mote.glow, opacity);
  return out;
}

@fragment
fn fragmentMain(in: Varyings) -> @location(0) vec4f {
  let density = saturate(1.0 - dot(in.across, in.across));
  return vec4f(in.colour.rgb, 1.0) * (in.colour.a * density * density);
}
