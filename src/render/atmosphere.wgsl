// The sky's colour, clouds and haze, for any pass that draws the open air. Directions have length 1.

// Below the horizon, the horizon's colour.
fn clearSky(direction: vec3f) -> vec3f {
  let lengths = dot(direction.xz, direction.xz) * dot(frame.toLight.xz, frame.toLight.xz);
  let bearing = dot(direction.xz, frame.toLight.xz) * inverseSqrt(lengths + 1e-9);
  let place = sqrt(saturate(vec2f(0.5 - 0.5 * bearing, direction.y)));
  let uv = (place * (kSkyTableSide - 1.0) + 0.5) / kSkyTableSide;
  return textureSampleLevel(skyTable, clampedSampler, uv, 0.0).rgb;
}

// What the air does to a colour: `colour * clear + glow`.
struct Haze {
  clear: vec3f,
  glow: vec3f,
}

// The air is thinner higher up, so peaks stand clear of the haze in the valleys.
fn hazeAlong(direction: vec3f, distance: f32) -> Haze {
  let eyeHeight = max(frame.eye.y + frame.skyOrigin.y, 0.0) / kHazeScaleHeight;
  let rise = direction.y * distance / kHazeScaleHeight + 1e-4;
  let meanDensity = (exp(-eyeHeight) - exp(-max(eyeHeight + rise, -1.0))) / rise;
  let density = select(meanDensity, exp(-eyeHeight), abs(rise) < 0.01);
  let inSight = 1.0 - smoothstep(0.7 * kLandEnds, kLandEnds, distance * length(direction.xz));
  let perMetre = kHazePerMetre.g + (kHazePerMetre - kHazePerMetre.g) / frame.haze;  // Fog is grey.
  let clear = exp(-perMetre * (frame.haze * density * max(distance - kClearAir, 0.0))) * inSight;
  // Only the farthest air has the horizon's own colour, which would else draw a line across the hills.
  let lifted = vec3f(direction.x, max(direction.y, kHazeLift * saturate(1.0 - distance / (0.7 * kLandEnds))), direction.z);
  return Haze(clear, clearSky(lifted) * (1.0 - clear));
}

fn applyHaze(colour: vec3f, direction: vec3f, distance: f32) -> vec3f {
  if (frame.isStudio != 0u) {
    return colour;
  }
  let haze = hazeAlong(direction, distance);
  return colour * haze.clear + haze.glow;
}

// What a lamp's light adds to the air along a ray from the eye. The integral of the inverse square is an arc tangent,
// for which x / (1 + |x|) stands in. One who carries the lamp sees none.
fn haloOf(toLamp: vec3f, radius: f32, range: f32, direction: vec3f, distance: f32) -> f32 {
  let along = dot(direction, toLamp);
  let aside = sqrt(max(dot(toLamp, toLamp) - along * along, 0.0) + radius * radius);
  let ends = vec2f(distance - along, along);
  let angles = ends / (abs(ends) + aside);
  let fade = saturate(1.0 - aside / min(range, kHaloReach));
  return (angles.x + angles.y) * (fade * fade * fade * fade) * frame.haloDensity * smoothstep(0.5, kHaloReach, length(toLamp)) / aside;
}

// What a metre of sunlit mist adds to a ray: Schlick's form of Henyey and Greenstein's phase function.
fn mistLight(direction: vec3f) -> vec3f {
  let spread = 1.0 - 0.72 * dot(direction, frame.toLight);
  return frame.lightColour * (frame.mistDensity / (spread * spread));
}

// Where a ray that rises meets the clouds, in their periods.
fn cloudPlace(position: vec3f, direction: vec3f) -> vec2f {
  let start = position + frame.skyOrigin;
  let distance = max(kCloudHeight - start.y, 600.0) / (direction.y + 0.04);
  return (start.xz + direction.xz * distance + kWind * frame.seconds) / kCloudPeriod;
}

// Above 0 inside a cloud.
fn cloudBody(place: vec2f) -> f32 {
  return textureSampleLevel(noiseTexture, repeatingSampler, place * 2.0, 0.0).r + frame.cloudCover * 0.6 - 0.82;
}

// The share of the sun's or the moon's light that the clouds let through to a position.
fn cloudShadow(position: vec3f) -> f32 {
  return 1.0 - 0.72 * smoothstep(0.02, 0.13, cloudBody(cloudPlace(position, frame.toLight)));
}

// Premultiplied colour and opacity of the clouds, seen against `sky`.
fn clouds(position: vec3f, direction: vec3f, sky: vec3f) -> vec4f {
  let upward = vec3f(direction.x, max(direction.y, 0.0), direction.z);
  let place = cloudPlace(position, upward);
  let body = cloudBody(place);
  if (body < -kWispDepth / 2.0) {
    return vec4f(0.0);
  }
  let wisps = textureSampleLevel(noiseTexture, repeatingSampler, place.yx * 13.0, 0.0).r - 0.5;
  let thickness = body + wisps * kWispDepth;
  let towardLight = cloudBody(place + frame.toLight.xz * (420.0 / kCloudPeriod));
  let lit = saturate(0.72 + (thickness - towardLight) * 3.2 - thickness * 2.6);
  let facing = saturate(dot(direction, frame.toLight));
  let silverLining = facing * facing * facing * facing * saturate(1.0 - thickness * 7.0);
  let colour = frame.skyLight * 1.1 + frame.lightColour * (0.07 + 0.34 * lit + 0.5 * silverLining);
  let opacity = smoothstep(0.0, 0.13, thickness) * smoothstep(0.0, 0.07, upward.y);
  let throughFog = smoothstep(-0.06, 0.28, upward.y) / (0.99 + 0.01 * frame.haze);
  return vec4f(mix(sky, colour, throughFog) * opacity, opacity);
}

// The sky as a mirror shows it: without stars or discs, which would only sparkle.
fn reflectedSky(position: vec3f, direction: vec3f) -> vec3f {
  let sky = clearSky(direction);
  if (kQuality == 0) {
    let opacity = smoothstep(0.0, 0.13, cloudBody(cloudPlace(position, direction))) * smoothstep(0.0, 0.25, direction.y);
    return mix(sky, frame.skyLight * 1.1 + frame.lightColour * 0.26, opacity);
  }
  let cloud = clouds(position, direction, sky);
  return sky * (1.0 - cloud.a) + cloud.rgb;
}

// The light on a white surface in shadow: the sky's from above, and the sunlit ground's from below.
fn ambientLight(normal: vec3f) -> vec3f {
  let cloudLight = frame.lightColour * (0.2 * frame.cloudCover);
  let ground = kGroundAlbedo * (frame.lightColour * frame.toLight.y + frame.skyLight);
  return mix(ground, frame.skyLight + cloudLight, 0.55 + 0.45 * normal.y);
}
