#include "life/ghost.h"

#include <algorithm>

#include "life/luck.h"

namespace aleph::life {
namespace {

constexpr float kMarkAngle = 0.0032f;  // Radians, of its radius.

float shareOf(int index, int count) { return static_cast<float>(index) / static_cast<float>(count); }

/// A unit vector square to `axis`, at a share of a turn around it.
Vector around(Vector axis, float share) {
  return game::Rotation::facing(axis) * Vector{std::cos(kTurn * share), std::sin(kTurn * share), 0};
}

}  // namespace

// It is drawn a little nearer than it is, so that one on a surface shows.
void Ghost::mark(const game::Position& point) {
  const Vector toEye = step_.camera().eye - point;
  step_.spark({point + toEye * 0.012f, length(toEye) * kMarkAngle, colour_});
}

int Ghost::marksAlong(const game::Position& near, float metres, int most) const {
  const float apart = 1.6f * kMarkAngle * length(near - step_.camera().eye) + 1e-6f;
  return static_cast<int>(std::clamp(metres / apart, 3.0f, static_cast<float>(most)));
}

void Ghost::line(const game::Position& from, Vector way) {
  const int marks = marksAlong(from + way * 0.5f, length(way), 28);
  for (int index = 0; index <= marks; ++index) mark(from + way * shareOf(index, marks));
}

void Ghost::ring(const game::Position& centre, Vector normal, float radius) {
  const int marks = marksAlong(centre, kTurn * radius, 90);
  for (int index = 0; index < marks; ++index) mark(centre + around(normal, shareOf(index, marks)) * radius);
}

void Ghost::box(const game::Position& centre, const std::array<Vector, 3>& halfEdges) {
  for (int axis = 0; axis < 3; ++axis) {
    const Vector along = halfEdges[axis], one = halfEdges[(axis + 1) % 3], other = halfEdges[(axis + 2) % 3];
    for (const Vector middle : {one + other, one - other, other - one, -one - other})
      line(centre + (middle - along), along * 2);
  }
}

void Ghost::outline(const game::Thing& thing) {
  const Vector halfUp = thing.up * (thing.size.y / 2);
  const Vector aside = thing.kind == "door" ? thing.right * thing.size.x : Vector{};
  box(thing.position + (halfUp + aside), {thing.right * thing.size.x, halfUp, thing.front * thing.size.z});
}

void Ghost::outline(const game::Stroke& stroke, Vector normal) {
  const float half = stroke.radius;
  const bool isSwept = stroke.sweep != Vector{};
  for (int end = 0; end < (isSwept ? 2 : 1); ++end) {
    const game::Position centre = end == 0 ? stroke.at + stroke.sweep : stroke.at;
    if (stroke.isBox) {
      box(centre, {{{half, 0, 0}, {0, half, 0}, {0, 0, half}}});
    } else {
      ring(centre, normal, half);
      ring(centre, centre - step_.camera().eye, half);
    }
  }
  for (int side = 0; side < 4 && isSwept; ++side) {
    const Vector out = stroke.isBox ? around(stroke.sweep, shareOf(2 * side + 1, 8)) * std::numbers::sqrt2_v<float>
                                    : around(stroke.sweep, shareOf(side, 4));
    line(stroke.at + out * half, stroke.sweep);
  }
}

}  // namespace aleph::life
