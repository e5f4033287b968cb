// Height tiles. Vertices come from their index and a texture of heights; light and colour were baked with the tile.
#include "atmosphere.wgsl"
#include "tile_water.wgsl"

@group(1) @binding(0) var<uniform> tiles: TileUniforms;
@group(1) @binding(1) var heights: texture_2d<f32>;
@group(1) @binding(2) var surfaces: texture_2d<f32>;
@group(1) @binding(3) var colours: texture_2d<f32>;

// Each place is that of the first vertex. "Parent" is the tile of the next coarser ring.
struct Patch {
  @location(0) heightTexel: vec2i,
  @location(1) twiceParentTexel: vec2i,
  @location(2) inRing: vec2i,
  @location(3) ringCorner: vec2f,
  @location(4) uv: vec2f,
  @location(5) parentUv: vec2f,
  @location(6) segmentMetres: f32,
  @location(7) radius: f32,
  @location(8) arrival: f32,
  @location(9) edge: i32,  // Of a skirt.
}

struct Varyings {
  @builtin(position) pixel: vec4f,
  @location(0) position: vec3f,
  @location(1) ease: f32,  // Toward the parent. Negative on the face of a cut.
  @location(2) uv: vec2f,
  @location(3) parentUv: vec2f,
  @location(4) clear: vec3f,
  @location(5) underClouds: f32,
  @location(6) glow: vec3f,
}

// A skirt's two rows both lie along its edge.
fn vertexOnEdge(edge: i32, along: i32) -> vec2i {
  let across = (edge & 1) * i32(tiles.patchSegments);
  return select(vec2i(along, across), vec2i(across, along), edge < 2);
}

// A vertex is one of the parent's, or halfway along one of its edges or diagonals.
fn parentHeight(twiceTexel: vec2i) -> f32 {
  let before = textureLoad(heights, twiceTexel >> vec2u(1u), 0).r;
  let after = textureLoad(heights, (twiceTexel + 1) >> vec2u(1u), 0).r;
  return (before + after) * 0.5;
}

@vertex
fn vertexMain(@builtin(vertex_index) index: u32, part: Patch) -> Varyings {
  const kSkirtSegments = 2.5;
  const kCoarseMetres = 4.0;
  const kHeadroom = 0.2;
  let side = f32(tiles.patchSegments + 1u);
  let row = i32((f32(index) + 0.5) / side);
  let column = i32(index) - row * i32(side);
  let isSkirt = part.edge != kNoEdge;
  var vertex = select(vec2i(column, row), vertexOnEdge(part.edge, column), isSkirt);
  // On a cut, an edge parts from its coarser neighbour's. A skirt then spans the two.
  if (kIsParallel && isSkirt && row == 1) {
    vertex = max(vertex - ((part.twiceParentTexel + vertex) & vec2i(1)), vec2i(0));
  }
  let ground = part.ringCorner + vec2f(part.inRing + vertex) * part.segmentMetres;
  let away = distance(ground, frame.eye.xz);

  var out: Varyings;
  let reach = length(vec2f(away, tiles.aboveGround)) / part.radius;
  out.ease = max(saturate((reach - 0.74) / 0.24), 1.0 - part.arrival);
  var height = mix(textureLoad(heights, part.heightTexel + vertex, 0).r, parentHeight(part.twiceParentTexel + vertex), out.ease);
  // A coarse stand-in can be higher than the true ground, and must not close over the eye.
  let mayCover = part.segmentMetres > kCoarseMetres && away < 1.42 * part.segmentMetres;
  height = select(height, min(height, frame.eye.y - kHeadroom), mayCover);
  height -= select(0.0, f32(row) * kSkirtSegments * part.segmentMetres, isSkirt && !kIsParallel);
  out.position = vec3f(ground.x, height, ground.y);
  out.pixel = toClip(out.position);
  out.uv = part.uv + vec2f(vertex) * tiles.uvPerSegment;
  out.parentUv = part.parentUv + vec2f(vertex) * tiles.uvPerSegment * 0.5;

  let toVertex = out.position - frame.eye;
  let haze = hazeAlong(normalize(toVertex), length(toVertex));
  out.clear = haze.clear;
  out.glow = haze.glow;
  out.underClouds = cloudShadow(out.position);
  // Without perspective the picture's plane can cut the land. What is behind it drops out of the picture, as a cliff.
  if (kIsParallel && out.pixel.z > 1.0) {
    out.pixel = vec4f(out.pixel.x, min(out.pixel.y, -1.01), 1.0, 1.0);
    out.ease = -1e4;
  }
  return out;
}

