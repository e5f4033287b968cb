#include "voxel/queries.h"

namespace aleph::voxel {
namespace {

/// A box of the world in a model's cells, where it may stand at any angle.
class TurnedBox {
 public:
  TurnedBox(const Box& box, const Placement& placement) : centre_(placement.toModelPoint(box.centre())) {
    const mat3 units(1);
    mat3 edges;
    for (int axis = 0; axis < 3; ++axis) edges[axis] = placement.toModelVector(units[axis]);
    const auto addAxis = [&](vec3 direction) {
      const vec3 size = abs(direction);
      if (size.x + size.y + size.z < 1e-6f * length(edges[0])) return;  // Two parallel edges.
      axes_[count_++] = {direction, dot(abs(direction * edges), 0.5f * box.size()), 0.5f * (size.x + size.y + size.z)};
    };
    for (int axis = 0; axis < 3; ++axis) {
      addAxis(units[axis] * length(edges[0]));
      addAxis(edges[axis]);
      for (int other = 0; other < 3; ++other) addAxis(cross(units[axis], edges[other]));
    }
  }

  /// By the separating axis theorem.
  bool overlapsCube(ivec3 corner, int side) const {
    const vec3 apart = vec3(corner) + 0.5f * static_cast<float>(side) - centre_;
    return std::all_of(axes_.begin(), axes_.begin() + count_, [&](const Axis& axis) {
      return std::abs(dot(apart, axis.direction)) < axis.boxReach + axis.cellReach * static_cast<float>(side);
    });
  }

 private:
  struct Axis {
    vec3 direction;
    float boxReach;
    float cellReach;
  };

  vec3 centre_;
  std::array<Axis, 15> axes_{};
  int count_ = 0;
};

/// `address` is a node or, with `shift` 0, a leaf.
bool overlapsChildren(const Tree& tree, uint32_t address, ivec3 corner, int shift, const TurnedBox& box) {
  for (uint64_t rest = tree.maskOf(address); rest != 0; rest &= rest - 1) {
    const uint32_t child = std::countr_zero(rest);
    const ivec3 childCorner = corner + (placeOf(child) << shift);
    if (!box.overlapsCube(childCorner, 1 << shift)) continue;
    if (shift == 0) return true;
    const uint32_t below = shift == 2 ? tree.leafIn(address, child) : tree.nodeIn(address, child);
    if (overlapsChildren(tree, below, childCorner, shift - 2, box)) return true;
  }
  return false;
}

}  // namespace

std::optional<Hit> castRay(const Scene& scene, const Ray& ray, float reach) {
  Packet packet;
  packet.set(0, ray, std::min(reach, kFarthest));
  findNearest(scene, {}, Glass::Stops, {&packet, 1});
  if (!packet.hit(0)) return std::nullopt;
  const InstanceId id = packet.instanceOf(0);
  const Placement& placement = scene.placementOf(id);
  const Model& model = scene.sets[id.set()]->modelOf(placement);
  return Hit{.distance = packet.distance[0],
             .normal = placement.toWorldDirection(normalOfFace(packet.face[0])),
             .instance = id,
             .cell = model.origin() + packet.cellOf(0),
             .material = model.tree(0).materialAt(packet.twig[0], packet.cellOf(0))};
}

bool overlaps(const Scene& scene, const Box& box) {
  bool found = false;
  for (const auto& set : scene.sets) {
    const auto mayTouch = [&](const Box& bounds) { return !found && bounds.overlaps(box); };
    set->hierarchy().forEach(mayTouch, [&](uint32_t member) {
      const Placement& placement = set->placements()[set->hierarchy().order[member]];
      const Tree tree = set->modelOf(placement).tree(0);
      found = found || overlapsChildren(tree, tree.root, ivec3(0), tree.rootShift, TurnedBox(box, placement));
    });
  }
  return found;
}

}  // namespace aleph::voxel
