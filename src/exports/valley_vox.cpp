// An area of the valley, drawn into one grid. The format has no turns but right angles, so things are sampled anew.
#include <climits>
#include <map>
#include <utility>

#include "aleph/export.h"
#include "core/error.h"
#include "core/files.h"
#include "land/survey.h"
#include "scene/ground/soils.h"
#include "scenery/drawing/maths.h"
#include "scenery/layout/layout.h"
#include "voxel/magica/writer.h"

namespace aleph {
namespace {

using scenery::Region;
using scenery::Thing;
using voxel::MaterialIndex;

/// The format's 255 materials for the valley's thousands: each next one is the farthest from those already chosen.
class SharedPalette {
 public:
  explicit SharedPalette(const voxel::Palette& wanted) {
    std::vector<int> distances(wanted.size(), INT_MAX);
    while (palette_.size() < 256) {
      const auto farthest = std::ranges::max_element(distances);
      if (*farthest == 0) break;
      palette_.push_back(wanted[farthest - distances.begin()]);
      for (size_t index = 0; index < wanted.size(); ++index) {
        distances[index] = std::min(distances[index], distanceBetween(wanted[index], palette_.back()));
      }
    }
    for (voxel::Material& material : palette_) {
      if (!material.isSeeThrough()) material.roughness = material.metal > 0 ? material.roughness : 255;
    }
  }

  const voxel::Palette& palette() const { return palette_; }

  std::vector<MaterialIndex> entriesFor(const voxel::Palette& own) const {
    std::vector<MaterialIndex> entries;
    for (const voxel::Material& material : own) {
      const auto distance = [&](const voxel::Material& other) { return distanceBetween(material, other); };
      entries.push_back(std::ranges::min_element(palette_.begin() + 1, palette_.end(), {}, distance) -
                        palette_.begin());
    }
    return entries;
  }

 private:
  static int distanceBetween(const voxel::Material& one, const voxel::Material& other) {
    int sum = one.isSeeThrough() == other.isSeeThrough() ? 0 : 1 << 20;
    for (int channel = 0; channel < 3; ++channel)
      sum += (one.colour[channel] - other.colour[channel]) * (one.colour[channel] - other.colour[channel]);
    return sum;
  }

  voxel::Palette palette_{1};
};

land::Grid voxelGridOf(const Area& area) {
  constexpr double kLeastVoxel = 0.01;
  const double least = std::max(1.0, kLeastVoxel * (area.resolution - 1));
  if (area.resolution <= kMostValleyResolution && !(area.extent >= least && area.extent <= kMostValleyExtent)) {
    refuse("extent cannot be {:g} at resolution {}; use {:g} to {:g} m", area.extent, area.resolution, least,
           kMostValleyExtent);
  }
  land::Grid grid = land::gridOf(area, kMostValleyResolution);
  grid.steps = area.resolution;
  return grid;
}

std::vector<Thing> thingsIn(const scenery::Layout& layout, const land::Grid& grid) {
  constexpr float kWidestThing = 12;
  const vec2 half(land::toMetres(grid.span) / 2);
  const Region first = Region::under(grid.corner + vec2(-kWidestThing));
  const Region last = Region::under(grid.corner + (2.0f * half + kWidestThing));
  const auto reaches = [&](const Thing& thing) {
    const vec2 reach = measure(thing.specimen).reach * scenery::inPlan(thing.scale);
    return scenery::distanceToRectangle(thing.place - grid.corner - half, half) < length(reach);
  };
  std::vector<Thing> things;
  for (Region region = first; region.z <= last.z; ++region.z) {
    for (region.x = first.x; region.x <= last.x; ++region.x) {
      for (const auto storey : {scenery::Storey::Low, scenery::Storey::Tall})
        std::ranges::copy_if(layout.thingsIn(region, storey), std::back_inserter(things), reaches);
    }
  }
  std::ranges::stable_sort(things, {}, &Thing::specimen);
  return things;
}

class AreaDrawing {
 public:
  AreaDrawing(const scenery::Layout& layout, const land::Grid& grid, scenery::Season season,
              const std::vector<Thing>& things)
      : layout_(layout), grid_(grid), season_(season), palette_(allMaterials(things)) {}

