#include "cli/convert_command.h"

#include <filesystem>

#include "cli/batch.h"
#include "cli/option_flags.h"
#include "core/error.h"
#include "core/files.h"
#include "exports/model_mesh.h"
#include "voxel/magica/writer.h"
#include "voxel/model_file.h"

namespace aleph::cli {
namespace {

using voxel::ModelFile;

constexpr uint64_t kMostVoxels = 120'000'000;     // Four bytes each fill the largest .vox file that Aleph reads.
constexpr ivec3 kEditorsWorld{2000, 1000, 2000};  // With Y up.

// clang-format off
constexpr Option kTo{"to", Option::Kind::Choice, "vox|glb", "What to save in a folder", "vox"};
constexpr Option kBlockVoxels{"block-voxels", Option::Kind::Choice, "1|2|4|8|16", "Along a Minecraft block's side; by default as many as keep the file handy"};
// clang-format on

bool fitsEditor(ivec3 sides) { return all(lessThanEqual(sides, kEditorsWorld)); }

int handyBlockVoxels(const ModelFile& file, bool isMesh) {
  const uint64_t mostVoxels = isMesh ? 3'000'000 : 16'000'000;
  int side = 16;
  while (side > 1 && (file.units() * side * side * side > mostVoxels || !fitsEditor(file.sides() * side))) side /= 2;
  return side;
}

void writeVox(const ModelFile& file, int blockVoxels, const std::string& path) {
  voxel::magica::Writer writer;
  const ivec3 sides = file.sides() * blockVoxels;
  // What fits in one of the editor's models stays in one.
  const ivec3 middle =
      file.low() * blockVoxels + (std::max(sides.x, sides.z) > 256 ? sides * ivec3(1, 0, 1) / 2 : ivec3(0));
  const voxel::Palette palette = file.list(blockVoxels, kMostVoxels, [&](ivec3 cell, voxel::MaterialIndex material) {
    writer.add(cell - middle, material);
  });
  writeFile(path, std::move(writer).finish(palette));
  if (!fitsEditor(sides)) {
    warn(fmt::format("{} is {} x {} x {} voxels, and MagicaVoxel's own world ends at {} x {} x {}", excerpt(path),
                     sides.x, sides.z, sides.y, kEditorsWorld.x, kEditorsWorld.z, kEditorsWorld.y));
  }
}

void writeMesh(const ModelFile& file, int blockVoxels, const std::string& path) {
  voxel::BrickGrid grid;
  const ivec3 middle = file.low() * blockVoxels + file.sides() * ivec3(blockVoxels, 0, blockVoxels) / 2;
  const auto palette = std::make_shared<voxel::Palette>(file.list(
      blockVoxels, kMostVoxels, [&](ivec3 cell, voxel::MaterialIndex material) { grid.set(cell - middle, material); }));
  voxel::ModelTraits traits{.mostLevels = 1, .hasCore = true};
  for (size_t index = 0; index < palette->size(); ++index) traits.seeThrough[index] = (*palette)[index].isSeeThrough();
  exports::writeFaces({.model = std::make_shared<voxel::Model>(std::move(grid), traits),
                       .palette = palette,
                       .voxelSize = file.usualUnit() / static_cast<float>(blockVoxels)},
                      path, exports::Finishes::Own);
}

void convertOne(const Arguments& arguments, const std::string& input, const std::string& output) {
  const bool isMesh = endingOf(output) == ".glb";
  if (!isMesh && endingOf(output) != ".vox")
    refuse("cannot convert to {}; end its name with .vox or .glb", excerpt(output));
  if (std::error_code ignored; std::filesystem::equivalent(input, output, ignored))
    refuse("{} would be written over, and lose its layers; choose another name", excerpt(input));
  checkWritable(output);
  const ModelFile file = ModelFile::read(readFile(input, voxel::magica::kMostFileBytes), input);
  for (const std::string& warning : file.warnings()) warn(fmt::format("{}: {}", excerpt(input), warning));
  if (file.magica() != nullptr && file.magica()->frames > 1)
    warn(fmt::format("{}: only its first frame is converted", excerpt(input)));
  const bool isChosen = arguments.contains(flagOf(kBlockVoxels.name));
  const int blockVoxels = file.build() == nullptr ? 1
                          : isChosen              ? integerOf(arguments, kBlockVoxels)
                                                  : handyBlockVoxels(file, isMesh);
  try {
    isMesh ? writeMesh(file, blockVoxels, output) : writeVox(file, blockVoxels, output);
  } catch (const DiskError&) {
    throw;
  } catch (const InputError& error) {
    refuse("cannot convert {}: {}", excerpt(input), error.what());
  }
}

}  // namespace

Command convertCommand() {
  const auto convert = [](const Arguments& arguments) {
    valueOf(arguments, kBlockVoxels);  // A bad one is said once, and not for each file.
    forEachInput(arguments.at("IN"), arguments.at("--output"), "." + valueOf(arguments, kTo),
                 std::bind_front(convertOne, arguments));
  };
  return {"convert",
          "Save .vox files and Minecraft builds as .vox or glTF",
          {{"IN", "", "Files, or folders of them", true, true},
           {"-o,--output", "OUT.vox|glb", "Where to save it; many files need a folder", true},
           parameterOf(kTo),
           parameterOf(kBlockVoxels)},
          convert,
          {},
          "lower --block-voxels"};
}

}  // namespace aleph::cli
