#pragma once

#include <variant>

#include "voxel/instance.h"
#include "voxel/listing.h"
#include "voxel/magica/file.h"
#include "voxel/minecraft/build.h"

namespace aleph::voxel {

/// A MagicaVoxel file or a Minecraft build, whichever its bytes are. Y is up, and a unit is a voxel or a block.
class ModelFile {
 public:
  /// Between spaces.
  static constexpr std::string_view kEndings = ".vox .schem .schematic .litematic .nbt";
  static bool isNamedSo(const std::string& name);

  /// Safe on any bytes: throws InputError, which names the file and the cause.
  static ModelFile read(std::string_view bytes, std::string_view name);
  /// Also refuses a scene that could not be traced in good time.
  static ModelFile readToShow(std::string_view bytes, std::string_view name);

  /// Null for the other kind.
  const magica::File* magica() const { return std::get_if<magica::File>(&contents_); }
  const minecraft::Build* build() const { return std::get_if<minecraft::Build>(&contents_); }

  const std::vector<std::string>& warnings() const;
  /// Of the box around the first frame. Each is at least 1.
  ivec3 sides() const { return sides_; }
  /// Its lowest unit, as `list` counts them.
  ivec3 low() const { return low_; }
  /// Metres, beside a visitor.
  float usualUnit() const { return build() != nullptr ? 1 : 0.1f; }
  /// The voxels or the blocks of the first frame.
  uint64_t units() const { return units_; }
  /// Such as "627 blocks".
  std::string count() const;

  /// The first frame, with the middle of its box's floor at the origin. `proceed` is asked every few milliseconds: once
  /// it says no, the rest is left out.
  std::vector<Instance> instances(float unit, const std::function<bool()>& proceed = [] { return true; }) const;

  /// Visits each voxel of the first frame, and returns their palette. A block is 1, 2, 4, 8 or 16 voxels wide. Throws
  /// InputError for another number, or for more than `mostVoxels`.
  Palette list(int voxelsABlock, uint64_t mostVoxels, const VoxelVisitor& visit) const;

 private:
  explicit ModelFile(magica::File file);
  explicit ModelFile(minecraft::Build build);

  ivec3 low_;
  ivec3 sides_;
  uint64_t units_;
  std::variant<magica::File, minecraft::Build> contents_;
};

}  // namespace aleph::voxel