  void drawGround(int firstRow, int rows) {
    land::Grid band = grid_;
    band.first = {0, firstRow};
    band.count = {grid_.steps, std::min(rows, grid_.steps - firstRow)};
    const scenery::Survey survey = layout_.survey(band);
    const std::vector<MaterialIndex> entries = palette_.entriesFor(scene::soilPalette(season_, 0));
    for (int z = firstRow; z < band.end().y; ++z) {
      for (int x = 0; x < band.count.x; ++x) {
        const auto topAt = [&](int dx, int dz) { return cellOf(survey.shape.height.at(x + dx, z + dz)); };
        const float patchiness = 0.4f * scenery::mottle(vec2(x, z) * (grid_.spacing() / 2));
        const scene::Plot plot = scene::plotAt(survey, {x, z}, season_, {.patch = patchiness}, scenery::chanceAt(x, z));
        const MaterialIndex soil = entries[plot.soil.at(plot.shade + (scenery::chanceAt(x, z, 1) - 0.5f) / 4)];
        const int top = topAt(0, 0);
        for (int y = std::min({top - 1, topAt(-1, 0), topAt(1, 0), topAt(0, -1), topAt(0, 1)}); y < top; ++y)
          add({x, y, z}, soil);
        for (int y = top; y < std::min(cellOf(survey.shape.water.at(x, z)), top + kDeepestWater); ++y) {
          add({x, y + std::max(cellOf(survey.shape.water.at(x, z)) - top - kDeepestWater, 0), z},
              entries[scene::soil::kWater.first]);
        }
      }
    }
  }

  /// Things of one specimen come one after another, so each model is made once.
  void draw(const Thing& thing) {
    const int voxelsPerMetre = std::clamp(scenery::roundToInt(1 / grid_.spacing()), 4, 100);
    if (std::exchange(specimen_, thing.specimen) != thing.specimen)
      model_ = generate(thing.specimen, voxelsPerMetre, season_);
    const std::vector<MaterialIndex> entries =
        palette_.entriesFor(paletteOf(thing.specimen, season_, 0, thing.colourVariant));
    const mat3 toCells = thing.axes() / (static_cast<float>(voxelsPerMetre) * grid_.spacing());
    const vec3 pivot = scenery::atHeight(thing.place - grid_.corner, thing.height - floor_) / grid_.spacing();
    forEachVoxel(model_.value(), [&](ivec3 cell, MaterialIndex material) {
      // Eight points of each voxel, so that a turned wall has no holes.
      std::array<ivec3, 8> cells;
      for (int corner = 0; corner < 8; ++corner) {
        const vec3 point = vec3(cell) + 0.25f + 0.5f * vec3(corner & 1, corner >> 1 & 1, corner >> 2);
        cells[corner] = glm::floor(pivot + toCells * point);
        if (std::find(cells.begin(), cells.begin() + corner, cells[corner]) == cells.begin() + corner)
          add(cells[corner], entries[material]);
      }
    });
  }

  std::string finish() && { return std::move(writer_).finish(palette_.palette()); }

 private:
  static constexpr int kDeepestWater = 4;  // Voxels under its surface. A full lake would be most of the file.

  voxel::Palette allMaterials(const std::vector<Thing>& things) const {
    voxel::Palette all = scene::soilPalette(season_, 0);
    std::map<std::pair<scenery::Specimen, int>, voxel::Palette> palettes;
    for (const Thing& thing : things) palettes[{thing.specimen, thing.colourVariant}];
    for (const auto& [key, unused] : palettes)
      std::ranges::copy(paletteOf(key.first, season_, 0, key.second), std::back_inserter(all));
    return all;
  }

  int cellOf(float height) const { return scenery::roundToInt((height - floor_) / grid_.spacing()); }

  void add(ivec3 cell, MaterialIndex material) {
    if (std::min(cell.x, cell.z) < 0 || std::max(cell.x, cell.z) >= grid_.steps) return;
    writer_.add(cell - ivec3(grid_.steps / 2, 0, grid_.steps / 2), material);
  }

  const scenery::Layout& layout_;
  land::Grid grid_;
  scenery::Season season_;
  float floor_ = layout_.spotAt(grid_.pointOf(grid_.steps / 2, grid_.steps / 2)).height;
  SharedPalette palette_;
  std::optional<scenery::Specimen> specimen_;
  std::optional<voxel::Model> model_;
  voxel::magica::Writer writer_;
};

}  // namespace

void exportValley(const Land& land, const Area& area, const std::string& path, Season season,
                  const OnProgress& onProgress) {
  constexpr int kBandRows = 64;
  land::Grid grid = voxelGridOf(area);
  if (endingOf(path) != ".vox") refuse("cannot write voxels as {}; end its name with .vox", excerpt(path));
  OutputFile file(path);
  const scenery::Layout layout(land.state().land, scenery::Layout::kUsualVariants);
  const std::vector<Thing> things = thingsIn(layout, grid);
  AreaDrawing drawing(layout, grid, static_cast<scenery::Season>(season), things);
  const size_t bands = (area.resolution + kBandRows - 1) / kBandRows;
  for (size_t step = 0; step < bands + things.size(); ++step) {
    if (step < bands) {
      drawing.drawGround(static_cast<int>(step) * kBandRows, kBandRows);
    } else {
      drawing.draw(things[step - bands]);
    }
    if (onProgress) onProgress(static_cast<double>(step + 1) / static_cast<double>(bands + things.size()));
  }
  file.write(std::move(drawing).finish());
  file.keep();
}

}  // namespace aleph
