#include "play/queries.h"

#include <glm/matrix.hpp>
#include <utility>

#include "edit/stretches.h"
#include "voxel/sweep.h"

namespace aleph::play {
namespace {

using geometry::Box;
using voxel::Stuff;

/// A body's voxels are coarser than its model's, and may stand out of the model's box by so many metres.
constexpr float kBodyOverhang = 0.25f;

struct Solid {
  const voxel::Model& model;
  mat3 edges;  ///< Of a voxel.
  const voxel::Material* palette;
};

Solid solidOf(const voxel::Scene& scene, uint32_t slot, bool asDrawn = false) {
  const voxel::Entity& entity = scene.entities().at(slot);
  const voxel::InstanceRecord& record = scene.records()[slot];
  if (entity.body.model && !asDrawn)
    return {*entity.body.model, entity.axes * entity.body.voxelSize, scene.paletteOf(record)};
  return {scene.modelOf(record), entity.axes * entity.voxelSize, scene.paletteOf(record)};
}

}  // namespace

Stuff Queries::stuffAt(const WorldPosition& position) const {
  Stuff found = ground_.stuffAt(position);
  if (scene_ == nullptr || (found != Stuff::Air && found != Stuff::Water)) return found;
  const vec3 point = position - scene_->origin();
  const auto mayHold = [&](const Box& box) { return box.grown(vec3(kBodyOverhang)).holds({point, point}); };
  // Where entities overlap, the firmer stuff is the later in the list.
  scene_->hierarchy().forEach(mayHold, [&](uint32_t slot) {
    const voxel::Entity& entity = scene_->entities().at(slot);
    if (entity.role == voxel::Role::Ground) return;
    const Solid solid = solidOf(*scene_, slot);
    const voxel::MaterialIndex material =
        solid.model.at(glm::floor(inverse(solid.edges) * vec3(position - entity.pivot)));
    if (material == 0) return;
    const Stuff stuff = solid.palette[material].stuff;
    found = found == Stuff::Water ? stuff : std::max(found, stuff);
  });
  return found;
}

void Queries::restroke(const edit::Strokes& strokes, const edit::Strokes& changes) {
  ground_ = ground_.with(strokes);
  shaped_.forget(changes);
}

std::optional<Touch> Queries::sweep(const Upright& box, dvec3 travel, Filter filter) const {
  std::optional<Touch> first;
  // Each looks only as far as the last has left.
  const auto meet = [&](const auto& sweepOne) {
    if (first && first->distance == 0) return;
    if (const std::optional<Touch> touch = sweepOne(first ? travel * (first->distance / length(travel)) : travel))
      first = touch;
  };
  const bool isRay = box.half == vec3(0);
  const auto meetGround = [&](dvec3 way) {
    return isRay && !ground_.strokes().empty() ? rayToGround(box.centre, way) : sweepGround(box, way);
  };
  // The quicker goes first, and shortens the other's way.
  const bool isGroundFirst = ground_.tiles() != nullptr && isRay;
  if (filter.ground && isGroundFirst) meet(meetGround);
  if (filter.entities)
    meet([&](dvec3 way) {
      return scene_ != nullptr ? sweepEntities(*scene_, box, way, filter) : obstacles_(box, way, filter);
    });
  if (ground_.isShaped() && !isRay) meet([&](dvec3 way) { return sweepShaped(box, way); });
  if (filter.ground && !isGroundFirst) meet(meetGround);
  return first;
}

std::optional<Touch> Queries::sweepShaped(const Upright& box, dvec3 travel) const {
  float share = 1;
  std::optional<Touch> first;
  const auto meet = [&](const WorldPosition& corner, const voxel::Model& cube) {
    const auto impact =
        firstImpact(cube, mat3(scene::GroundBodies::kVoxelSize), {box.centre - corner, box.half, travel}, share,
                    [](voxel::MaterialIndex) { return true; });
    if (!impact) return;
    share = impact->share;
    first = {share * length(travel), impact->normal, static_cast<Stuff>(impact->material)};
  };
  shaped_.forEachAlong(ground_.layout(), ground_.strokes(), box.centre, box.half, travel, meet);
  return first;
}

std::optional<Touch> Queries::rayToGround(const WorldPosition& origin, dvec3 travel) const {
  constexpr double kInside = 2e-3;  // Metres.
  const edit::Strokes& strokes = ground_.strokes();
  const dvec3 direction = travel == dvec3(0) ? dvec3(0, -1, 0) : normalize(travel);
  const Queries unshaped(Obstacles(), ground_.with({}));
  std::optional<size_t> before;
  for (const auto& [from, to, stroke] : stretchesAlong(strokes, origin, direction, length(travel))) {
    const std::optional<size_t> hole = std::exchange(before, stroke);
    if (stroke && strokes[*stroke].action == edit::Action::Dig) continue;
    const WorldPosition start = origin + direction * from;
    std::optional<Touch> touch = stroke ? Touch{} : unshaped.sweepGround({start}, direction * (to - from));
    if (!touch) continue;
    // It has come to the wall of a hole, or to the face of what was added, whichever is newer.
    if (touch->normal == vec3(0) && from > 0)
      touch->normal =
          edit::Shape(strokes[*std::max(hole, stroke)], start).normalAt({}) * (hole > stroke ? -1.0f : 1.0f);
    touch->distance += from;
    const WorldPosition inside = origin + direction * touch->distance + dvec3(touch->normal) * -kInside;
    if (const Stuff stuff = ground_.stuffAt(inside); stuff > Stuff::Air && stuff != Stuff::Water) touch->stuff = stuff;
    return touch;
  }
  return std::nullopt;
}

std::optional<Touch> sweepEntities(const voxel::Scene& scene, const Upright& box, dvec3 travel, Filter filter) {
  const geometry::Ray path{box.centre - scene.origin(), travel};
  const vec3 inverse = inverseDirection(path);
  float share = 1;
  std::optional<Touch> first;
  const vec3 least = path.origin + glm::min(path.direction, 0.0f) - box.half - kBodyOverhang;
  const vec3 most = path.origin + glm::max(path.direction, 0.0f) + box.half + kBodyOverhang;
  const auto mayMeet = [&](const Box& bounds) {
    const vec3 apart = glm::max(least - bounds.high, bounds.low - most);
    return std::max({apart.x, apart.y, apart.z}) <= 0 &&
           geometry::entryDistance(path.origin, inverse, bounds.grown(box.half + kBodyOverhang)) <= share;
  };
  scene.hierarchy().forEach(mayMeet, [&](uint32_t slot) {
    const voxel::Entity& entity = scene.entities().at(slot);
    const bool passes = entity.role == voxel::Role::Passable && !filter.soft && (!filter.asDrawn || entity.flex > 0);
    if (entity.role == voxel::Role::Ground || passes) return;
    const Solid solid = solidOf(scene, slot, filter.asDrawn);
    const auto stops = [&](voxel::MaterialIndex material) {
      return filter.soft || filter.asDrawn || !givesWay(solid.palette[material].stuff);
    };
    const auto impact =
        firstImpact(solid.model, solid.edges, {box.centre - entity.pivot, box.half, travel}, share, stops);
    if (!impact) return;
    share = impact->share;
    first = {share * length(travel), impact->normal, solid.palette[impact->material].stuff,
             scene.entities().handleAt(slot), solid.palette[impact->material]};
  });
  return first;
}

std::pair<WorldPosition, double> Queries::lowestOf(const Upright& box) const {
  constexpr std::array<vec2, 5> kProbes{{{0, 0}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}}};
  std::pair<WorldPosition, double> lowest{{}, INFINITY};
  for (const vec2 probe : std::span(kProbes).first(box.half == vec3(0) ? 1 : kProbes.size())) {
    const WorldPosition point = box.centre + dvec3(box.half * vec3(probe.x, -1, probe.y));
    const land::Spot spot = ground_.spotAt(point);
    const double clearance =
        box.half == vec3(0) ? -ground_.depthAt(point, spot) : point.y.approximately() - ground_.floorAt(point, spot);
    if (clearance < lowest.second) lowest = {point, clearance};
  }
  return lowest;
}

