#include "voxel/instances.h"

#include <cassert>
#include <unordered_map>
#include <unordered_set>

#include "core/error.h"

namespace aleph::voxel {
namespace {

constexpr float kInstanceTestCost = 4;  // Beside the cost of a step down the hierarchy.

struct PaletteUse {
  uint32_t firstMaterial = 0;
  MaterialSet glass;
  MaterialSet glossy;
  MaterialSet missing;
};

PaletteUse append(const Palette& palette, std::vector<Material>& materials) {
  PaletteUse use{.firstMaterial = static_cast<uint32_t>(materials.size()), .missing = ~MaterialSet() << palette.size()};
  for (size_t index = 0; index < std::min(palette.size(), use.glass.size()); ++index) {
    use.glass[index] = palette[index].isSeeThrough();
    use.glossy[index] = palette[index].roughness <= kRoughestMirror;
    materials.push_back(palette[index]);
  }
  return use;
}

Box boundsOf(const Placement& placement, const Model& model) {
  const vec3 centre = placement.toWorldPoint(0.5f * vec3(model.low() + model.high()));
  const vec3 half = 0.5f * vec3(model.high() - model.low()) * square(placement.voxelSize);
  const vec3 reach = abs(placement.rowX) * half.x + abs(placement.rowY) * half.y + abs(placement.rowZ) * half.z;
  const vec3 rounding = (abs(centre) + reach) * 0x1p-20f;
  return {centre - reach - rounding, centre + reach + rounding};
}

}  // namespace

mat3 turned(float yawRadians, bool mirrored) {
  const auto turn = geometry::Placement::turned(yawRadians);
  return {turn.rotate({mirrored ? -1 : 1, 0, 0}), vec3(0, 1, 0), turn.rotate({0, 0, 1})};
}

InstanceSet::InstanceSet(std::span<const Instance> instances) {
  if (instances.size() > kMostInstances) {
    refuse("a set has {} voxel instances, and the limit is {}; merge some models", instances.size(), kMostInstances);
  }
  std::unordered_map<const Model*, uint32_t> modelIndices;
  std::unordered_map<const Palette*, PaletteUse> paletteUses;
  std::vector<Box> boxes;
  placements_.reserve(instances.size());
  boxes.reserve(instances.size());
  for (const auto& [model, palette, position, rotation, voxelSize] : instances) {
    const auto [modelIndex, isNewModel] = modelIndices.try_emplace(model.get(), models_.size());
    if (isNewModel) models_.push_back(model);
    const auto [use, isNewPalette] = paletteUses.try_emplace(palette.get());
    if (isNewPalette) use->second = append(*palette, materials_);
    const MaterialSet& used = model->materials();
    assert(voxelSize > 0 && (used & use->second.missing).none());
    placements_.push_back({.rowX = rotation[0] / voxelSize,
                           .model = modelIndex->second,
                           .rowY = rotation[1] / voxelSize,
                           .firstMaterial = use->second.firstMaterial,
                           .rowZ = rotation[2] / voxelSize,
                           .voxelSize = voxelSize,
                           .corner = position + rotation * (vec3(model->origin()) * voxelSize),
                           .hasGlass = (used & use->second.glass).any()});
    hasGlass_ = hasGlass_ || placements_.back().hasGlass != 0;
    hasGloss_ = hasGloss_ || (used & use->second.glossy).any();
    boxes.push_back(used.any() ? boundsOf(placements_.back(), *model) : Box{});
  }
  hierarchy_ = geometry::BoxTree(boxes, 1 / kInstanceTestCost);
  wideHierarchy_ = WideTree(hierarchy_, boxes);
}

size_t InstanceSet::bytes() const {
  return placements().size_bytes() + materials().size_bytes() + std::span(hierarchy_.nodes).size_bytes() +
         std::span(hierarchy_.order).size_bytes() + std::span(wideHierarchy_.nodes).size_bytes();
}

size_t Scene::bytes() const {
  size_t total = 0;
  std::unordered_set<const Model*> counted;
  for (const auto& set : sets) {
    total += set->bytes();
    for (const auto& model : set->models()) {
      if (counted.insert(model.get()).second) total += sizeof(Model) + model->words().size_bytes();
    }
  }
  return total;
}

}  // namespace aleph::voxel
