#include <thread>

#include "aleph/export.h"
#include "core/error.h"
#include "core/jobs.h"
#include "exports/png_writer.h"
#include "land/survey.h"
#include "map/legend.h"
#include "map/map_tile.h"

namespace aleph {

void exportMap(const Land& land, const Area& area, const std::string& path, const OnProgress& onProgress) {
  constexpr int kTilePixels = 256;
  constexpr float kUsualSide = 1280;  // Pixels. On a larger map the words are larger too.
  const land::Grid grid = land::gridOf(area, kMostMapResolution);
  if (endingOf(path) != ".png") refuse("cannot write a map as {}; end its name with .png", excerpt(path));
  OutputFile file(path);
  const scenery::Layout layout(land.state().land, 1);
  const map::MapFrame frame{land::pointAt(area.x, area.z), grid.spacing(), grid.count};
  const int across = (area.resolution + kTilePixels - 1) / kTilePixels;
  Image picture(grid.count);
  std::vector<std::vector<scenery::Site>> sites(static_cast<size_t>(across) * across);
  JobPool jobs(static_cast<int>(std::thread::hardware_concurrency()));
  for (int row = 0; row < across; ++row) {
    jobs.parallelFor(across, [&](int column) {
      const ivec2 first = ivec2(column, row) * kTilePixels, size = glm::min(grid.count - first, kTilePixels);
      map::MapTile tile = map::paintTile(
          layout, {grid.pointOf(first.x, first.y), grid.span, grid.steps, ivec2(0), size}, [] { return true; });
      for (int y = 0; y < size.y; ++y) std::copy_n(&tile.picture.at(0, y), size.x, &picture.at(first.x, first.y + y));
      sites[row * across + column] = std::move(tile.sites);
    });
    if (onProgress) onProgress((row + 1.0) / across);
  }
  std::vector<const scenery::Site*> named;
  for (const auto& ofTile : sites) {
    for (const scenery::Site& site : ofTile) named.push_back(&site);
  }
  map::Legend legend(std::max(std::sqrt(static_cast<float>(area.resolution) / kUsualSide), 1.0f));
  legend.writeNames(picture, frame, std::move(named));
  legend.drawScale(picture, frame, 20);
  exports::PngWriter png(file, picture.size, exports::PngWriter::Pixel::Rgba8WithoutAlpha);
  for (int y = 0; y < picture.size.y; ++y) png.writeRow(std::as_bytes(std::span(&picture.at(0, y), picture.size.x)));
  file.keep();
}

}  // namespace aleph
