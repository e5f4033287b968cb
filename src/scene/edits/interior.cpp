#include "scene/edits/interior.h"

namespace aleph::scene {
namespace {

using voxel::kTwigSide;
using voxel::MaterialIndex;

// In metres.
constexpr float kWidestTrunk = 1.6f;
constexpr float kWidestBeam = 0.3f;
constexpr float kThickestBoard = 0.06f;
constexpr float kThickestCrust = 0.17f;  // Between a surface and the deep core.

bool isFirm(const voxel::Material& material) { return material.substance != voxel::Substance::Foliage; }

}  // namespace

Interior::Interior(const voxel::Instance& instance, int level)
    : palette_(*instance.palette),
      body_(instance.body.model ? *instance.body.model : *instance.model),
      isOwnBody_(!instance.body.model),
      isTree_(instance.flex > 0 && !isOwnBody_),
      tree_(instance.model->tree(level)),
      voxel_(instance.voxelSize * static_cast<float>(1 << level)),
      toBody_(voxel_ / (isOwnBody_ ? instance.voxelSize : instance.body.voxelSize)),
      bodyOffset_(vec3(instance.model->origin()) * (toBody_ / static_cast<float>(1 << level))),
      reach_(static_cast<int>(kWidestTrunk / voxel_)) {}

bool Interior::mayFill(ivec3 corner) const {
  constexpr float kMostToSearch = 0.5f;  // Of a body's cell, for one of the level's.
  if (toBody_ > kMostToSearch) return true;
  const ivec3 first = bodyCellOf(corner) - 1, last = bodyCellOf(corner + kTwigSide) + 1;
  for (ivec3 cell = first; cell.z <= last.z; ++cell.z) {
    for (cell.y = first.y; cell.y <= last.y; ++cell.y) {
      for (cell.x = first.x; cell.x <= last.x; ++cell.x) {
        if (const MaterialIndex material = body_.at(cell); material != 0 && isFirm(palette_[material])) return true;
      }
    }
  }
  return false;
}

/// A cell of the core that the body's surface shares may stand out of the true shape. A deep one never does.
MaterialIndex Interior::coreAt(vec3 cell, bool mustBeDeep) const {
  const std::optional<voxel::Tree> core = body_.core();
  const ivec3 inTree = bodyCellOf(cell) - body_.origin();
  if (!core || !core->holds(inTree) || (mustBeDeep && body_.tree(0).holds(inTree))) return 0;
  const MaterialIndex material = core->materialAt(core->twigAt(inTree), inTree);
  return isFirm(palette_[material]) ? material : 0;
}

const Interior::Crust* Interior::crustAround(ivec3 cell) {
  const uint32_t address = tree_.twigAt(cell);
  if (address == voxel::Tree::kNoTwig) return nullptr;
  const auto [entry, isNew] = crusts_.try_emplace(address);
  if (!isNew) return &entry->second;
  voxel::Twig twig;
  twig.read(tree_, cell & -kTwigSide);
  for (size_t row = 0; row < twig.rows.size(); ++row) {
    for (uint32_t rest = twig.rows[row]; rest != 0; rest &= rest - 1) {
      if (isFirm(palette_[twig.materials[row * kTwigSide + std::countr_zero(rest)]]))
        entry->second[row] |= rest & -rest;
    }
  }
  return &entry->second;
}

int Interior::gapFrom(ivec3 cell, int axis, int sign) {
  const int start = cell[axis];
  for (cell[axis] += sign; std::abs(cell[axis] - start) <= reach_;) {
    const int end = (cell[axis] & -kTwigSide) + (sign > 0 ? kTwigSide : -1);
    for (const Crust* crust = crustAround(cell); crust != nullptr && cell[axis] != end; cell[axis] += sign) {
      if (((*crust)[(cell.z & 15) * kTwigSide + (cell.y & 15)] >> (cell.x & 15) & 1) != 0)
        return std::abs(cell[axis] - start);
    }
    cell[axis] = end;
  }
  return 4 * reach_ + 4;
}

/// Shifts a window to the mean of the wood in it.
Interior::Trunk Interior::findTrunk(ivec3 from) const {
  constexpr int kReach = 7, kLayers = 3;
  const auto isWoodAt = [&](ivec2 offset) {
    return palette_[body_.at(from + ivec3(offset.x, 0, offset.y))].stuff == voxel::Stuff::Wood;
  };
  constexpr ivec2 kProbes[] = {{0, 0}, {-2, -2}, {2, -2}, {-2, 2}, {2, 2}, {-2, 0}, {2, 0}, {0, -2}, {0, 2}};
  if (std::ranges::none_of(kProbes, isWoodAt)) return {};  // As among the boughs.
  Trunk trunk;
  for (int round = 0; round < 2; ++round) {
    vec2 sum(0);
    float count = 0;
    for (int index = 0; index < square(2 * kReach + 1) * kLayers; ++index) {
      const ivec3 cell = from + ivec3(index / kLayers % (2 * kReach + 1) - kReach, index % kLayers - kLayers / 2,
                                      index / kLayers / (2 * kReach + 1) - kReach);
      const MaterialIndex material = body_.at(cell);
      if (material == 0 || !isFirm(palette_[material])) continue;
      if (palette_[material].stuff == voxel::Stuff::Wood) trunk.wood = material;
      sum += vec2(cell.x, cell.z) + 0.5f, ++count;
    }
    if (trunk.wood == 0) return {};
    trunk.heart = sum / count;
    trunk.radius = std::sqrt(count / kLayers / kPi);
    from = {std::floor(trunk.heart.x), from.y, std::floor(trunk.heart.y)};
  }
  return body_.at(from) == 0 ? Trunk{} : trunk;
}

std::pair<Interior::Trunk, float> Interior::trunkNear(ivec3 cell) {
  const vec3 point = bodyOffset_ + (vec3(cell) + 0.5f) * toBody_;
  const ivec3 from = ivec3(glm::floor(point)) & ivec3(-4, -1, -4);
  const auto [entry, isNew] = trunks_.try_emplace({from.x, from.y, from.z});
  if (isNew) entry->second = findTrunk(from + ivec3(2, 0, 2));
  return {entry->second, distance(entry->second.heart, vec2(point.x, point.z))};
}

Interior::Inside Interior::inTrunk(ivec3 cell) {
  if (!isTree_ || coreAt(vec3(cell) + 0.5f, false) == 0) return {};
  const auto [trunk, away] = trunkNear(cell);
  return away < trunk.radius - 1 ? Inside{trunk.wood, away * voxel_ / toBody_} : Inside{};
}

Interior::Inside Interior::at(ivec3 cell) {
  if (const Inside wood = inTrunk(cell); wood.material != 0) return wood;
  Inside inside = byChords(cell);
  if (!isTree_ || inside.material == 0) return inside;
  if (const auto [trunk, away] = trunkNear(cell); away < 1.5f * trunk.radius)
    inside.fromHeart = away * voxel_ / toBody_;
  return inside;
}

Interior::Inside Interior::byChords(ivec3 cell) {
  const vec3 centre = vec3(cell) + 0.5f;
  const MaterialIndex deep = coreAt(centre, true);
  if (isOwnBody_ || (deep != 0 && palette_[deep].stuff != voxel::Stuff::Wood)) return {deep};

  std::array<ivec3, 2> gaps{};  // Backward and forward.
  for (int axis = 0; axis < 3; ++axis) gaps[0][axis] = gapFrom(cell, axis, -1), gaps[1][axis] = gapFrom(cell, axis, 1);
  const vec3 chords = vec3(gaps[0] + gaps[1] - 1) * voxel_;
  const int lengthwise = geometry::Box{{}, chords}.longestAxis();
  const vec2 across(chords[(lengthwise + 1) % 3], chords[(lengthwise + 2) % 3]);
  const float widest = std::max(across.x, across.y);
  vec3 toHeart = vec3(gaps[1] - gaps[0]) / 2.0f;
  toHeart[lengthwise] = 0;
  const float fromHeart = widest <= kWidestTrunk ? length(toHeart) * voxel_ : std::min(across.x, across.y) / 2;
  const MaterialIndex heart = deep != 0 || widest > kWidestTrunk ? deep : coreAt(centre + toHeart, false);
  if (heart != 0) return {heart, fromHeart};

  ivec3 toSurface(reach_ + 1);
  for (int side = 0; side < 6; ++side) {
    const int axis = side / 2, gap = gaps[side % 2][axis];
    ivec3 way(0);
    way[axis] = side % 2 == 0 ? -1 : 1;
    if (static_cast<float>(gap * gap) < dot(vec3(toSurface), vec3(toSurface))) toSurface = way * gap;
    if (static_cast<float>(gap - 1) * voxel_ > kThickestCrust) continue;
    // With a surface close behind, it is inside if the core lies ahead.
    for (const float metres : {kThickestCrust / 2, kThickestCrust}) {
      if (metres >= static_cast<float>(gaps[1 - side % 2][axis]) * voxel_) break;
      if (const MaterialIndex core = coreAt(centre - vec3(way) * (metres / voxel_), true)) return {core, fromHeart};
    }
  }
  if (widest > kWidestBeam && std::min(across.x, across.y) > kThickestBoard) return {};
  if (!tree_.holds(cell + toSurface)) return {};
  return {tree_.materialAt(tree_.twigAt(cell + toSurface), cell + toSurface), fromHeart};
}

}  // namespace aleph::scene
