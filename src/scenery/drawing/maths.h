#pragma once

#include "core/hash.h"
#include "core/math.h"

// Units, angles, chance and noise from sums and products alone: the C library's sine differs between platforms.
namespace aleph::scenery {

consteval float operator""_m(unsigned long long length) { return static_cast<float>(length); }
consteval float operator""_m(long double length) { return static_cast<float>(length); }
consteval float operator""_cm(unsigned long long length) { return static_cast<float>(length) / 100; }
consteval float operator""_mm(unsigned long long length) { return static_cast<float>(length) / 1000; }
consteval float operator""_deg(unsigned long long angle) { return radians(static_cast<float>(angle)); }

inline constexpr float kTurn = 2 * kPi;
inline constexpr float kGoldenAngle = 2.399963f;  ///< Between one leaf or limb and the next, so that none line up.
inline constexpr vec3 kUp{0, 1, 0};
inline constexpr vec3 kSides[] = {{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};

constexpr int floorToInt(float value) {
  const auto whole = static_cast<int>(value);
  return whole - (value < static_cast<float>(whole) ? 1 : 0);
}
constexpr int roundToInt(float value) { return floorToInt(value + 0.5f); }
constexpr float fraction(float value) { return value - static_cast<float>(floorToInt(value)); }
constexpr float blend(float from, float to, float share) { return from + (to - from) * share; }
constexpr float shareOf(int index, int count) { return static_cast<float>(index) / static_cast<float>(count); }
/// From 0 up to 1 and back, as `share` goes from 0 to 1.
constexpr float arch(float share) { return 4 * share * (1 - share); }

/// Within 0.0002.
constexpr float sine(float angle) {
  const float turns = fraction(angle / kTurn + 0.25f);
  const float x = (turns < 0.5f ? turns - 0.25f : 0.75f - turns) * kTurn;
  return x * (1 - x * x / 6 * (1 - x * x / 20 * (1 - x * x / 42)));
}
constexpr float cosine(float angle) { return sine(angle + kPi / 2); }

/// The lesser of two, with the corner between them rounded over `width`.
constexpr float softMin(float a, float b, float width) {
  const float nearness = std::max(width - (a < b ? b - a : a - b), 0.0f);
  return std::min(a, b) - nearness * nearness / (4 * width);
}
constexpr float softMax(float a, float b, float width) { return -softMin(-a, -b, width); }

/// A direction by its bearing from +X toward +Z, and its angle above the level.
inline vec3 heading(float bearing, float rise = 0) {
  return {cosine(bearing) * cosine(rise), sine(rise), sine(bearing) * cosine(rise)};
}

/// A unit vector square to the unit vector `axis`, at an angle around it.
inline vec3 around(vec3 axis, float angle) {
  const vec3 first = normalize(cross(axis, std::abs(axis.y) < 0.9f ? kUp : vec3(1, 0, 0)));
  return first * cosine(angle) + cross(axis, first) * sine(angle);
}

inline vec2 inPlan(vec3 point) { return {point.x, point.z}; }
inline vec3 atHeight(vec2 point, float height) { return {point.x, height, point.y}; }
/// A quarter turn on: from +X to +Z.
inline vec2 sideways(vec2 direction) { return {-direction.y, direction.x}; }

inline vec2 turnedBy(vec2 direction, float angle) {
  return direction * cosine(angle) + sideways(direction) * sine(angle);
}

/// To a rectangle about the origin, of these half sides. Negative inside.
inline float distanceToRectangle(vec2 point, vec2 half) {
  const vec2 outside = abs(point) - half;
  return length(glm::max(outside, 0.0f)) + std::min(std::max(outside.x, outside.y), 0.0f);
}

inline float distanceToSegment(vec2 point, vec2 start, vec2 end) {
  const vec2 run = end - start;
  return distance(point, start + run * saturate(dot(point - start, run) / (dot(run, run) + 1e-9f)));
}

/// A parabola from `start` to `end` that is drawn toward `pull`.
struct Curve {
  vec3 start, pull, end;

  vec3 at(float share) const { return mix(mix(start, pull, share), mix(pull, end, share), share); }
  vec3 directionAt(float share) const { return normalize(mix(pull - start, end - pull, share)); }
};

/// The values that a design may draw from.
struct Range {
  float least, most;

  float at(float share) const { return blend(least, most, share); }
  float draw(Random& random) const { return at(random.unit()); }
};

inline float drawWithin(Random& random, float most) { return random.between(-most, most); }

inline vec2 drawInSquare(Random& random) {
  const float x = drawWithin(random, 1);
  return {x, drawWithin(random, 1)};
}

inline vec3 drawInBall(Random& random) {
  while (true) {
    vec3 point;
    for (int axis = 0; axis < 3; ++axis) point[axis] = drawWithin(random, 1);
    if (dot(point, point) < 1 && point != vec3(0)) return point;
  }
}
inline vec3 drawDirection(Random& random) { return normalize(drawInBall(random)); }

/// The `index`th of `count` points that cover a level disc evenly, as a sunflower's seeds do.
inline vec3 onDisc(int index, int count, float radius) {
  return heading(static_cast<float>(index) * kGoldenAngle) * (radius * std::sqrt(shareOf(index, count)));
}

/// Floats that are worked on side by side, each rounded as it would be alone.
using Four = float __attribute__((vector_size(16)));

constexpr uint32_t chanceKeyOf(int x, int y, int z) {
  return static_cast<uint32_t>(x) * 0x8da6b343 + static_cast<uint32_t>(y) * 0xd8163841 +
         static_cast<uint32_t>(z) * 0xcb1ab31f;
}

/// 24 bits, for one key or for each of a vector.
constexpr auto chanceBitsOf(auto key) {
  auto hash = key + 0x9e3779b9;
  hash = (hash ^ hash >> 15) * 0x2c1b3c6d;
  return (hash ^ hash >> 13) * 0x297a2d39 >> 8;
}

/// From 0 to 1, and the same whenever it is asked.
constexpr float chanceAt(int x, int y, int z = 0) {
  return static_cast<float>(static_cast<int>(chanceBitsOf(chanceKeyOf(x, y, z)))) * 0x1p-24f;
}

/// Smooth, from -1 to 1, with features one unit across.
float mottle(vec2 point);
float mottle(vec3 point);

}  // namespace aleph::scenery
