#include "voxel/ray_caster.h"

namespace aleph::voxel {
namespace {

/// Looks up cells of a tree that follow each other, and so mostly share their twig.
class TreeCursor {
 public:
  explicit TreeCursor(const std::optional<Tree>& tree) : tree_(tree) {}

  bool holds(ivec3 cell) {
    if (!tree_) return false;
    const ivec3 moved = cell ^ cell_;
    if (static_cast<uint32_t>(moved.x | moved.y | moved.z) >= kTwigSide) twig_ = tree_->twigAt(cell);
    cell_ = cell;
    return twig_ != Tree::kNoTwig && tree_->twigHolds(twig_, cell);
  }
  /// Of the cell that it was just found to hold.
  MaterialIndex material() const { return tree_->materialAt(twig_, cell_); }

 private:
  std::optional<Tree> tree_;
  ivec3 cell_{-1};
  uint32_t twig_ = Tree::kNoTwig;
};

}  // namespace

bool RayCaster::find(const Cast& cast) {
  if (log_ != nullptr) log_->push_back(cast);
  packet_.set(0, cast.ray, cast.reach);
  return findAlone(scene_, detail_, cast.search, cast.glass, packet_);
}

Hit RayCaster::hitOf(int ray) const {
  return {.surface = contacts_.surfaceOf(ray),
          .point = packet_.rayOf(ray).at(packet_.distance[ray]),
          .departure = contacts_.departureOf(ray),
          .cellSize = contacts_.cellSize[ray],
          .slot = packet_.slotOf(ray),
          .level = packet_.levelOf(ray),
          .cell = packet_.cellOf(ray)};
}

std::optional<Hit> RayCaster::nearest(const Ray& ray, float reach, Glass glass) {
  find({ray, reach, Search::Nearest, glass});
  if (!packet_.hit(0)) return std::nullopt;
  findContacts(scene_, detail_, packet_, contacts_, ~1u);
  return hitOf(0);
}

void RayCaster::nearest(std::span<const Ray> rays, std::span<std::optional<Hit>> hits) {
  for (int lane = 0; lane < kPacketRays; ++lane) {
    const Ray& ray = rays[std::min<size_t>(lane, rays.size() - 1)];
    if (log_ != nullptr) log_->push_back({ray, kFarthest, Search::Nearest, Glass::Stops, true});
    packet_.set(lane, ray, kFarthest);
  }
  findNearest(scene_, detail_, Glass::Stops, {&packet_, 1});
  findContacts(scene_, detail_, packet_, contacts_);
  for (int lane = 0; lane < std::ssize(rays); ++lane)
    hits[lane] = packet_.hit(lane) ? std::optional(hitOf(lane)) : std::nullopt;
  packet_.distance.fill(Packet::kIdle);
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
  TreeCursor surface(model.tree(entry.level)), core(entry.level == 0 ? model.core() : std::nullopt);
  const auto isGlass = [&](ivec3 cell) {
    const TreeCursor* part = core.holds(cell) ? &core : surface.holds(cell) ? &surface : nullptr;
    return part != nullptr &&
           (record.glazing == Glazing::All || scene_.paletteOf(record)[part->material()].isSeeThrough());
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
