#include "worlds/valley/building/builder.h"

#include "edit/stretches.h"
#include "scene/edits/fittings.h"
#include "scene/edits/patterns.h"
#include "voxel/magica/scene.h"
#include "worlds/valley/building/ghost.h"

namespace aleph::valley {
namespace {

using edit::Millimetres;
using edit::Stroke;

constexpr double kReach = 500;  // Metres.

/// The axis, with its sign, that a direction is nearest to.
vec3 nearestAxis(vec3 direction) {
  vec3 axis(0);
  const int longest = geometry::Box{{}, abs(direction)}.longestAxis();
  axis[longest] = direction[longest] < 0 ? -1 : 1;
  return axis;
}

int64_t cellMiddle(int64_t value, int64_t side) { return floorDiv(value, side) * side + side / 2; }

edit::Fill fillAt(const play::Queries& queries, const WorldPosition& point, const play::Touch& touch) {
  if (touch.entity) return scene::fillLike(touch.material);
  const edit::Strokes& strokes = queries.ground().strokes();
  const auto last = lastAt(strokes, point + dvec3(touch.normal) * -0.002, edit::kBrushing);
  if (last && strokes[*last].action != edit::Action::Dig) return strokes[*last].fill;
  const bool isPale = touch.stuff == voxel::Stuff::Snow;
  return scene::fillLike(
      {.colour = isPale ? std::array<uint8_t, 3>{206, 209, 215} : std::array<uint8_t, 3>{149, 137, 111},
       .stuff = touch.stuff});
}

}  // namespace

void Builder::command(std::string_view action, const Json& command) {
  const bool isUndone = (action == "undo" && world_.undo()) || (action == "redo" && world_.redo());
  const bool isChosen = tools_.command(action, command, world_);
  if (isUndone || isChosen) trail_.reset();
  if (isUndone || action == "close" || !tools_.isOpen || !tools_.isBrushing() || tools_.brush != Brush::Line)
    lineStart_.reset();
}

void Builder::take(const app::OpenedFile& file) {
  voxel::magica::readToShow(file.bytes, file.name);
  tools_.stamp = {.isImported = true, .model = world_.add(edit::ImportedFile{file.name, file.bytes})};
  tools_.tool = Tool::Stamp;
}

std::optional<Builder::Aim> Builder::aimAt(const play::Step& step, vec2 point) const {
  const vec3 direction = step.camera.directionThrough(point);
  const play::Filter filter{.soft = tools_.tool == Tool::Remove, .asDrawn = true};
  std::optional<play::Touch> touch = step.queries.ray(step.camera.eye, direction, kReach, filter);
  if (!touch) return std::nullopt;
  if (touch->normal == vec3(0)) touch->normal = -direction;
  return Aim{step.camera.eye + dvec3(direction) * touch->distance, *touch};
}

std::optional<Builder::Aim> Builder::aimAlong(const play::Step& step, const Trail& trail, vec2 point) const {
  const vec3 direction = step.camera.directionThrough(point);
  Aim aim = trail.start;
  if (aim.touch.entity || tools_.snaps) {
    const dvec3 normal = tools_.snaps ? nearestAxis(aim.touch.normal) : aim.touch.normal;
    aim.touch.distance = dot(aim.point - step.camera.eye, normal) / dot(dvec3(direction), normal);
  } else {
    const play::Queries before(step.scene, scene::GroundVolume(step.queries.ground().layout(), trail.before));
    aim.touch = before.ray(step.camera.eye, direction, kReach, {.entities = false}).value_or(play::Touch{});
  }
  if (!(aim.touch.distance > 0 && aim.touch.distance < kReach)) return std::nullopt;
  aim.point = step.camera.eye + dvec3(direction) * aim.touch.distance;
  return aim;
}

Stroke Builder::strokeAt(const Aim& aim) const {
  constexpr int64_t kStampGrid = 500;  // Millimetres.
  const dvec3 normal = aim.touch.normal;
  if (tools_.tool == Tool::Lamp)
    return tools_.strokeAt(edit::toMillimetres(aim.point + normal * double{scene::kLanternHalfHeight}));
  Millimetres point = edit::toMillimetres(aim.point);
  if (tools_.snaps && tools_.isBrushing()) {
    // What is added takes the cell before the surface, and what is dug the one behind it.
    const double into = (tools_.tool == Tool::Add ? 1 : -1) * std::min(tools_.width() / 4e3, 0.06);
    point = edit::toMillimetres(aim.point + dvec3(nearestAxis(normal)) * into);
    for (int axis = 0; axis < 3; ++axis) point[axis] = cellMiddle(point[axis], tools_.width());
  } else if (tools_.snaps) {
    for (const int axis : {0, 2}) point[axis] = floorDiv(point[axis] + kStampGrid / 2, kStampGrid) * kStampGrid;
  }
  return tools_.strokeAt(point);
}

Stroke Builder::lineTo(const Aim& aim) const {
  Stroke stroke = strokeAt(lineStart_.value_or(aim));
  stroke.span =
      glm::clamp(strokeAt(aim).at - stroke.at, Millimetres(-Stroke::kMostSpan), Millimetres(Stroke::kMostSpan));
  // On the grid, a line that is nearly level or nearly straight is meant to be so.
  const int longest = std::max({std::abs(stroke.span.x), std::abs(stroke.span.y), std::abs(stroke.span.z)});
  for (int axis = 0; axis < 3 && tools_.snaps; ++axis)
    stroke.span[axis] *= std::abs(stroke.span[axis]) * 6 > longest ? 1 : 0;
  return stroke;
}

void Builder::beginTrail(const Aim& aim) {
  const edit::Strokes before = world_.strokes();
  world_.add({strokeAt(aim)});
  trail_ = {aim, strokeAt(aim).at, before};
}

void Builder::extendTrail(Trail& trail, const Aim& aim) {
  constexpr float kLeastAngle = 0.004f;  // Radians.
  constexpr float kWidestAngle = 0.8f;   // A longer step has gone over an edge.
  Stroke stroke = strokeAt(aim);
  stroke.continues = true;
  const Millimetres goal = stroke.at;
  const float metres = length(vec3(goal - trail.last)) / 1000, away = static_cast<float>(aim.touch.distance);
  if (metres < std::max(static_cast<float>(tools_.width()) / 4000, kLeastAngle * away)) return;
  std::vector<Stroke> strokes;
  if (metres > std::min(kWidestAngle * away + static_cast<float>(tools_.width()) / 500, Stroke::kMostSpan / 1e3f)) {
    strokes.push_back(stroke);
  } else {
    // On the grid it goes along one axis at a time, so that its corners are square.
    for (stroke.at = trail.last; stroke.at != goal; stroke.at += stroke.span) {
      const ivec3 rest = goal - stroke.at;
      stroke.span = tools_.snaps ? rest * ivec3(abs(nearestAxis(rest))) : rest;
      strokes.push_back(stroke);
    }
  }
  trail.last = goal;
  world_.add(std::move(strokes));
}

void Builder::remove(play::Step& step, const Aim& aim) {
  std::vector<Stroke> strokes;
  for (const WorldPosition& pivot : pivotsOf_(aim.touch.entity))
    strokes.push_back(
        {.at = edit::toMillimetres(pivot), .action = edit::Action::Remove, .continues = !strokes.empty()});
  if (strokes.empty())
    step.output.notices.emplace_back("Point at a thing, such as a tree or a house. Ground can only be dug.");
  world_.add(std::move(strokes));
}

void Builder::click(play::Step& step, const play::Click& click) {
  const std::optional<Aim> aim = aimAt(step, click.point);
  // The second of a double click would remove what stood behind, or stamp on top of the first.
  if (!aim || (click.isSecond && !tools_.isBrushing())) return;
  if (tools_.tool == Tool::Pick) {
    tools_.command("stuff", Json().set("name", fillAt(step.queries, aim->point, aim->touch).name()), world_);
    tools_.tool = Tool::Add;
  } else if (tools_.tool == Tool::Remove) {
    remove(step, *aim);
  } else if (!tools_.isBrushing()) {
    world_.add({strokeAt(*aim)});
  } else if (tools_.brush != Brush::Line) {
    beginTrail(*aim);
  } else if (lineStart_) {
    const Stroke line = lineTo(*aim);
    lineStart_.reset();
    world_.add({line});
  } else {
    lineStart_ = aim;
  }
}

void Builder::follow(play::Step& step, std::optional<play::Drag> drawing) {
  if (!tools_.isOpen || !tools_.isBrushing()) drawing.reset();
  const bool begins = !std::exchange(wasDrawing_, drawing.has_value()) && drawing;
  if (!drawing) {
    trail_.reset();
    const std::optional<Aim> end = std::exchange(lineEnd_, {});
    if (!end || !lineStart_) return;
    const Stroke line = lineTo(*end);
    lineStart_.reset();
    return world_.add({line});
  }
  if (tools_.brush == Brush::Line) {
    // A held button that aims with the view has set its point with its click.
    if (drawing->start == drawing->point) return;
    if (begins) lineStart_ = aimAt(step, drawing->start);
    if (const std::optional<Aim> end = aimAt(step, drawing->point)) lineEnd_ = end;
    return;
  }
  if (const std::optional<Aim> start = begins && !trail_ ? aimAt(step, drawing->start) : std::nullopt)
    beginTrail(*start);
  if (const std::optional<Aim> aim = trail_ ? aimAlong(step, *trail_, drawing->point) : std::nullopt)
    extendTrail(*trail_, *aim);
}

geometry::Box Builder::stampBounds() {
  const edit::Stamp& stamp = tools_.stamp;
  if (!stamp.isImported) {
    const scenery::Measures measures = scenery::measure(
        {static_cast<scenery::Kind>(stamp.model), stamp.variant, land::Land(world_.setting().seed).seed()});
    return {scenery::atHeight(-measures.reach, 0), scenery::atHeight(measures.reach, measures.height)};
  }
  const auto [entry, isNew] = fileBounds_.try_emplace(stamp.model);
  if (!isNew) return entry->second;
  const edit::ImportedFile& file = *world_.files()[stamp.model];
  const voxel::magica::Summary summary = summarize(voxel::magica::read(file.bytes, file.name));
  const vec3 sides = vec3(summary.high - summary.low) * scene::kImportedVoxelSize;
  return entry->second = {{-sides.x / 2, 0, -sides.y / 2}, {sides.x / 2, sides.z, sides.y / 2}};
}

void Builder::showGhost(play::Step& step, vec2 pointer) {
  constexpr vec3 kTaking{1, 0.3f, 0.12f}, kGiving{1, 0.9f, 0.6f};
  if (!tools_.isOpen) return;
  const std::optional<Aim> aim = trail_ ? aimAlong(step, *trail_, pointer) : aimAt(step, pointer);
  if (!aim) return;
  Ghost ghost(step, tools_.tool == Tool::Dig || tools_.tool == Tool::Remove ? kTaking : kGiving);
  if (tools_.isBrushing()) return ghost.outline(lineTo(*aim), aim->touch.normal);
  const vec3 point = edit::positionOf(strokeAt(*aim).at) - step.scene.origin();
  if (tools_.tool == Tool::Stamp) {
    const geometry::Box bounds = stampBounds();
    const mat3 axes = tools_.stamp.rotation() * tools_.stamp.scale();
    const vec3 half = bounds.size() / 2.0f;
    ghost.box(point + axes * bounds.centre(), {axes[0] * half.x, axes[1] * half.y, axes[2] * half.z});
    ghost.line(point, point + axes[2] * (1.3f * bounds.high.z));  // Its front.
  } else if (tools_.tool == Tool::Lamp) {
    ghost.box(point, mat3({0.5f, 0, 0}, {0, 1, 0}, {0, 0, 0.5f}) * scene::kLanternHalfHeight);
  } else if (tools_.tool == Tool::Remove && aim->touch.entity) {
    const auto [centre, halfEdges] = step.scene.extentOf(aim->touch.entity.slot);
    ghost.box(centre, halfEdges);
  } else {
    ghost.ring(point, aim->touch.normal, 0.015f * static_cast<float>(aim->touch.distance));
  }
}

}  // namespace aleph::valley