// Marches by what the clearance allows on a steep slope, then halves the last step (Hart's sphere tracing, 1996).
std::optional<Touch> Queries::sweepGround(const Upright& box, dvec3 travel) const {
  constexpr double kSteepest = 1.5;     // Rise over run.
  constexpr double kLeastStep = 0.05;   // Metres,
  constexpr double kLeastShare = 0.01;  // and as a share of the way so far.
  constexpr double kPrecision = 1e-3;
  const double reach = length(travel);
  const dvec3 direction = reach > 0 ? travel / reach : travel;
  const bool isSculpted = ground_.layout().sculpture() != nullptr;
  if (ground_.tiles() != nullptr && box.half == vec3(0) && !isSculpted) {
    const auto impact = ground_.tiles()->ray(box.centre, direction, static_cast<float>(reach));
    return impact ? std::optional(Touch{impact->distance, impact->normal, impact->stuff}) : std::nullopt;
  }
  const auto lowestAt = [&](double distance) { return lowestOf({box.centre + direction * distance, box.half}); };
  const double closing =
      isSculpted ? 2 : std::max(kSteepest * std::hypot(direction.x, direction.z) - direction.y, kPrecision);
  double free = 0, blocked = 0;
  double clearance = lowestAt(0).second;
  while (clearance >= 0) {
    if (blocked == reach) return std::nullopt;
    free = blocked;
    blocked = std::min(free + std::max({clearance / closing, kLeastStep, free * kLeastShare}), reach);
    clearance = lowestAt(blocked).second;
  }
  while (blocked - free > kPrecision) {
    const double middle = (free + blocked) / 2;
    (lowestAt(middle).second < 0 ? blocked : free) = middle;
  }
  const WorldPosition point = lowestAt(blocked).first;
  const vec3 normal = ground_.normalAt(point);
  return Touch{free, blocked > 0 ? normal : vec3(0), ground_.stuffAt(point + dvec3(normal) * -kPrecision)};
}

}  // namespace aleph::play
