#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>

#include "aleph/space.h"

// The arithmetic of a game: vectors, exact positions and rotations.
namespace aleph {

inline Vector operator+(Vector a, Vector b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vector operator-(Vector a, Vector b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vector operator-(Vector a) { return {-a.x, -a.y, -a.z}; }
inline Vector operator*(Vector a, float times) { return {a.x * times, a.y * times, a.z * times}; }
inline Vector& operator+=(Vector& a, Vector b) { return a = a + b; }
inline float dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Vector cross(Vector a, Vector b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline float length(Vector a) { return std::sqrt(dot(a, a)); }
/// Zero stays zero.
inline Vector normalized(Vector a) { return length(a) > 0 ? a * (1 / length(a)) : a; }
/// Without its height.
inline Vector level(Vector a) { return {a.x, 0, a.z}; }

}  // namespace aleph

namespace aleph::game {

inline constexpr Vector kUp{0, 1, 0};

/// A place in the world. It is as fine 10^15 m out as at the origin, and so is the vector between two that are near.
struct Position {
  std::array<int64_t, 3> metres{};
  std::array<double, 3> fraction{};  ///< From 0 up to 1.

  Position() = default;
  Position(double x, double y, double z) { add({x, y, z}); }

  /// Far out, these lose some of the fraction.
  double x() const { return static_cast<double>(metres[0]) + fraction[0]; }
  double y() const { return static_cast<double>(metres[1]) + fraction[1]; }
  double z() const { return static_cast<double>(metres[2]) + fraction[2]; }

  Position atHeight(double height) const {
    Position moved = *this;
    moved.metres[1] = 0;
    moved.fraction[1] = 0;
    return moved.add({0, height, 0});
  }

  Position operator+(Vector step) const { return Position(*this).add({step.x, step.y, step.z}); }
  Position operator-(Vector step) const { return *this + -step; }
  Vector operator-(const Position& from) const {
    const auto along = [&](size_t axis) {
      return static_cast<float>(static_cast<double>(metres[axis] - from.metres[axis]) +
                                (fraction[axis] - from.fraction[axis]));
    };
    return {along(0), along(1), along(2)};
  }
  bool operator==(const Position&) const = default;

 private:
  // What is not finite, or beyond the world, stays in the fraction. The engine refuses it there.
  Position& add(const std::array<double, 3>& step) {
    for (size_t axis = 0; axis < 3; ++axis) {
      const double sum = fraction[axis] + step[axis], whole = std::abs(sum) < 4e15 ? std::floor(sum) : 0;
      metres[axis] += static_cast<int64_t>(whole);
      fraction[axis] = sum - whole;
    }
    return *this;
  }
};

/// A quaternion. The default turns nothing.
struct Rotation {
  Vector axis;
  float w = 1;

  /// Counter-clockwise, for one whom the axis points at.
  static Rotation about(Vector axis, float degrees) {
    const float half = degrees * std::numbers::pi_v<float> / 360;
    return {normalized(axis) * std::sin(half), std::cos(half)};
  }

  /// Turns a model's front, +Z, toward `front`, and its top as near to `up` as that allows.
  static Rotation facing(Vector front, Vector up = kUp) {
    const auto half = [](Vector pole, float cosine, float sine) {
      const float sum = std::sqrt(cosine * cosine + sine * sine) + std::abs(cosine);
      const Vector bisector = sum > 0 ? normalized({sine, sum, 0}) : kUp;
      return cosine >= 0 ? Rotation{pole * bisector.x, bisector.y} : Rotation{pole * bisector.y, bisector.x};
    };
    const Rotation aim = half(kUp, front.z, front.x) * half({1, 0, 0}, length(level(front)), -front.y);
    const Vector own = aim.inverse() * up;
    return aim * half({0, 0, 1}, own.y, -own.x);
  }

  Rotation inverse() const { return {-axis, w}; }
  /// First the other, and then this.
  Rotation operator*(const Rotation& other) const {
    return {other.axis * w + axis * other.w + cross(axis, other.axis), w * other.w - dot(axis, other.axis)};
  }
  Vector operator*(Vector vector) const { return vector + cross(axis, cross(axis, vector) + vector * w) * 2; }
  bool operator==(const Rotation&) const = default;
};

struct Placement {
  Position position;
  Rotation rotation;
  float scale = 1;  ///< Above 0.

  bool operator==(const Placement&) const = default;
};

struct Ray {
  Position origin;
  Vector direction;  ///< Of any length but 0. Those that the engine gives have length 1.

  Position at(float distance) const { return origin + normalized(direction) * distance; }
  bool operator==(const Ray&) const = default;
};

}  // namespace aleph::game
