#include "geometry/profile.h"

namespace aleph::geometry {
namespace {

constexpr int kCurveSteps = 12;
constexpr float kArcStepDegrees = 7.5f;
constexpr float kSharpCornerCosine = 0.82f;  // 35 degrees.

void keepFarthest(std::span<const vec2> points, size_t first, size_t last, float tolerance, std::vector<size_t>& kept) {
  constexpr float kLoopGapMetres = 1e-5f;
  const vec2 chord = points[last] - points[first];
  const float length = glm::length(chord);
  size_t farthest = first;
  float most = tolerance;
  for (size_t index = first + 1; index < last; ++index) {
    const vec2 offset = points[index] - points[first];
    const float distance =
        length < kLoopGapMetres ? glm::length(offset) : std::abs(offset.y * chord.x - offset.x * chord.y) / length;
    if (distance <= most) continue;
    most = distance;
    farthest = index;
  }
  if (farthest == first) {
    kept.push_back(last);
    return;
  }
  keepFarthest(points, first, farthest, tolerance, kept);
  keepFarthest(points, farthest, last, tolerance, kept);
}

}  // namespace

Profile& Profile::lineTo(float x, float y) {
  points_.emplace_back(x, y);
  return *this;
}

Profile& Profile::curveTo(vec2 control, vec2 end) {
  const vec2 start = points_.back();
  for (int step = 1; step <= kCurveSteps; ++step) {
    const float t = static_cast<float>(step) / kCurveSteps;
    points_.push_back(glm::mix(glm::mix(start, control, t), glm::mix(control, end, t), t));
  }
  return *this;
}

Profile& Profile::arcAround(vec2 centre, float angleDegrees) {
  const vec2 spoke = points_.back() - centre;
  const int steps = static_cast<int>(std::ceil(std::abs(angleDegrees) / kArcStepDegrees));
  for (int step = 1; step <= steps; ++step) {
    const float angle = radians(angleDegrees) * step / steps;
    points_.push_back(centre + std::cos(angle) * spoke + std::sin(angle) * vec2(-spoke.y, spoke.x));
  }
  return *this;
}

std::vector<std::span<const vec2>> Profile::smoothRuns() const {
  const auto heading = [&](size_t from) { return glm::normalize(points_[from + 1] - points_[from]); };
  std::vector<std::span<const vec2>> runs;
  for (size_t first = 0, last = 1; last < points_.size(); ++last) {
    if (last + 1 < points_.size() && glm::dot(heading(last - 1), heading(last)) > kSharpCornerCosine) continue;
    runs.push_back(std::span(points_).subspan(first, last + 1 - first));
    first = last;
  }
  return runs;
}

std::vector<size_t> simplify(std::span<const vec2> points, float tolerance) {
  std::vector<size_t> kept{0};
  keepFarthest(points, 0, points.size() - 1, tolerance, kept);
  return kept;
}

}  // namespace aleph::geometry
