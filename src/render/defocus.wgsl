// A thin lens's blur, for the worlds that trace no paths. Each pixel gathers the samples whose circles of confusion
// cover it. Other frames take other samples, and the post pass averages them.

@group(1) @binding(0) var sceneColour: texture_2d<f32>;
@group(1) @binding(1) var sceneDepth: texture_2d<f32>;

const kTaps = 20;
const kGoldenAngle = 2.39996323;
const kWidestBlur = 2.0;  // Times that of what is far away.

struct Sample {
  colour: vec4f,
  confusion: f32,  // Its circle's radius in pixels, which is negative in front of the focus.
}

fn sampleAt(point: vec2f) -> Sample {
  let pixel = clamp(vec2i(point), vec2i(0), vec2i(frame.size) - 1);
  let depth = textureLoad(sceneDepth, pixel, 0).r;
  let share = select(1.0 - frame.focus * depth / kNearPlane, (1.0 - depth) * kParallelReach - 1.0, frame.parallelAt > 0.0);
  return Sample(textureLoad(sceneColour, pixel, 0), clamp(share, -kWidestBlur, kWidestBlur) * frame.blurRadius);
}

// Whether it lies in front by enough to hide the other, and is not the same slope a little nearer.
fn hides(sample: Sample, other: Sample) -> bool {
  return sample.confusion < other.confusion - 1.0 - 0.25 * abs(other.confusion);
}

@fragment
fn fragmentMain(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
  let own = sampleAt(pixel.xy);
  let turn = 2.0 * kPi * pixelNoise(pixel.xy);
  let shift = pixelNoise(pixel.yx + 17.0);
  let widest = kWidestBlur * frame.blurRadius;
  var behind = vec4f(own.colour.rgb, 1.0) * 1e-3;
  var inFront = vec4f(0.0);
  for (var tap = 0; tap < kTaps; tap++) {
    let share = (f32(tap) + shift) / f32(kTaps);
    let angle = turn + kGoldenAngle * f32(tap);
    let way = vec2f(cos(angle), sin(angle));

    let ownRange = sqrt(share) * abs(own.confusion);
    let level = sampleAt(pixel.xy + way * ownRange);
    behind += select(vec4f(level.colour.rgb, 1.0), vec4f(0.0), hides(level, own));

    // These crowd toward the middle, so each stands for an area in step with its range.
    let range = share * widest;
    let near = sampleAt(pixel.xy - way * range);
    let radius = max(abs(near.confusion), 1.0);
    let cover = 2.0 * range * widest / (radius * radius * f32(kTaps));
    inFront += select(vec4f(0.0), vec4f(near.colour.rgb, 1.0) * cover, hides(near, own) && abs(near.confusion) > range);
  }
  return vec4f(mix(behind.rgb / behind.a, inFront.rgb / max(inFront.a, 1e-6), saturate(inFront.a)), own.colour.a);
}
