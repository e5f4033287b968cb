// What tracing hands to shading: four words a pixel. voxel/shot.h is the twin.

struct Surface {
  distance: f32,  // 0 for nothing.
  albedo: vec3f,
  glow: f32,  // As a multiple of the albedo.
  roughness: f32,
  metal: f32,
  clearness: f32,
  substance: u32,
  normal: vec3f,
  openness: f32,  // The share of the ambient light that the neighbouring voxels leave.
  lit: u32,
}

// Only the layers that are traced, a bit for each, have room in the texture.
fn indexOfLayer(layer: u32, traced: u32) -> u32 {
  return countOneBits(traced & ((1u << layer) - 1u));
}

// Octahedral, about Y.
fn foldOver(folded: vec2f) -> vec2f {
  return (1.0 - abs(folded.yx)) * select(vec2f(1.0), vec2f(-1.0), folded < vec2f(0.0));
}

fn packNormal(normal: vec3f) -> u32 {
  let folded = normal.xz / (abs(normal.x) + abs(normal.y) + abs(normal.z));
  return pack4x8snorm(vec4f(select(folded, foldOver(folded), normal.y < 0.0), 0.0, 0.0));
}

fn unpackNormal(word: u32) -> vec3f {
  let folded = unpack4x8snorm(word).xy;
  let up = 1.0 - abs(folded.x) - abs(folded.y);
  let across = select(folded, foldOver(folded), up < 0.0);
  return normalize(vec3f(across.x, up, across.y));
}

fn substanceOf(finish: u32) -> u32 {
  return finish >> 24u;
}

// A quartic that keeps within a level of the sRGB curve.
fn toLinear(colour: vec3f) -> vec3f {
  return colour * (colour * (colour * (colour * -0.2067 + 0.7345) + 0.4156) + 0.0566);
}

fn unpackSurface(words: vec4u) -> Surface {
  let paint = unpack4x8unorm(words.y);
  let finish = unpack4x8unorm(words.z);
  var surface: Surface;
  surface.distance = bitcast<f32>(words.x);
  surface.albedo = toLinear(paint.rgb);
  surface.glow = paint.a * paint.a * kBrightestGlow;
  surface.roughness = finish.x;
  surface.metal = finish.y;
  surface.clearness = finish.z;
  surface.substance = substanceOf(words.z);
  surface.normal = unpackNormal(words.w);
  surface.openness = 0.5 + 0.5 * f32((words.w >> kOpennessShift) & kFullyOpen) / f32(kFullyOpen);
  surface.lit = words.w >> kLitShift;
  return surface;
}
