#include "voxel/ray_caster.h"

namespace aleph::voxel {

bool RayCaster::find(const Cast& cast) {
  if (log_ != nullptr) log_->push_back(cast);
  packet_.set(0, cast.ray, cast.reach);
  return findAlone(scene_, detail_, cast.search, cast.glass, packet_);
}

std::optional<Hit> RayCaster::nearest(const Ray& ray, float reach, Glass glass) {
  find({ray, reach, Search::Nearest, glass});
  if (!packet_.hit(0)) return std::nullopt;
  findContacts(scene_, detail_, packet_, contacts_, ~1u);
  return Hit{.surface = contacts_.surfaceOf(0),
             .point = ray.at(packet_.distance[0]),
             .departure = contacts_.departureOf(0),
             .cellSize = contacts_.cellSize[0],
             .slot = packet_.slotOf(0),
             .level = packet_.levelOf(0),
             .cell = packet_.cellOf(0)};
}

Passage RayCaster::passage(const Ray& ray, float reach) {
  const bool passedGlass = find({ray, reach, Search::Any, Glass::Passes});
  if (packet_.hit(0)) return Passage::Blocked;
  return passedGlass ? Passage::ThroughGlass : Passage::Clear;
}

// Amanatides and Woo (1987). Only the finest level has a core, so at the others a block of glass is two thin panes.
GlassExit RayCaster::exitFrom(const Hit& entry, const Ray& ray) const {
  const InstanceRecord& record = scene_.records()[entry.slot];
  const Model& model = scene_.modelOf(record);
  if (model.isMesh()) return {0, ray.direction};
  const Tree tree = model.tree(entry.level);
  const auto isGlass = [&](ivec3 cell) {
    MaterialIndex material = entry.level == 0 ? model.at(cell + model.origin()) : 0;
    if (entry.level > 0 && tree.holds(cell)) material = tree.materialAt(tree.twigAt(cell), cell);
    return material != 0 && scene_.paletteOf(record)[material].isSeeThrough();
  };
  const float scale = 1 / static_cast<float>(1 << entry.level);
  const vec3 origin = record.toModelPoint(ray.origin) * scale, direction = record.toModelVector(ray.direction) * scale;
  const ivec3 ahead(greaterThanEqual(direction, vec3(0)));
  const vec3 slowness = 1.0f / glm::max(abs(direction), 1e-20f);
  for (ivec3 cell(floor(origin));;) {
    const vec3 exits = abs(vec3(cell + ahead) - origin) * slowness;
    const int axis = exits.x < exits.y ? (exits.x < exits.z ? 0 : 2) : (exits.y < exits.z ? 1 : 2);
    cell[axis] += 2 * ahead[axis] - 1;
    if (!isGlass(cell)) return {exits[axis], record.toWorldNormal(normalOfFace(2 * axis + ahead[axis]))};
  }
}

}  // namespace aleph::voxel
