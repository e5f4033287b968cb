#include "hex/grid.h"

#include <cassert>
#include <cstdlib>

namespace aleph::hex {

using std::numbers::sqrt3;

int64_t distance(Axial from, Axial to) {
  const auto [q, r] = to - from;
  return std::max({std::abs(q), std::abs(r), std::abs(q + r)});
}

std::vector<Axial> ring(Axial centre, int steps) {
  assert(steps >= 0);
  if (steps == 0) return {centre};
  std::vector<Axial> cells;
  for (int side = 0; side < kSides; ++side) {
    const Axial corner = centre + steps * kSideSteps[side];
    for (int along = 0; along < steps; ++along) cells.push_back(corner + along * kSideSteps[(side + 2) % kSides]);
  }
  return cells;
}

std::vector<Axial> disc(Axial centre, int steps) {
  std::vector<Axial> cells;
  for (int away = 0; away <= steps; ++away) {
    for (const Axial cell : ring(centre, away)) cells.push_back(cell);
  }
  return cells;
}

dvec2 centreOf(Axial cell, double radius) {
  const auto q = static_cast<double>(cell.q);
  const auto r = static_cast<double>(cell.r);
  return radius * dvec2(1.5 * q, sqrt3 * (r + q / 2));
}

Axial cellAt(dvec2 point, double radius) {
  const double q = point.x / (1.5 * radius);
  const double r = point.y / (sqrt3 * radius) - q / 2;
  // Three cube coordinates sum to zero. Round each, then let the other two decide the one that moved most.
  const dvec3 exact(q, r, -q - r);
  dvec3 rounded = glm::round(exact);
  const dvec3 moved = glm::abs(rounded - exact);
  if (moved.x > moved.y && moved.x > moved.z) {
    rounded.x = -rounded.y - rounded.z;
  } else if (moved.y > moved.z) {
    rounded.y = -rounded.x - rounded.z;
  }
  return {static_cast<int64_t>(rounded.x), static_cast<int64_t>(rounded.y)};
}

dvec2 cornerOf(int corner, double radius) {
  // A corner is the mean of the three centres around it.
  return centreOf(kSideSteps[corner % kSides] + kSideSteps[(corner + kSides - 1) % kSides], radius) / 3.0;
}

dvec2 sideNormal(int side) { return centreOf(kSideSteps[side], 1 / sqrt3); }

}  // namespace aleph::hex
