#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <vector>

#include "core/math.h"

// Flat-top hexagons on the ground plane. A point is the world's (x, z): q grows along +x, and r along +z.
namespace aleph::hex {

struct Axial {
  int64_t q = 0;
  int64_t r = 0;

  friend constexpr auto operator<=>(Axial, Axial) = default;
  friend constexpr Axial operator+(Axial a, Axial b) { return {a.q + b.q, a.r + b.r}; }
  friend constexpr Axial operator-(Axial a, Axial b) { return {a.q - b.q, a.r - b.r}; }
  friend constexpr Axial operator*(int64_t factor, Axial a) { return {factor * a.q, factor * a.r}; }
};

inline constexpr int kSides = 6;

/// Side s faces 30 + 60 s degrees from +x toward +z: clockwise, seen from above.
inline constexpr std::array<Axial, kSides> kSideSteps{{{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}}};

constexpr Axial neighbour(Axial cell, int side) { return cell + kSideSteps[side]; }
constexpr int opposite(int side) { return (side + kSides / 2) % kSides; }

/// The fewest steps between two cells.
int64_t distance(Axial from, Axial to);

/// The cells exactly `steps` away, in order around the centre.
std::vector<Axial> ring(Axial centre, int steps);

/// The cells at most `steps` away, nearest first.
std::vector<Axial> disc(Axial centre, int steps);

/// `radius` runs from a hexagon's centre to a corner, and is also the length of a side.
dvec2 centreOf(Axial cell, double radius);

/// The cell whose centre is nearest to the point.
Axial cellAt(dvec2 point, double radius);

/// From a cell's centre. Side s runs from corner s to corner s + 1; corner 0 lies along +x, and 6 is 0 again.
dvec2 cornerOf(int corner, double radius);

/// Of unit length, pointing out of the cell.
dvec2 sideNormal(int side);

}  // namespace aleph::hex
