// What a traced surface makes of the light that it gets.
#include "atmosphere.wgsl"
#include "material.wgsl"
#include "voxel_surface.wgsl"

fn isLit(surface: Surface, bit: u32) -> f32 {
  return f32((surface.lit >> bit) & 1u);
}

fn shines(surface: Surface) -> bool {
  return surface.roughness < 0.6 || surface.metal > 0.0;
}

// Of a light from one direction.
fn reflected(surface: Surface, toEye: vec3f, toLight: vec3f) -> vec3f {
  if (surface.substance == kFoliage) {
    // A leaf's voxels do not show which way it is turned.
    let facing = dot(surface.normal, toLight);
    let backlit = saturate(-dot(toEye, toLight));
    return surface.albedo * (0.3 + 0.24 * facing + kThroughLeaf * (surface.clearness * (0.2 + 1.2 * backlit * backlit)));
  }
  let response = respond(surface.normal, surface.roughness, toLight, toEye);
  return surface.albedo * ((1.0 - surface.metal) * response.matte) + reflectanceOf(surface.albedo, surface.metal) * response.glossy;
}

// Of the light from all around. A leaf's is `reflected`, summed over the sphere, but it may not give more than it gets.
fn matteShare(surface: Surface) -> vec3f {
  let ofLeaf = min(surface.albedo * (1.2 + kThroughLeaf * (1.6 * surface.clearness)), vec3f(0.95));
  return select(surface.albedo * (1.0 - surface.metal), ofLeaf, surface.substance == kFoliage);
}

// Schlick's, held back on a rough surface.
fn mirroredShare(surface: Surface, direction: vec3f) -> vec3f {
  let grazing = 1.0 - saturate(-dot(direction, surface.normal));
  let headOn = reflectanceOf(surface.albedo, surface.metal);
  let smoothness = 1.0 - surface.roughness;
  let secondFace = select(0.0, kDielectricReflectance, surface.substance == kGlass);
  return min(headOn + max(smoothness - headOn, vec3f(0.0)) * (grazing * grazing * grazing * grazing * smoothness) + secondFace, vec3f(1.0));
}

// Of what passes through glass.
fn tintOf(glass: Surface) -> vec3f {
  return mix(vec3f(1.0), glass.albedo / max(max(glass.albedo.r, glass.albedo.g), max(glass.albedo.b, 0.01)), 0.7);
}

// Gusts bend grass and turn leaves, which then catch the light differently.
fn rippled(still: Surface, position: vec3f, wind: f32) -> Surface {
  var surface = still;
  let pliancy = select(still.clearness, kLeafPliancy, still.substance == kFoliage) * saturate(1.5 - still.distance / 100.0);
  let gust = textureSampleLevel(noiseTexture, repeatingSampler, (position.xz - kWind * (kGustSpeed * frame.seconds)) / 16.0, 0.0).r;
  surface.albedo *= 1.0 + pliancy * wind * (2.0 * gust - 1.0);
  return surface;
}

// Rain darkens and polishes what it falls on, and snow covers it from the flattest parts on.
fn weathered(dry: Surface, position: vec3f, wetness: f32, snowCover: f32) -> Surface {
  var surface = dry;
  let exposed = isLit(dry, kSkyBit);
  let patches = textureSampleLevel(noiseTexture, repeatingSampler, position.xz / 16.0, 0.0).r;
  let wet = wetness * exposed;
  surface.albedo *= 1.0 - 0.28 * wet;
  // Water stands on bare, level ground. What is green drains.
  let bare = saturate((dry.albedo.r / (dry.albedo.g + 1e-3) - 0.9) * 5.0);
  let puddle = smoothstep(0.45, 0.6, patches) * smoothstep(0.9, 0.98, dry.normal.y);
  surface.roughness = min(dry.roughness, mix(1.0, mix(0.52, 0.1, puddle), wet * bare));
  let upward = select(dry.normal.y, 0.35 + 0.65 * dry.normal.y, dry.substance == kFoliage);
  let snow = exposed * smoothstep(0.0, 0.2, snowCover * 1.3 + upward * 0.7 - patches * 0.5 - 1.1);
  surface.albedo = mix(surface.albedo, kSnowAlbedo, snow);
  surface.metal *= 1.0 - snow;
  surface.clearness *= 1.0 - snow;
  return surface;
}
