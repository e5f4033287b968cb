// Single scattering with the coefficients of Bruneton (2017), and Schüler's approximation of the Chapman function
// (GPU Pro 3, 2012) for the air toward the light. Lengths are kilometres.
#include "render/daylight.h"

#include <glm/exponential.hpp>

namespace aleph::render {
namespace {

constexpr float kLatitude = radians(42);
constexpr float kEarthRadius = 6360;
constexpr float kAirDepth = 50;
constexpr float kViewerHeight = 0.6f;
constexpr float kAirScaleHeight = 8;
constexpr float kDustScaleHeight = 1.2f;
constexpr vec3 kAirScattering(5.8e-3f, 13.5e-3f, 33.1e-3f);
constexpr vec3 kOzoneAbsorption(1.5e-3f, 3.1e-3f, 0.16e-3f);  // Spread as the air is.
constexpr float kDustScattering = 9e-3f;

// Chosen by eye, for an exposure of 1. A true moon would be too dim to see by.
constexpr vec3 kSun(3.0f, 2.95f, 2.8f);
constexpr vec3 kMoon(0.04f, 0.055f, 0.088f);
constexpr float kSkyGain = 1.6f;
constexpr vec3 kScatteredAgain(0.016f, 0.027f, 0.046f);
constexpr vec3 kAirglow(0.0014f, 0.0022f, 0.005f);

vec3 toSunAt(float hours) {
  const float angle = (hours - 12) * (kPi / 12);
  return {-std::sin(angle), std::cos(angle) * std::cos(kLatitude), std::cos(angle) * std::sin(kLatitude)};
}

/// The length of a column at ground density that holds as much as the way out of the atmosphere.
float columnToSpace(float height, float cosZenith, float scaleHeight) {
  const float radius = (kEarthRadius + height) / scaleHeight;
  const float horizontal = std::sqrt(radius * kPi / 2);
  const float upward = horizontal / ((horizontal - 1) * std::abs(cosZenith) + 1) * std::exp(-height / scaleHeight);
  if (cosZenith >= 0) return upward * scaleHeight;
  const float lowest = radius * std::sqrt(1 - cosZenith * cosZenith) - kEarthRadius / scaleHeight;
  return (2 * horizontal * std::exp(std::min(-lowest, 20.0f)) - upward) * scaleHeight;
}

vec3 extinction(float air, float dust) { return (kAirScattering + kOzoneAbsorption) * air + kDustScattering * dust; }

vec3 transmittance(float height, float cosZenith) {
  return glm::exp(-extinction(columnToSpace(height, cosZenith, kAirScaleHeight),
                              columnToSpace(height, cosZenith, kDustScaleHeight)));
}

/// The radiance along a ray, for a light of irradiance 1.
vec3 scatterAlong(vec3 ray, vec3 toLight) {
  constexpr int kSteps = 10;
  constexpr float kForwardness = 0.72f;
  const float cosine = glm::dot(ray, toLight);
  const float airPhase = 3 / (16 * kPi) * (1 + cosine * cosine);
  const float dustPhase =
      (1 - square(kForwardness)) / (4 * kPi * std::pow(1 + square(kForwardness) - 2 * kForwardness * cosine, 1.5f));
  const float rise = kEarthRadius * ray.y;
  const float length = std::sqrt(rise * rise + 2 * kEarthRadius * kAirDepth) - rise;

  vec3 radiance(0);
  vec3 clear(1);
  for (int step = 0; step < kSteps; ++step) {
    const float middle = (static_cast<float>(step) + 0.5f) / kSteps;  // Squared, for short steps in the thick air.
    const vec3 point = vec3(0, kEarthRadius + kViewerHeight, 0) + ray * (length * middle * middle);
    const float height = glm::length(point) - kEarthRadius;
    const float lightHeight = glm::dot(glm::normalize(point), toLight);
    const float air = std::exp(-height / kAirScaleHeight);
    const float dust = std::exp(-height / kDustScaleHeight);
    const vec3 direct = transmittance(height, lightHeight);
    const vec3 again = kScatteredAgain * square(smoothstep(-0.3f, 0.3f, lightHeight));
    const vec3 scattered =
        kAirScattering * air * (direct * airPhase + again) + kDustScattering * dust * (direct * dustPhase + again);
    const vec3 passing = glm::exp(-extinction(air, dust) * (length * 2 * middle / kSteps));
    radiance += clear * scattered * (1.0f - passing) / extinction(air, dust);
    clear *= passing;
  }
  return radiance;
}

/// A key light, and an even fill from above. Together they show a level surface in its own colour.
Daylight studioLight(vec3 toKey, vec3 backdrop, float darkness) {
  constexpr float kKeysShare = 0.56f, kStrongestKey = 1.1f;
  const float dimming = std::pow(0.03f, darkness), key = std::min(kKeysShare / toKey.y, kStrongestKey);
  const vec3 fill((1 - key * toKey.y) * dimming);
  return {.toLight = toKey,
          .lightColour = vec3(key * dimming),
          .skyLight = fill,
          .backdrop = backdrop * dimming,
          .table = std::vector(size_t{Daylight::kTableSide} * Daylight::kTableSide, fill)};
}

}  // namespace

vec3 toLightAt(float hours) { return toSunAt(hours).y >= 0 ? toSunAt(hours) : -toSunAt(hours); }

Daylight daylightOf(const Sky& sky) {
  Daylight light{.toLight = sky.toLight.value_or(toLightAt(sky.hours))};
  const float opposite = smoothstep(0, 1, sky.fadeToOpposite);
  light.moonlit = toSunAt(sky.hours).y >= 0 ? opposite : 1 - opposite;
  if (sky.backdrop) return studioLight(light.toLight, *sky.backdrop, light.moonlit);
  light.night = light.moonlit * smoothstep(0.02f, 0.2f, light.toLight.y);
  // Fading by equal ratios looks even, since the sun is so much the brighter.
  const vec3 risen = kSun * glm::pow(kMoon / kSun, vec3(light.moonlit));
  const vec3 set = kSun * kMoon / risen;
  light.lightColour = risen * transmittance(kViewerHeight, light.toLight.y) * smoothstep(0, 0.02f, light.toLight.y);

  const vec3 toRisen(std::sqrt(1 - square(light.toLight.y)), light.toLight.y, 0);
  const bool twilight = toRisen.y < 0.3f;
  float weights = 0;
  for (int row = 0; row < Daylight::kTableSide; ++row) {
    const float up = square(static_cast<float>(row) / (Daylight::kTableSide - 1));
    const float out = std::sqrt(1 - up * up);
    for (int column = 0; column < Daylight::kTableSide; ++column) {
      const float along = 1 - 2 * square(static_cast<float>(column) / (Daylight::kTableSide - 1));
      const vec3 ray(along * out, up, std::sqrt(1 - along * along) * out);
      vec3 radiance = risen * scatterAlong(ray, toRisen);
      if (twilight) radiance += set * scatterAlong(ray, -toRisen);
      light.table.push_back(radiance * (kPi * kSkyGain) + kAirglow);
      light.skyLight += light.table.back() * up;
      weights += up;
    }
  }
  light.skyLight /= weights;
  return light;
}

Daylight overcast(Daylight light, float gloom) {
  constexpr vec3 kCloudTint(0.9f, 0.97f, 1.08f);
  constexpr vec3 kLuminance(0.2126f, 0.7152f, 0.0722f);
  const float dimming = 1 / (1 + 4 * std::max(gloom - 1, 0.0f));
  const vec3 grey =
      kCloudTint * (dot(light.skyLight + light.lightColour * (0.2f * light.toLight.y), kLuminance) * dimming);
  for (vec3& radiance : light.table) radiance = glm::mix(radiance, grey, saturate(gloom));
  light.skyLight = glm::mix(light.skyLight, grey, saturate(gloom));
  light.lightColour *= (1 - 0.86f * saturate(gloom)) * dimming;
  light.night *= 1 - saturate(gloom);
  return light;
}

}  // namespace aleph::render
