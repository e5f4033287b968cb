#include "voxel/model_file.h"

#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "voxel/magica/overlap.h"
#include "voxel/magica/scene.h"
#include "voxel/minecraft/formats.h"
#include "voxel/minecraft/scene.h"

namespace aleph::voxel {

ModelFile::ModelFile(magica::File file) {
  const magica::Summary summary = summarize(file);
  const ivec3 zUp = glm::max(summary.high - summary.low, 1);
  low_ = {summary.low.x, summary.low.z, -summary.high.y};
  sides_ = {zUp.x, zUp.z, zUp.y};
  units_ = summary.placedVoxels;
  contents_ = std::move(file);
}

ModelFile::ModelFile(minecraft::Build build)
    : low_(build.low - footOf(build)),
      sides_(glm::max(build.high - build.low, 1)),
      units_(build.blockCount),
      contents_(std::move(build)) {}

bool ModelFile::isNamedSo(const std::string& name) {
  return std::ranges::count(split(kEndings, ' '), endingOf("." + name)) > 0;
}

ModelFile ModelFile::read(std::string_view bytes, std::string_view name) {
  // Where the bytes are neither, the name says whose complaint will help.
  const bool isNamedBuild = isNamedSo(std::string(name)) && endingOf("." + std::string(name)) != ".vox";
  const bool isBuild = minecraft::isNbt(bytes) || (isNamedBuild && !bytes.starts_with("VOX "));
  return isBuild ? ModelFile(minecraft::read(bytes, name)) : ModelFile(magica::read(bytes, name));
}

ModelFile ModelFile::readToShow(std::string_view bytes, std::string_view name) {
  ModelFile file = read(bytes, name);
  if (file.magica() == nullptr) return file;
  checkOverlap(*file.magica(), name);
  for (int frame = 1; frame < file.magica()->frames; ++frame) placedIn(*file.magica(), frame);
  return file;
}

std::string ModelFile::count() const { return fmt::format("{} {}", units_, magica() != nullptr ? "voxels" : "blocks"); }

const std::vector<std::string>& ModelFile::warnings() const {
  return magica() != nullptr ? magica()->warnings : build()->warnings;
}

std::vector<Instance> ModelFile::instances(float unit, const std::function<bool()>& proceed) const {
  return magica() != nullptr ? framesOf(*magica(), 1, unit, proceed).front() : instancesOf(*build(), unit, proceed);
}

Palette ModelFile::list(int voxelsABlock, uint64_t mostVoxels, const VoxelVisitor& visit) const {
  if (voxelsABlock < 1 || voxelsABlock > kTwigSide || kTwigSide % voxelsABlock != 0)
    refuse("a block cannot be {} voxels wide; use 1, 2, 4, 8 or 16", voxelsABlock);
  const uint64_t count = units_ * (magica() != nullptr ? 1 : voxelsABlock * voxelsABlock * voxelsABlock);
  if (count > mostVoxels) {
    refuse("the file shows {} voxels, and the limit is {}; split it{}", count, mostVoxels,
           build() != nullptr ? ", or give a block fewer" : "");
  }
  if (build() != nullptr) return listVoxels(*build(), voxelsABlock, visit);
  for (const auto& [shape, transform] : magica()->placed) {
    for (const magica::Voxel voxel : magica()->shapes[shape].voxels) {
      const ivec3 cell = transform.cellOf(voxel);
      visit({cell.x, cell.z, -1 - cell.y}, voxel.colour);
    }
  }
  return magica()->palette;
}

}  // namespace aleph::voxel
