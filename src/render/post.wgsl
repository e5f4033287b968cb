// Temporal anti-aliasing and upscaling after Karis, "High Quality Temporal Supersampling" (2014), then tone mapping.
// render/cpu/resolve.cpp is the twin.

@group(1) @binding(0) var sceneColour: texture_2d<f32>;
@group(1) @binding(1) var sceneDepth: texture_2d<f32>;
@group(1) @binding(2) var displacements: texture_2d<f32>;
@group(1) @binding(3) var bloom: texture_2d<f32>;

// A traced frame in motion has only half the samples, and so leans more on its history.
const kKeepsDetail = kIsTraced || kQuality > 0;

// Blending squeezed colours keeps one bright sample from swamping a pixel.
fn squeeze(colour: vec3f) -> vec3f {
  return colour / (1.0 + max(colour.r, max(colour.g, colour.b)));
}

fn unsqueeze(colour: vec3f) -> vec3f {
  return colour / max(1.0 - max(colour.r, max(colour.g, colour.b)), 1e-3);
}

// This frame's samples around an output pixel.
struct Neighbourhood {
  sum: vec3f,
  weight: f32,
  least: vec3f,
  most: vec3f,
  trust: f32,
}

fn insideScene(pixel: vec2i) -> vec2i {
  return clamp(pixel, vec2i(0), vec2i(frame.size) - 1);
}

fn gather(around: ptr<function, Neighbourhood>, at: vec2f, step: vec2i, sharpness: f32) {
  let pixel = vec2i(at) + step;
  let texel = textureLoad(sceneColour, insideScene(pixel), 0);
  let colour = squeeze(max(texel.rgb, vec3f(0.0)));
  let away = vec2f(pixel) + 0.5 - at;
  let bell = 1.0 / (1.0 + dot(away, away) * sharpness);
  let weight = bell * bell * bell * bell;
  (*around).sum += colour * weight;
  (*around).weight += weight;
  (*around).least = min((*around).least, colour);
  (*around).most = max((*around).most, colour);
  (*around).trust = min((*around).trust, texel.a);
}

fn neighbourhood(at: vec2f, sharpness: f32) -> Neighbourhood {
  var around = Neighbourhood(vec3f(0.0), 0.0, vec3f(1.0), vec3f(0.0), 1.0);
  gather(&around, at, vec2i(0, 0), sharpness);
  gather(&around, at, vec2i(1, 0), sharpness);
  gather(&around, at, vec2i(-1, 0), sharpness);
  gather(&around, at, vec2i(0, 1), sharpness);
  gather(&around, at, vec2i(0, -1), sharpness);
  if (kQuality > 0) {
    gather(&around, at, vec2i(1, 1), sharpness);
    gather(&around, at, vec2i(-1, 1), sharpness);
    gather(&around, at, vec2i(1, -1), sharpness);
    gather(&around, at, vec2i(-1, -1), sharpness);
  }
  return around;
}

// From the eye to where a pixel's surface was in the last frame, as a homogeneous point whose w is 1 / its distance.
struct Former {
  point: vec4f,
  depth: f32,
}

// An edge moves with the nearer of the two things that meet there, and the sky with its clouds, unless stars shine.
fn formerPlaceOf(at: vec2f) -> Former {
  var pixel = insideScene(vec2i(at));
  var depth = textureLoad(sceneDepth, pixel, 0).r;
  if (kKeepsDetail) {
    for (var corner = 0; corner < 4; corner++) {
      let other = insideScene(vec2i(at) + vec2i(corner & 1, corner >> 1u) * 2 - 1);
      let otherDepth = textureLoad(sceneDepth, other, 0).r;
      pixel = select(pixel, other, otherDepth > depth);
      depth = max(depth, otherDepth);
    }
  }
  var displacement = vec3f(0.0);
  if (kIsTraced) {
    displacement = textureLoad(displacements, pixel, 0).xyz;
  }
  let ray = rayThrough(at);
  if (kIsParallel) {
    let axis = rayThrough(frame.size * 0.5 + frame.jitter);
    return Former(vec4f((ray + axis * ((1.0 - depth) * kParallelReach - 1.0)) * frame.parallelAt, 1.0), depth);
  }
  let underClouds = max(kCloudHeight - frame.eye.y - frame.skyOrigin.y, 600.0);
  let ofClouds = max(ray.y + 0.04, 0.0) * (1.0 - frame.night) / underClouds;
  let nearness = select(ofClouds, depth / kNearPlane, depth > 0.0);
  displacement = select(vec3f(frame.cloudDrift.x, 0.0, frame.cloudDrift.y), displacement, depth > 0.0);
  return Former(vec4f(ray + displacement * nearness, nearness), depth);
}

// Brings a colour into a box along the line to another within it. Clamping each channel alone would make new hues.
fn clipToward(inside: vec3f, colour: vec3f, least: vec3f, most: vec3f) -> vec3f {
  let shares = abs(clamp(colour, least, most) - colour) / (abs(inside - colour) + 1e-5);
  return mix(colour, inside, max(shares.r, max(shares.g, shares.b)));
}

fn historyAt(pixel: vec2f) -> vec3f {
  return textureSampleLevel(history, clampedSampler, pixel / frame.outputSize, 0.0).rgb;
}

