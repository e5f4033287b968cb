#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <glm/common.hpp>
#include <glm/ext/vector_int3_sized.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <numbers>

namespace aleph {

using glm::dvec2;
using glm::dvec3;
using glm::ivec2;
using glm::ivec3;
using glm::mat3;
using glm::mat4;
using glm::vec2;
using glm::vec3;
using glm::vec4;

inline constexpr float kPi = std::numbers::pi_v<float>;

constexpr float radians(float angle) { return angle * (kPi / 180); }
constexpr float degrees(float angle) { return angle * (180 / kPi); }
constexpr float saturate(float value) { return std::clamp(value, 0.0f, 1.0f); }
constexpr float square(float value) { return value * value; }

/// Eases from 0 at `from` to 1 at `to`, which may be the smaller.
constexpr float smoothstep(float from, float to, float value) {
  const float t = saturate((value - from) / (to - from));
  return t * t * (3 - 2 * t);
}

/// Division that rounds down on both sides of zero. `divisor` is positive.
constexpr int64_t floorDiv(int64_t value, int64_t divisor) { return value / divisor - (value % divisor < 0 ? 1 : 0); }
constexpr int64_t floorMod(int64_t value, int64_t divisor) { return value - floorDiv(value, divisor) * divisor; }

}  // namespace aleph
