#pragma once

#include <vector>

#include "core/position.h"

namespace aleph::land {

/// The land works in whole units, which keeps it exact however far out.
inline constexpr int64_t kUnitsPerMetre = 1024;

inline int64_t toUnits(double metres) { return std::llround(metres * kUnitsPerMetre); }
constexpr float toMetres(int64_t units) { return static_cast<float>(units) / kUnitsPerMetre; }

/// A place on the map, in units.
struct Point {
  int64_t x = 0;
  int64_t z = 0;

  static Point under(const WorldPosition& position) {
    const auto units = [](Coordinate axis) { return axis.metres * kUnitsPerMetre + toUnits(axis.fraction); };
    return {units(position.x), units(position.z)};
  }

  WorldPosition at(double height) const {
    const auto metres = [](int64_t units) {
      return Coordinate{floorDiv(units, kUnitsPerMetre), toMetres(floorMod(units, kUnitsPerMetre))};
    };
    return {metres(x), Coordinate{} + height, metres(z)};
  }

  /// The nearest point of a lattice of this many metres.
  Point snapped(int64_t metres) const {
    const int64_t step = metres * kUnitsPerMetre;
    return {floorDiv(x + step / 2, step) * step, floorDiv(z + step / 2, step) * step};
  }

  Point operator+(vec2 metres) const { return {x + toUnits(metres.x), z + toUnits(metres.y)}; }
  /// In metres.
  vec2 operator-(Point from) const { return {toMetres(x - from.x), toMetres(z - from.z)}; }
  auto operator<=>(const Point&) const = default;
};

/// The farthest that a grid's samples may lie from its corner, in metres.
inline constexpr int64_t kMostGridMetres = 200'000;

/// Samples in rows along X. Sample (0, 0) is at the corner, and `steps` of them cover `span` units.
struct Grid {
  Point corner;
  int64_t span = kUnitsPerMetre;
  int steps = 1;
  ivec2 first{0};
  ivec2 count{1};
  /// Features smaller than about this many metres are left out. At 0, those that would fall between the samples are.
  float coarseness = 0;

  int32_t offsetOf(int index) const { return static_cast<int32_t>(floorDiv(span * index, steps)); }
  Point pointOf(int x, int z) const { return {corner.x + offsetOf(x), corner.z + offsetOf(z)}; }
  float spacing() const { return toMetres(span) / static_cast<float>(steps); }
  float detail() const { return coarseness > 0 ? coarseness : spacing(); }
  ivec2 end() const { return first + count; }

  Grid grown(ivec2 before, ivec2 after) const {
    return {corner, span, steps, first - before, count + before + after, coarseness};
  }
};

/// The most floats in a vector of any target.
inline constexpr int kMostLanes = 16;

/// A value for each sample of a grid, under the grid's own indices. A whole vector fits at any sample.
class Field {
 public:
  Field() = default;
  explicit Field(const Grid& grid, float value = 0)
      : first_(grid.first),
        stride_(grid.count.x + kMostLanes),
        values_(static_cast<size_t>(stride_) * grid.count.y, value) {}

  float& at(int x, int z) { return values_[(z - first_.y) * stride_ + x - first_.x]; }
  const float& at(int x, int z) const { return values_[(z - first_.y) * stride_ + x - first_.x]; }

 private:
  ivec2 first_{0};
  int stride_ = 0;
  std::vector<float> values_;
};

}  // namespace aleph::land
