#include "api/conversions.h"
#include "core/error.h"
#include "voxel/magica/writer.h"
#include "voxel/model_file.h"
#include "voxel/single_ray.h"

namespace aleph {
namespace {

using api::toEngine;
using api::toPublic;
namespace magica = voxel::magica;

voxel::Palette paletteOf(const Voxels& voxels) {
  if (voxels.palette.size() > Voxels::kMostMaterials) {
    refuse("the palette has {} materials; use at most {}", voxels.palette.size(), Voxels::kMostMaterials);
  }
  voxel::Palette palette(1);
  for (const Material& material : voxels.palette) palette.push_back(toEngine(material));
  return palette;
}

std::vector<Material> toPublic(const voxel::Palette& palette) {
  std::vector<Material> materials;
  for (const voxel::Material& material : std::span(palette).subspan(1)) materials.push_back(toPublic(material));
  return materials;
}

Voxel voxelAt(ivec3 cell, voxel::MaterialIndex material) { return {cell.x, cell.y, cell.z, material - 1}; }

void forEachChecked(const Voxels& voxels, const voxel::VoxelVisitor& visit) {
  for (const auto [x, y, z, material] : voxels.list) {
    if (material < 0 || static_cast<size_t>(material) >= voxels.palette.size()) {
      refuse("the voxel at {},{},{} has material {}, but the palette has {}; add it", x, y, z, material,
             voxels.palette.size());
    }
    if (std::max({x, y, z}) > Voxels::kMostCoordinate || std::min({x, y, z}) < -Voxels::kMostCoordinate) {
      refuse("a voxel is at {},{},{}; stay within {} of 0", x, y, z, Voxels::kMostCoordinate);
    }
    visit({x, y, z}, static_cast<voxel::MaterialIndex>(material + 1));
  }
}

voxel::Instance encode(const Voxels& voxels, float voxelSize) {
  static_assert(Model::kMostSide == voxel::kMostModelSide);
  if (!(voxelSize > 0 && std::isfinite(voxelSize)))
    refuse("a voxel's size cannot be {}; use metres above 0", voxelSize);
  const auto palette = std::make_shared<voxel::Palette>(paletteOf(voxels));
  voxel::ModelTraits traits{.hasCore = true};
  for (size_t index = 0; index < palette->size(); ++index) traits.seeThrough[index] = (*palette)[index].isSeeThrough();
  voxel::BrickGrid grid;
  forEachChecked(voxels, [&](ivec3 cell, voxel::MaterialIndex material) { grid.set(cell, material); });
  return {.model = std::make_shared<voxel::Model>(std::move(grid), traits), .palette = palette, .voxelSize = voxelSize};
}

Voxels listed(const voxel::ModelFile& file, int voxelsABlock) {
  Voxels voxels;
  const auto add = [&](ivec3 cell, voxel::MaterialIndex material) { voxels.list.push_back(voxelAt(cell, material)); };
  voxels.palette = toPublic(file.list(voxelsABlock, kMostVoxelsRead, add));
  return voxels;
}

}  // namespace

Voxels readVox(std::string_view bytes) { return listed(voxel::ModelFile::read(bytes, ".vox"), 1); }

Voxels readBuild(std::string_view bytes, int voxelsABlock) {
  return listed(voxel::ModelFile::read(bytes, ".schem"), voxelsABlock);
}

std::string writeVox(const Voxels& voxels) {
  const voxel::Palette palette = paletteOf(voxels);
  magica::Writer writer;
  forEachChecked(voxels, [&](ivec3 cell, voxel::MaterialIndex material) { writer.add(cell, material); });
  return std::move(writer).finish(palette);
}

Model::Model(const Voxels& voxels, float voxelSize) : Model(State{encode(voxels, voxelSize)}) {}

Model::Model(State state) : state_(std::make_shared<State>(std::move(state))) {}

Voxels Model::voxels() const {
  Voxels voxels{.palette = toPublic(*state_->instance.palette)};
  forEachVoxel(*state_->instance.model,
               [&](ivec3 cell, voxel::MaterialIndex material) { voxels.list.push_back(voxelAt(cell, material)); });
  return voxels;
}

float Model::voxelSize() const { return state_->instance.voxelSize; }

struct VoxelScene::State {
  voxel::Scene scene;
};

VoxelScene::VoxelScene(std::span<const Instance> instances) {
  constexpr size_t kMostInstances = size_t{1} << 20;
  if (instances.size() > kMostInstances) {
    refuse("a scene has {} voxel instances, and the limit is {}; merge some models", instances.size(), kMostInstances);
  }
  std::vector<voxel::Instance> placed;
  for (const Instance& instance : instances) placed.push_back(toEngine(instance));
  state_ = std::make_shared<State>(voxel::Scene(placed));
}

std::optional<Hit> VoxelScene::trace(Vector origin, Vector direction) const {
  const voxel::Ray ray{toEngine(origin), glm::normalize(toEngine(direction))};
  if (!std::isfinite(glm::dot(ray.origin, ray.direction))) return std::nullopt;
  const voxel::Scene& scene = state_->scene;
  const std::optional<voxel::SeenVoxel> hit = traceRay(scene, ray);
  if (!hit) return std::nullopt;
  return Hit{hit->distance, toPublic(hit->normal), hit->slot, voxelAt(hit->cell, hit->material),
             toPublic(scene.paletteOf(scene.records()[hit->slot])[hit->material])};
}

}  // namespace aleph
