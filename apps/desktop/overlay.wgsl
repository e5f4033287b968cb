@group(0) @binding(0) var<uniform> clipPerUnit: vec2f;
@group(0) @binding(1) var picture: texture_2d<f32>;
@group(0) @binding(2) var pictureSampler: sampler;

struct Corner {
  @builtin(position) clip: vec4f,
  @location(0) uv: vec2f,
  @location(1) colour: vec4f,
}

@vertex
fn vertexMain(@location(0) position: vec2f, @location(1) uv: vec2f, @location(2) colour: vec4f) -> Corner {
  return Corner(vec4f(position * clipPerUnit + vec2f(-1.0, 1.0), 0.0, 1.0), uv, colour);
}

@fragment
fn fragmentMain(corner: Corner) -> @location(0) vec4f {
  let colour = corner.colour * textureSample(picture, pictureSampler, corner.uv);
  return vec4f(colour.rgb * colour.a, colour.a);
}
