#include "life/builder.h"

#include <algorithm>
#include <utility>

#include "life/ghost.h"

namespace aleph::life {
namespace {

using game::Sight;
using game::Stroke;

// In metres.
constexpr float kReach = 500;
constexpr float kLongestLine = 256;
constexpr float kLanternHalfHeight = 0.16f;

/// The axis, with its sign, that a direction is nearest to.
Vector nearestAxis(Vector direction) {
  const float x = std::abs(direction.x), y = std::abs(direction.y), z = std::abs(direction.z);
  if (x > std::max(y, z)) return {std::copysign(1.0f, direction.x), 0, 0};
  return y > z ? Vector{0, std::copysign(1.0f, direction.y), 0} : Vector{0, 0, std::copysign(1.0f, direction.z)};
}

/// To the middle of its cell along one axis. In whole millimetres, which are exact however far out.
void snap(game::Position& point, size_t axis, int64_t side, int64_t shift = 0) {
  const int64_t millimetres = point.metres[axis] * 1000 + std::llround(point.fraction[axis] * 1000) + shift;
  const int64_t middle = millimetres - (millimetres % side + side) % side + side / 2 - shift;
  const int64_t rest = (middle % 1000 + 1000) % 1000;
  point.metres[axis] = (middle - rest) / 1000;
  point.fraction[axis] = static_cast<double>(rest) / 1000;
}

}  // namespace

std::optional<Sight> Builder::aimAt(const game::Step& step, const game::Ray& ray) const {
  std::optional<Sight> aim = step.pointAt(ray, kReach, {.soft = tools_.tool == Tool::Remove});
  if (aim && aim->normal == Vector{}) aim->normal = -ray.direction;
  return aim;
}

std::optional<Sight> Builder::aimAlong(const game::Step& step, const Trail& trail, const game::Ray& ray) const {
  if (trail.start.isGround && !tools_.snaps)
    return step.pointAt(ray, kReach, {.things = false, .strokes = trail.strokesBefore});
  Sight aim = trail.start;
  const Vector normal = tools_.snaps ? nearestAxis(aim.normal) : aim.normal;
  aim.distance = dot(aim.point - ray.origin, normal) / dot(ray.direction, normal);
  if (!(aim.distance > 0 && aim.distance < kReach)) return std::nullopt;
  aim.point = ray.at(aim.distance);
  return aim;
}

Stroke Builder::strokeAt(const Sight& aim) const {
  constexpr int64_t kStampGrid = 500;  // Millimetres.
  if (tools_.tool == Tool::Lamp) return tools_.strokeAt(aim.point + aim.normal * kLanternHalfHeight);
  game::Position point = aim.point;
  if (tools_.snaps && tools_.isBrushing()) {
    // What is added takes the cell before the surface, and what is dug the one behind it.
    const float into = std::min(static_cast<float>(tools_.width) / 4000, 0.06f);
    point = point + nearestAxis(aim.normal) * (tools_.tool == Tool::Add ? into : -into);
    for (const size_t axis : {0, 1, 2}) snap(point, axis, tools_.width);
  } else if (tools_.snaps) {
    for (const size_t axis : {0, 2}) snap(point, axis, kStampGrid, kStampGrid / 2);
  }
  return tools_.strokeAt(point);
}

Stroke Builder::lineTo(const Sight& aim) const {
  Stroke stroke = strokeAt(lineStart_.value_or(aim));
  stroke.sweep = strokeAt(aim).at - stroke.at;
  // On the grid, a line that is nearly level or nearly straight is meant to be so.
  const float longest = dot(stroke.sweep, nearestAxis(stroke.sweep));
  for (float* part : {&stroke.sweep.x, &stroke.sweep.y, &stroke.sweep.z})
    *part = tools_.snaps && std::abs(*part) * 6 <= longest ? 0 : std::clamp(*part, -kLongestLine, kLongestLine);
  return stroke;
}

void Builder::endLine(game::Step& step, const Sight& aim) {
  const Stroke line = lineTo(aim);
  lineStart_.reset();
  step.stroke(line);
}

void Builder::beginTrail(game::Step& step, const Sight& aim) {
  const size_t before = step.strokeCount();
  step.stroke(strokeAt(aim));
  trail_ = {aim, strokeAt(aim).at, before};
}

void Builder::extendTrail(game::Step& step, Trail& trail, const Sight& aim) {
  constexpr float kLeastAngle = 0.004f;  // Radians.
  constexpr float kWidestAngle = 0.8f;   // A longer step has gone over an edge.
  Stroke stroke = strokeAt(aim);
  stroke.continues = true;
  Vector rest = stroke.at - trail.last;
  if (length(rest) < std::max(stroke.radius / 2, kLeastAngle * aim.distance)) return;
  const game::Position from = std::exchange(trail.last, stroke.at);
  if (length(rest) > std::min(kWidestAngle * aim.distance + 4 * stroke.radius, kLongestLine))
    return step.stroke(stroke);
  // On the grid it goes along one axis at a time, so that its corners are square.
  for (stroke.at = from; rest != Vector{}; stroke.at = stroke.at + stroke.sweep, rest = rest - stroke.sweep) {
    stroke.sweep = tools_.snaps ? nearestAxis(rest) * dot(rest, nearestAxis(rest)) : rest;
    step.stroke(stroke);
  }
}

void Builder::click(game::Step& step, const Sight& aim) {
  if (tools_.tool == Tool::Pick) {
    tools_.fill = aim.fill;
    tools_.tool = Tool::Add;
  } else if (tools_.tool == Tool::Remove) {
    aim.thing ? step.stroke(tools_.strokeAt(aim.thing->position))
              : step.notice("Point at a thing, such as a tree or a house. Ground can only be dug.");
  } else if (!tools_.isBrushing()) {
    step.stroke(strokeAt(aim));
  } else if (tools_.brush != Brush::Line) {
    beginTrail(step, aim);
  } else if (lineStart_) {
    endLine(step, aim);
  } else {
    lineStart_ = aim;
  }
}

void Builder::drag(game::Step& step, const game::Ray& start, const game::Ray& ray) {
  const bool begins = !std::exchange(wasDragging_, true);
  if (tools_.brush == Brush::Line) {
    if (start == ray) return;  // A held button that aims with the view has set its point with its click.
    if (begins) lineStart_ = aimAt(step, start);
    if (const std::optional<Sight> end = aimAt(step, ray)) lineEnd_ = end;
    return;
  }
  if (const std::optional<Sight> first = begins && !trail_ ? aimAt(step, start) : std::nullopt)
    beginTrail(step, *first);
  if (const std::optional<Sight> aim = trail_ ? aimAlong(step, *trail_, ray) : std::nullopt)
    extendTrail(step, *trail_, *aim);
}

void Builder::showGhost(game::Step& step, const game::Ray& ray) const {
  constexpr Colour kTaking{255, 149, 97}, kGiving{255, 243, 203};
  const std::optional<Sight> aim = trail_ ? aimAlong(step, *trail_, ray) : aimAt(step, ray);
  if (!aim) return;
  Ghost ghost(step, tools_.tool == Tool::Dig || tools_.tool == Tool::Remove ? kTaking : kGiving);
  if (tools_.isBrushing()) return ghost.outline(lineTo(*aim), aim->normal);
  const game::Position point = strokeAt(*aim).at;
  if (tools_.tool == Tool::Stamp) {
    const auto turn = game::Rotation::about(game::kUp, -tools_.stamp.turn);
    const Vector size = tools_.stampSize * tools_.stamp.scale, front = turn * Vector{0, 0, 1};
    ghost.outline({.position = point, .right = turn * Vector{1, 0, 0}, .front = front, .size = size});
    ghost.line(point, front * (1.3f * size.z));
  } else if (tools_.tool == Tool::Lamp) {
    ghost.outline(
        {.position = point - game::kUp * kLanternHalfHeight, .size = Vector{0.5f, 2, 0.5f} * kLanternHalfHeight});
  } else if (tools_.tool == Tool::Remove && aim->thing) {
    ghost.outline(*aim->thing);
  } else {
    ghost.ring(point, aim->normal, 0.015f * aim->distance);
  }
}

void Builder::update(game::Step& step) {
  if (!tools_.isOpen || !tools_.isBrushing() || tools_.brush != Brush::Line) lineStart_.reset(), lineEnd_.reset();
  if (!tools_.isOpen) return;
  const auto [ray, clicks, dragStart] = step.pointer();
  step.takePointer();
  if (ray && clicks > 0) {
    // The second of a double click would remove what stood behind, or stamp on top of the first.
    const std::optional<Sight> aim = clicks == 1 || tools_.isBrushing() ? aimAt(step, *ray) : std::nullopt;
    if (aim) click(step, *aim);
    return;
  }
  if (ray && dragStart && tools_.isBrushing()) {
    drag(step, *dragStart, *ray);
  } else {
    wasDragging_ = false;
    trail_.reset();
    if (lineEnd_ && lineStart_) endLine(step, *lineEnd_);
    lineEnd_.reset();
  }
  if (ray) showGhost(step, *ray);
}

}  // namespace aleph::life
