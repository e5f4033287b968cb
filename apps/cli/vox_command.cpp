#include "cli/vox_command.h"

#include "core/error.h"
#include "core/files.h"
#include "core/json.h"
#include "voxel/model_file.h"

namespace aleph::cli {
namespace {

namespace magica = voxel::magica;

void printInfo(const voxel::minecraft::Build& build, bool asJson) {
  const ivec3 size = build.size;
  if (!asJson) {
    return fmt::println("format       {}\nsize         {} x {} x {}\nblocks       {}\nblock kinds  {}", build.format,
                        size.x, size.y, size.z, build.blockCount, build.kindCount);
  }
  Json info = Json().set("format", build.format).set("size", Json::Array{size.x, size.y, size.z});
  fmt::println("{}", info.set("blocks", build.blockCount).set("block_kinds", build.kindCount).dump());
}

void printInfo(const magica::File& file, bool asJson) {
  const magica::Summary summary = magica::summarize(file);
  const ivec3 size = summary.high - summary.low;
  // The sum may need all of 64 bits, which `Json` does not hold.
  constexpr const char* kJson =
      R"({{"models":{},"stored_voxels":{},"placed_voxels":{},"bbox_size":[{},{},{}],"rgb_sum":{}}})";
  constexpr const char* kTable =
      "models         {}\nstored voxels  {}\nplaced voxels  {}\nbounding box   {} x {} x {}\ncolour sum     {}";
  fmt::println(fmt::runtime(asJson ? kJson : kTable), summary.models, summary.storedVoxels, summary.placedVoxels,
               size.x, size.y, size.z, summary.rgbSum);
}

void info(const Arguments& arguments) {
  const std::string& path = arguments.at("FILE");
  const auto file = voxel::ModelFile::read(readFile(path, magica::kMostFileBytes), path);
  std::ranges::for_each(file.warnings(), warn);
  const bool asJson = arguments.contains("--json");
  file.magica() != nullptr ? printInfo(*file.magica(), asJson) : printInfo(*file.build(), asJson);
}

}  // namespace

Command voxCommand() {
  const std::vector<Parameter> parameters{
      {"FILE", "", "A .vox file or a Minecraft build, or - for standard input", true},
      {"--json", "", "Print one JSON object"}};
  return {.name = "vox",
          .help = "Look into MagicaVoxel files and Minecraft builds",
          .subcommands = {{"info",
                           "Count a file's models and voxels, or its blocks",
                           parameters,
                           info,
                           {},
                           "split the scene into smaller files"}}};
}

}  // namespace aleph::cli
