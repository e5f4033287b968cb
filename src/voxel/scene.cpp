#include "voxel/scene.h"

#include <atomic>
#include <cassert>
#include <glm/matrix.hpp>
#include <utility>

#include "core/hash.h"

namespace aleph::voxel {
namespace {

constexpr double kLongestShift = 2048;  // Metres. After more, boxes that were far out would be too coarse.

uint64_t nextSerial() {
  static std::atomic<uint64_t> last = 0;
  return ++last;
}

void checkAxes(const mat3& axes) {
  if (!std::isnormal(glm::determinant(axes))) refuse("an entity's axes are flat or not finite; give it some volume");
}

int32_t rankOf(const Instance& instance, const WorldPosition& pivot) {
  constexpr uint32_t kFirstStated = 1 << 30;
  if (instance.precedence > 0) return static_cast<int32_t>(kFirstStated | instance.precedence);
  const auto millimetres = [](Coordinate axis) { return axis.metres * 1000 + std::lround(axis.fraction * 1000); };
  return static_cast<int32_t>(hashOf(0, millimetres(pivot.x), millimetres(pivot.y), millimetres(pivot.z)) %
                              kFirstStated);
}

/// The ground comes last, since it stops the fewest of the rays that leave it.
int rootFor(Role role, const Box& box) {
  const float side = std::max(box.size().x, box.size().z);
  return role == Role::Ground ? (side < 100 ? 2 : 3) : (side < 100 ? 0 : 1);
}

}  // namespace

Scene::Scene() : serial_(nextSerial()) {}

Scene::Scene(std::span<const Instance> instances) : Scene() {
  for (uint32_t precedence = 0; Instance instance : instances) {
    instance.precedence = ++precedence;
    add(instance);
  }
}

void Scene::countSurfaces(uint32_t slot, int change) {
  InstanceRecord& record = records_.edit(slot);
  const MaterialTable::Range& range = materials_.rangeOf(record.palette);
  const MaterialSet glass = modelOf(record).materials() & range.glass;
  record.glazing = glass.none() ? Glazing::None : glass == modelOf(record).materials() ? Glazing::All : Glazing::Some;
  record.hasGloss = (modelOf(record).materials() & range.glossy).any();
  withGlass_ += glass.any() ? change : 0;
  withGloss_ += change * static_cast<int>(record.hasGloss);
}

void Scene::fill(uint32_t slot, const Instance& instance, const WorldPosition& anchor) {
  assert(instance.voxelSize > 0 && (instance.model->materials() >> instance.palette->size()).none());
  const WorldPosition pivot = anchor + dvec3(instance.position);
  entities_.at(slot) = {pivot, instance.axes, instance.voxelSize, instance.role, instance.body, instance.flex};
  const uint32_t palette = materials_.acquire(instance.palette);
  records_.edit(slot) = {.model = models_.acquire(instance.model).index,
                         .firstMaterial = materials_.rangeOf(palette).first,
                         .rank = rankOf(instance, pivot),
                         .palette = palette};
  countSurfaces(slot, 1);
  writeTransform(slot);
  relist(slot, vec3(0));
  noteDisturbance(slot);
}

/// `metres` is how far it has moved.
void Scene::noteDisturbance(uint32_t slot, float metres) {
  constexpr size_t kMostKept = 1 << 16;  // For a scene that nobody draws.
  if (entities_.at(slot).role == Role::Ground || disturbances_.size() == kMostKept) return;
  const InstanceRecord& record = records_[slot];
  const float side = record.voxelSize * length(vec3(modelOf(record).high() - modelOf(record).low())) / 2;
  disturbances_.push_back({record.corner, side * std::min(side, metres)});
}

void Scene::writeTransform(uint32_t slot) {
  const Entity& entity = entities_.at(slot);
  InstanceRecord& record = records_.edit(slot);
  const mat3 axes = entity.leaningAxes(), inverse = glm::inverse(axes);
  const mat3 rows = glm::transpose(inverse) / entity.voxelSize;
  const vec3 pivotToCorner = axes * (vec3(modelOf(record).origin()) * entity.voxelSize);
  record.rowX = rows[0];
  record.rowY = rows[1];
  record.rowZ = rows[2];
  record.voxelSize =
      entity.voxelSize * std::sqrt(std::max({dot(axes[0], axes[0]), dot(axes[1], axes[1]), dot(axes[2], axes[2])}));
  record.corner = vec3(entity.pivot - origin_) + pivotToCorner;
  if (record.motion == InstanceRecord::kAtRest) return;

  const Mover& before = movers_[record.motion];
  const mat3 change = before.axes * inverse - mat3(1);
  const vec3 ofCorner = vec3(before.pivot - entity.pivot) + change * pivotToCorner;
  for (int axis = 0; axis < 3; ++axis) {
    motions_[record.motion].rows[axis] = {change[0][axis], change[1][axis], change[2][axis], ofCorner[axis]};
  }
}

Scene::Extent Scene::extentOf(uint32_t slot) const {
  const Entity& entity = entities_.at(slot);
  const Model& model = modelOf(records_[slot]);
  const mat3 edges = entity.leaningAxes() * entity.voxelSize;
  // A mesh's own box, so that the rays that leave a floor start outside it.
  constexpr float kRounding = 0.01f;  // Cells.
  const Box box = model.isMesh() ? model.triangles().read<geometry::BoxTree::Node>(0).bounds.grown(vec3(kRounding))
                                 : Box{model.low(), model.high()};
  const vec3 half = 0.5f * box.size();
  return {records_[slot].corner + edges * (box.low + half), {edges[0] * half.x, edges[1] * half.y, edges[2] * half.z}};
}

/// What moves gets a box that reaches `lead` further, so that most of its steps leave the hierarchy as it is.
void Scene::relist(uint32_t slot, vec3 lead) {
  constexpr float kMoversSlack = 0.25f;  // Of its size.
  if (modelOf(records_[slot]).levels().empty()) return hierarchy_.remove(slot);
  const auto [centre, halfEdges] = extentOf(slot);
  const vec3 reach = abs(halfEdges[0]) + abs(halfEdges[1]) + abs(halfEdges[2]);
  Box box = Box{centre, centre}.grown(reach + (abs(centre) + reach) * 0x1p-20f);
  const Entity& entity = entities_.at(slot);
  const float tallest = std::abs(centre.y - static_cast<float>((entity.pivot - origin_).y)) + reach.y;
  box = box.grown(vec3(1, 0, 1) * (tallest * (entity.flex + length(entity.lean))));
  const bool moves = records_[slot].motion != InstanceRecord::kAtRest && entity.flex == 0;
  if (moves && hierarchy_.holds(slot, box)) return;
  if (moves) {
    box = box.grown(reach * kMoversSlack);
    box.add(Box{box.low + lead, box.high + lead});
  }
  hierarchy_.remove(slot);
  hierarchy_.insert(slot, box, rootFor(entity.role, box));
}

EntityId Scene::add(const Instance& instance, const WorldPosition& anchor) {
  if (entities_.size() == kMostEntities) refuse("a scene holds at most {} entities; merge some models", kMostEntities);
  checkAxes(instance.axes);
  const EntityId id = entities_.add({});
  fill(id.slot, instance, anchor);
  return id;
}

void Scene::replace(EntityId id, const Instance& instance, const WorldPosition& anchor) {
  checkAxes(instance.axes);
  entities_[id].body = {};
  const InstanceRecord before = records_[id.slot];
  countSurfaces(id.slot, -1);
  fill(id.slot, instance, anchor);
  models_.release(before.model);
  materials_.release(before.palette);
}

void Scene::noteMotion(EntityId id) {
  const Entity& entity = entities_[id];
  if (records_[id.slot].motion != InstanceRecord::kAtRest) return;
  records_.edit(id.slot).motion = static_cast<int32_t>(movers_.size());
  movers_.push_back({id, entity.pivot, entity.leaningAxes()});
  motions_.emplace_back();
}

void Scene::move(EntityId id, const WorldPosition& pivot, const mat3& axes) {
  constexpr float kStepsAhead = 16;
  constexpr float kLongestLead = 2;  // Metres.
  Entity& entity = entities_[id];
  if (entity.pivot == pivot && entity.axes == axes) return;
  checkAxes(axes);
  noteMotion(id);
  const vec3 step = pivot - entity.pivot;
  const vec3 swing = (axes - entity.axes) * vec3(modelOf(records_[id.slot]).high()) * entity.voxelSize;
  noteDisturbance(id.slot, length(step) + length(swing) / 2);
  entity.pivot = pivot;
  entity.axes = axes;
  writeTransform(id.slot);
  relist(id.slot, glm::clamp(step * kStepsAhead, -kLongestLead, kLongestLead));
}

void Scene::sway(EntityId id, vec2 lean, bool isTracked) {
  Entity& entity = entities_[id];
  lean *= std::min(entity.flex / (length(lean) + 1e-9f), 1.0f);
  if (entity.lean == lean) return;
  if (isTracked) noteMotion(id);
  entity.lean = lean;
  writeTransform(id.slot);
}

void Scene::setModel(EntityId id, const std::shared_ptr<const Model>& model) {
  if (contains(id) && models()[records_[id.slot].model] == model) return;
  noteMotion(id);
  countSurfaces(id.slot, -1);
  models_.release(std::exchange(records_.edit(id.slot).model, models_.acquire(model).index));
  countSurfaces(id.slot, 1);
  writeTransform(id.slot);
  relist(id.slot, vec3(0));
}

void Scene::remove(EntityId id) {
  if (contains(id)) noteDisturbance(id.slot);
  entities_.remove(id);
  hierarchy_.remove(id.slot);
  countSurfaces(id.slot, -1);
  models_.release(records_[id.slot].model);
  materials_.release(records_[id.slot].palette);
}

void Scene::forEachGlowing(const std::function<void(uint32_t, const MaterialSet&)>& visit) const {
  if (!materials_.anyGlows()) return;
  entities_.forEachSlot([&](uint32_t slot) {
    const MaterialSet& glowing = materials_.rangeOf(records_[slot].palette).glowing;
    if (glowing.none()) return;
    if (const MaterialSet used = glowing & modelOf(records_[slot]).materials(); used.any()) visit(slot, used);
  });
}

void Scene::setOrigin(const WorldPosition& origin) {
  if (origin == origin_) return;
  const dvec3 shift = std::exchange(origin_, origin) - origin;
  const bool isJump = length(shift) > kLongestShift;
  isJump ? void(hierarchy_ = {}) : hierarchy_.shift(shift);
  entities_.forEachSlot([&](uint32_t slot) {
    writeTransform(slot);
    if (isJump) relist(slot, vec3(0));
  });
}

void Scene::markDrawn() {
  records_.forgetChanges();
  models_.forgetChanges();
  materials_.forgetChanges();
  hierarchy_.forgetChanges();
  forgetDisturbances();
  forgetMotions();
}

void Scene::forgetMotions() {
  for (const Mover& mover : movers_) records_.edit(mover.id.slot).motion = InstanceRecord::kAtRest;
  movers_.clear();
  motions_.clear();
}

size_t Scene::bytes() const {
  size_t total =
      entities_.bytes() + records_.values().size_bytes() + materials().values().size_bytes() + hierarchy_.bytes();
  for (const auto& model : models().values()) total += model ? model->bytes() : 0;
  return total;
}

}  // namespace aleph::voxel
