#include "core/error.h"
#include "core/files.h"
#include "exports/area_voxels.h"
#include "exports/gltf.h"
#include "exports/model_mesh.h"
#include "land/survey.h"
#include "voxel/magica/writer.h"

namespace aleph {

void exports::writeVox(const EditedValley& valley, const Area& area, const std::string& path,
                       const OnProgress& onProgress) {
  const land::Grid grid = voxelGridOf(area);
  if (endingOf(path) != ".vox") refuse("cannot write voxels as {}; end its name with .vox", excerpt(path));
  OutputFile file(path);
  voxel::magica::Writer writer;
  const voxel::Palette palette =
      drawArea(valley, grid, std::bind_front(&voxel::magica::Writer::add, &writer), onProgress);
  file.write(std::move(writer).finish(palette));
  file.keep();
}

void exports::writeMesh(const EditedValley& valley, const Area& area, const std::string& path,
                        const OnProgress& onProgress) {
  const land::Grid grid = voxelGridOf(area);
  checkWritable(Gltf::checkedPath(path));
  voxel::BrickGrid voxels;
  const auto palette = std::make_shared<voxel::Palette>(
      drawArea(valley, grid, std::bind_front(&voxel::BrickGrid::set, &voxels), onProgress));
  const auto model =
      std::make_shared<voxel::Model>(std::move(voxels), voxel::ModelTraits{.mostLevels = 1, .isHollow = true});
  writeFaces({.model = model, .palette = palette, .voxelSize = grid.spacing()}, path);
}

void exportValley(const Land& land, const Area& area, const std::string& path, Season season,
                  const OnProgress& onProgress) {
  const scenery::Layout layout(land.state().land, scenery::Layout::kUsualVariants);
  exports::writeVox({layout, static_cast<scenery::Season>(season)}, area, path, onProgress);
}

}  // namespace aleph