// A Catmull-Rom filter from five bilinear samples, which blurs far less over many frames than one does.
fn sharpHistoryAt(pixel: vec2f) -> vec3f {
  let centre = floor(pixel - 0.5) + 0.5;
  let t = pixel - centre;
  let before = t * (t * (1.0 - 0.5 * t) - 0.5);
  let after = t * t * (0.5 * t - 0.5);
  let inner = 1.0 - before - after;
  let middle = centre + t * (0.5 + t * (2.0 - 1.5 * t)) / inner;
  let arms = vec4f(before.x, after.x, before.y, after.y) * inner.yyxx;
  var sum = historyAt(middle) * (inner.x * inner.y);
  sum += historyAt(vec2f(centre.x - 1.0, middle.y)) * arms.x;
  sum += historyAt(vec2f(centre.x + 2.0, middle.y)) * arms.y;
  sum += historyAt(vec2f(middle.x, centre.y - 1.0)) * arms.z;
  sum += historyAt(vec2f(middle.x, centre.y + 2.0)) * arms.w;
  return max(sum / (inner.x * inner.y + dot(arms, vec4f(1.0))), vec3f(0.0));
}

fn toDisplay(colour: vec3f, uv: vec2f) -> vec3f {
  let isStudio = frame.isStudio != 0u;
  let vignette = 1.0 - select(0.45, 0.0, isStudio) * dot(uv - 0.5, uv - 0.5);
  let exposed = colour * min(frame.exposure * vignette, kWhitest / (max(colour.r, max(colour.g, colour.b)) + 1e-9));
  let grey = luminance(exposed);
  // What the moon lights is seen with the rods. Lamplight keeps its colour.
  let rods = 0.5 * frame.night * saturate(1.3 - 9.0 * exposed.r - exposed.r / (5.0 * exposed.b + 1e-6));
  let light = mix(mix(exposed, vec3f(grey), kCrosstalk), kNightVision * grey, rods);
  let filmic = light * (kToneCurve.x * light + kToneCurve.y) / (light * (light + kToneCurve.z) + kToneCurve.w);
  let linear = saturate(select(filmic, exposed, isStudio));
  // Within half a step of sRGB's curve, and far cheaper than a power on a software adapter.
  let root = sqrt(linear);
  return min(12.92 * linear, max(0.8345 * root + 0.2988 * sqrt(root) - 0.0567 * linear - 0.0773, vec3f(0.04)));
}

fn pictureOf(colour: vec3f, pixel: vec2f) -> vec4f {
  let dither = (pixelNoise(pixel) - 0.5) / 255.0;
  var glowing = colour;
  if (kIsTraced) {
    let cells = pixel / frame.outputSize * frame.size / f32(frame.bloomCell);
    glowing += textureSampleLevel(bloom, clampedSampler, cells / vec2f(textureDimensions(bloom)), 0.0).rgb * kBloomShare;
  }
  return vec4f(toDisplay(glowing, pixel / frame.outputSize) + dither, 1.0);
}

// The last picture again.
@fragment
fn repeatMain(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
  return pictureOf(textureLoad(history, vec2i(pixel.xy), 0).rgb, pixel.xy);
}

struct Output {
  @location(0) history: vec4f,
  @location(1) picture: vec4f,
}

@fragment
fn fragmentMain(@builtin(position) pixel: vec4f) -> Output {
  let uv = pixel.xy / frame.outputSize;
  let at = uv * frame.size + frame.jitter;
  let former = formerPlaceOf(at);
  let clipBefore = frame.previousClipFromEye * former.point;
  let uvBefore = clipToUv(clipBefore);
  let pixelBefore = uvBefore * frame.outputSize;
  let seenBefore = frame.index > 0u && clipBefore.w > 0.0 && all(abs(uvBefore - 0.5) < vec2f(0.5));
  let still = select(0.0, saturate(1.0 - 4.0 * distance(pixelBefore, pixel.xy)), seenBefore);

  // At rest, samples count only for the output pixels that they fall in, so the picture sharpens to its full size.
  let upscale = frame.outputSize.y / frame.size.y;
  let around = neighbourhood(at, mix(0.9, 1.3 * upscale * upscale, still));
  var colour = around.sum / around.weight;
  let moves = around.trust < 0.0;
  var trust = saturate(abs(around.trust));
  if (seenBefore) {
    // What an entity has just uncovered has no history.
    if (kIsTraced && !moves && textureLoad(history, vec2i(pixelBefore), 0).a < 0.0) {
      trust = 0.0;
    }
    var before: vec3f;
    if (kKeepsDetail) {
      before = sharpHistoryAt(pixelBefore);
    } else {
      before = historyAt(pixelBefore);
    }
    let slack = (around.most - around.least) * (0.5 * still * select(trust, 0.0, moves));
    let plausible = clipToward(colour, squeeze(before), around.least - slack, around.most + slack);
    let share = max(mix(select(0.12, select(0.3, 0.2, kIsTraced), kQuality == 0), 0.06, still), 1.0 / f32(frame.index + 1u));
    let nearness = mix(1.0, min(around.weight * 1.5 * upscale, 1.5), still);
    colour = mix(plausible, colour, mix(1.0, share * nearness, trust));
  }
  colour = unsqueeze(colour);
  let historyDistance = kNearPlane / max(former.depth, 1e-7) / kHistoryMetres;
  return Output(vec4f(colour, select(historyDistance, -historyDistance, moves)), pictureOf(colour, pixel.xy));
}
