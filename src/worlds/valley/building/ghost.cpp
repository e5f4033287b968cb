#include "worlds/valley/building/ghost.h"

#include "scenery/drawing/maths.h"

namespace aleph::valley {
namespace {

constexpr float kDotAngle = 0.0032f;  // Radians, of its radius.

}  // namespace

Ghost::Ghost(play::Step& step, vec3 colour)
    : step_(step), eye_(step.camera.eye - step.scene.origin()), colour_(colour) {}

// It is drawn a little nearer than it is, so that one on a surface shows.
void Ghost::dot(vec3 point) {
  if (step_.output.motes.size() == scene::kMostMotes) return;
  const float radius = distance(point, eye_) * std::max(kDotAngle, 1.2f * step_.camera.pixelAngle);
  step_.output.motes.push_back({mix(point, eye_, 0.012f), radius, colour_ * 3.0f, 1, colour_ * 0.12f});
}

int Ghost::dotsAlong(vec3 near, float metres, int most) const {
  return static_cast<int>(
      std::clamp(metres / (1.6f * kDotAngle * distance(near, eye_) + 1e-6f), 3.0f, static_cast<float>(most)));
}

void Ghost::line(vec3 from, vec3 to) {
  constexpr int kMostDots = 28;
  const int dots = dotsAlong((from + to) / 2.0f, distance(from, to), kMostDots);
  for (int index = 0; index <= dots; ++index) dot(mix(from, to, scenery::shareOf(index, dots)));
}

void Ghost::ring(vec3 centre, vec3 normal, float radius) {
  constexpr int kMostDots = 90;
  const int dots = dotsAlong(centre, scenery::kTurn * radius, kMostDots);
  for (int index = 0; index < dots; ++index)
    dot(centre + scenery::around(normal, scenery::kTurn * scenery::shareOf(index, dots)) * radius);
}

void Ghost::box(vec3 centre, const mat3& halfEdges) {
  for (int axis = 0; axis < 3; ++axis) {
    for (const vec2 side : {vec2(1, 1), vec2(1, -1), vec2(-1, 1), vec2(-1, -1)}) {
      const vec3 middle = centre + halfEdges[(axis + 1) % 3] * side.x + halfEdges[(axis + 2) % 3] * side.y;
      line(middle - halfEdges[axis], middle + halfEdges[axis]);
    }
  }
}

void Ghost::outline(const edit::Stroke& stroke, vec3 normal) {
  const vec3 start = edit::positionOf(stroke.at) - step_.scene.origin(), span = vec3(stroke.span) / 1000.0f;
  const float half = static_cast<float>(stroke.half.x) / 1000;
  const bool isSwept = span != vec3(0);
  for (int end = 0; end < (isSwept ? 2 : 1); ++end) {
    const vec3 centre = end == 0 ? start + span : start;
    if (stroke.tip == edit::Tip::Box) {
      box(centre, mat3(half));
    } else {
      ring(centre, normal, half);
      ring(centre, normalize(centre - eye_ + 1e-6f), half);
    }
  }
  if (!isSwept) return;
  const vec3 along = normalize(span);
  for (int side = 0; side < 4; ++side) {
    const float angle = scenery::kTurn * (static_cast<float>(side) + (stroke.tip == edit::Tip::Box ? 0.5f : 0)) / 4;
    const vec3 out =
        scenery::around(along, angle) * half * (stroke.tip == edit::Tip::Box ? std::numbers::sqrt2_v<float> : 1);
    line(start + out, start + span + out);
  }
}

}  // namespace aleph::valley