// Low quality picks one of two samples by chance where the others blend them, and leaves the blending to the post pass.
fn sampleTile(atlas: texture_2d<f32>, in: Varyings, chance: f32) -> vec4f {
  if (kQuality == 0) {
    return textureSampleLevel(atlas, clampedSampler, select(in.uv, in.parentUv, chance < in.ease), 0.0);
  }
  let own = textureSampleLevel(atlas, clampedSampler, in.uv, 0.0);
  return mix(own, textureSampleLevel(atlas, clampedSampler, in.parentUv, 0.0), in.ease);
}

// The noise texture laid over the land, repeating every 2^octave metres. The lean keeps it from streaking down cliffs.
fn noiseOnLand(position: vec3f, octave: f32) -> vec4f {
  let perMetre = exp2(-octave);
  let uv = (position.xz + position.y * vec2f(0.8, 0.5)) * perMetre + fract(frame.skyOrigin.xz * perMetre);
  return textureSampleLevel(noiseTexture, repeatingSampler, uv, 0.0) - 0.5;
}

// What is finer than the tile's texels, at whichever scale makes its grain as large as a pixel.
fn detailAt(position: vec3f, footprint: f32, chance: f32) -> vec4f {
  let octave = log2(max(footprint * kNoiseSide * 0.8, 1.0));
  if (kQuality == 0) {
    return noiseOnLand(position, floor(octave + chance));
  }
  return mix(noiseOnLand(position, floor(octave)), noiseOnLand(position, floor(octave) + 1.0), fract(octave)) * 1.15;
}

@fragment
fn fragmentMain(in: Varyings) -> @location(0) vec4f {
  let chance = pixelNoise(in.pixel.xy);
  if (kIsParallel && in.ease < 0.0) {
    return vec4f(kCutEarth * (frame.skyLight + frame.lightColour * kSunOnCut), 1.0);
  }
  // Far land would stay large, and show how coarse it is.
  if (kIsParallel && in.clear.r < 0.1 + 0.15 * chance) {
    discard;
  }
  let surface = sampleTile(surfaces, in, chance);
  let paint = sampleTile(colours, in, chance);
  let tilt = surface.xy * 2.0 - 1.0;
  let smoothNormal = vec3f(tilt.x, sqrt(saturate(1.0 - dot(tilt, tilt))), tilt.y);
  let range = distance(in.position, frame.eye);
  var direction = (in.position - frame.eye) / range;
  if (kIsParallel) {
    direction = normalize(rayThrough(in.pixel.xy));  // So that water mirrors the sky as that is drawn.
  }
  let pixelAngle = length(frame.rayPerRow) * frame.size.y / frame.outputSize.y;
  let footprint = range * pixelAngle * inverseSqrt(max(abs(dot(direction, smoothNormal)), 0.1));
  let detail = detailAt(in.position, footprint, chance);

  // Grass and stones stand out at one's feet, and even out further off. Rock is rough at every scale.
  let roughness = paint.a * paint.a;
  let nearness = 1.0 / (1.0 + footprint * 4.0);
  let grain = detail.g * (paint.a * (0.8 + 2.2 * nearness)) + detail.r * (0.5 * roughness);
  let albedo = paint.rgb * paint.rgb * max(1.0 + grain * vec3f(1.15, 1.0, 0.8), vec3f(0.2));
  let normal = normalize(smoothNormal - vec3f(detail.b, 0.0, detail.a) * (2.4 * roughness + 0.5 * nearness));

  let sunlight = frame.lightColour * (surface.z * in.underClouds);
  var colour = albedo * (sunlight * saturate(dot(normal, frame.toLight)) + ambientLight(normal));
  if (surface.w > 0.004) {
    let bed = paint.rgb * paint.rgb * (1.0 + grain * 0.4) * (sunlight * frame.toLight.y + frame.skyLight);
    colour = mix(colour, waterColour(in.position, direction, range, bed, sunlight, chance), surface.w);
  }
  return vec4f(colour * in.clear + in.glow, 1.0 - 0.15 * surface.w);
}
