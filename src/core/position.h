#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/math.h"

namespace aleph {

/// How far from the origin one can go, in metres along each axis.
inline constexpr int64_t kFarthestMetres = 1'000'000'000'000'000;

/// One axis of a position: whole metres and a part of one, so that it is as fine far out as at the origin.
struct Coordinate {
  int64_t metres = 0;
  double fraction = 0;  ///< In [0, 1).

  /// Stops at `kFarthestMetres`.
  Coordinate operator+(double distance) const;
  double operator-(const Coordinate& from) const {
    return static_cast<double>(metres - from.metres) + (fraction - from.fraction);
  }
  bool operator==(const Coordinate&) const = default;

  /// Loses the fraction far out: for heights and for showing.
  double approximately() const { return *this - Coordinate{}; }
};

/// Y is up.
struct WorldPosition {
  Coordinate x;
  Coordinate y;
  Coordinate z;

  WorldPosition operator+(dvec3 step) const { return {x + step.x, y + step.y, z + step.z}; }
  dvec3 operator-(const WorldPosition& from) const { return {x - from.x, y - from.y, z - from.z}; }
  bool operator==(const WorldPosition&) const = default;
};

/// A decimal number of metres, read without losing its fraction. Nothing if it is not one, or is too far out.
std::optional<Coordinate> parseCoordinate(std::string_view text);

/// To the millimetre, without trailing zeros.
std::string formatCoordinate(Coordinate coordinate);

/// "X,Y,Z", as the `at` option takes it.
std::string formatPosition(const WorldPosition& position);

/// A direction of view in degrees. Yaw 0 looks along -Z and grows to the right; pitch grows upward.
struct Look {
  float yaw = 0;
  float pitch = 0;

  /// Yaw wraps to [-180, 180], and pitch stops at the poles.
  Look turned(vec2 by) const { return {std::remainder(yaw + by.x, 360.0f), std::clamp(pitch + by.y, -90.0f, 90.0f)}; }
  vec3 right() const { return {std::cos(radians(yaw)), 0, std::sin(radians(yaw))}; }
  /// Forward along the ground.
  vec3 ahead() const { return {std::sin(radians(yaw)), 0, -std::cos(radians(yaw))}; }
  vec3 forward() const { return ahead() * std::cos(radians(pitch)) + vec3(0, std::sin(radians(pitch)), 0); }
  vec3 up() const { return glm::cross(right(), forward()); }
};

/// "YAW,PITCH", as the `look` option takes it.
std::string formatLook(Look look);

}  // namespace aleph
