// A .vox file has no turns but right angles, so things are sampled anew.
#include "exports/area_voxels.h"

#include <climits>
#include <map>
#include <utility>

#include "core/error.h"
#include "edit/placings.h"
#include "land/survey.h"
#include "scene/edits/carved_ground.h"
#include "scene/edits/carved_model.h"
#include "scene/edits/fittings.h"
#include "scene/model_stock.h"

namespace aleph::exports {
namespace {

using edit::StampedThing;
using scenery::Region;
using scenery::Thing;
using voxel::MaterialIndex;

using edit::kWidestStamp;

constexpr float kWidestThing = 12;  // Metres from its pivot.

/// A palette's 255 materials for the valley's thousands: each next one is the farthest from those already chosen.
voxel::Palette sharedPalette(const voxel::Palette& wanted) {
  voxel::Palette palette(1);
  std::vector<int> distances(wanted.size(), INT_MAX);
  while (palette.size() < 256) {
    const auto farthest = std::ranges::max_element(distances);
    if (*farthest == 0) break;
    palette.push_back(wanted[farthest - distances.begin()]);
    for (size_t index = 0; index < wanted.size(); ++index)
      distances[index] = std::min(distances[index], distanceBetween(wanted[index], palette.back()));
  }
  for (voxel::Material& material : palette) {
    if (!material.isSeeThrough()) material.roughness = material.metal > 0 ? material.roughness : 255;
  }
  return palette;
}

std::vector<StampedThing> thingsIn(const EditedValley& valley, const land::Grid& grid) {
  const float side = land::toMetres(grid.span);
  std::vector<StampedThing> things = stampedOn(valley.strokes, grid.corner + vec2(-kWidestStamp),
                                               side + 2 * kWidestStamp, valley.layout.land().seed());
  const Region first = Region::under(grid.corner + vec2(-kWidestThing));
  const Region last = Region::under(grid.corner + vec2(side + kWidestThing));
  for (Region region = first; region.z <= last.z; ++region.z) {
    for (region.x = first.x; region.x <= last.x; ++region.x) {
      for (const auto storey : {scenery::Storey::Low, scenery::Storey::Tall}) {
        for (const Thing& thing : valley.layout.thingsIn(region, storey)) things.push_back({thing});
      }
    }
  }
  std::erase_if(things, [&](const StampedThing& stamped) {
    const Thing& thing = stamped.thing;
    const vec2 reach = measure(thing.specimen).reach * scenery::inPlan(thing.scale);
    return scenery::distanceToRectangle(thing.place - grid.corner - side / 2, vec2(side / 2)) >= length(reach) ||
           isRemoved(valley.strokes, thing.positionOf(), stamped.since);
  });
  std::ranges::stable_sort(things, {}, [](const StampedThing& stamped) { return stamped.thing.specimen; });
  return things;
}

/// A lamp, or a shape of a visitor's file.
struct Fitting {
  voxel::Instance instance;
  WorldPosition pivot;
  size_t since = 0;
};

std::vector<Fitting> fittingsIn(const EditedValley& valley, const land::Grid& grid) {
  std::vector<Fitting> fittings;
  std::map<uint16_t, std::vector<voxel::Instance>> models;
  const edit::Bounds area = edit::columnOver(grid.corner, land::toMetres(grid.span), kWidestStamp);
  for (const size_t index : valley.strokes.find(area, only(edit::Action::Stamp) | only(edit::Action::Lamp))) {
    const edit::Stroke& stroke = valley.strokes[index];
    const WorldPosition pivot = edit::positionOf(stroke.at);
    if (isRemoved(valley.strokes, pivot, index)) continue;
    if (stroke.action == edit::Action::Lamp) fittings.push_back({scene::lantern(), pivot, SIZE_MAX});
    if (!stroke.stamp.isImported) continue;
    const auto [entry, isNew] = models.try_emplace(stroke.stamp.model);
    if (isNew) entry->second = scene::instancesOf(*valley.files[stroke.stamp.model]);
    for (const voxel::Instance& shape : entry->second)
      fittings.push_back({scene::stamped(shape, stroke.stamp), pivot, index + 1});
  }
  return fittings;
}

class AreaDrawing {
 public:
  AreaDrawing(const EditedValley& valley, const land::Grid& grid, const voxel::VoxelVisitor& draw)
      : valley_(valley), grid_(grid), draw_(draw), palette_(sharedPalette(allMaterials())) {}

  voxel::Palette drawAll(const OnProgress& onProgress) && {
    constexpr int kBandRows = 64;
    const size_t bands = (grid_.steps + kBandRows - 1) / kBandRows, steps = bands + things_.size();
    for (size_t step = 0; step < steps; ++step) {
      step < bands ? drawGround(static_cast<int>(step) * kBandRows, kBandRows) : drawThing(things_[step - bands]);
      if (onProgress) onProgress(static_cast<double>(step + 1) / static_cast<double>(steps));
    }
    for (const Fitting& fitting : fittings_) drawInstance(fitting.instance, fitting.pivot, fitting.since);
    return std::move(palette_);
  }

 private:
  static constexpr int kDeepestWater = 4;  // Voxels under its surface. A full lake would be most of the file.

  voxel::Palette allMaterials() const {
    voxel::Palette all = scene::soilPalette(valley_.season, 0);
    const auto add = [&](const voxel::Palette& more) { std::ranges::copy(more, std::back_inserter(all)); };
    std::map<std::pair<scenery::Specimen, int>, voxel::Palette> palettes;
    for (const auto& [thing, since] : things_) palettes[{thing.specimen, thing.colourVariant}];
    for (const auto& [key, unused] : palettes) add(paletteOf(key.first, valley_.season, 0, key.second));
    for (const Fitting& fitting : fittings_) add(*fitting.instance.palette);
    const auto strokes =
        valley_.strokes.within(edit::columnOver(grid_.corner, land::toMetres(grid_.span)), edit::kBrushing);
    if (!strokes.empty()) add(scene::Patterns({}, valley_.season).materials());
    for (const edit::Stroke& stroke : strokes) {
      if (stroke.fill.pattern == edit::Pattern::Plain) all.push_back(scene::sampleOf(stroke.fill));
    }
    return all;
  }

  std::vector<MaterialIndex> entriesFor(const voxel::Palette& own) const {
    std::vector<MaterialIndex> entries;
    for (const voxel::Material& material : own) entries.push_back(nearestIn(palette_, material));
    return entries;
  }

  void drawGround(int firstRow, int rows) {
    land::Grid band = grid_;
    band.first = {0, firstRow};
    band.count = {grid_.steps, std::min(rows, grid_.steps - firstRow)};
    const scenery::Survey survey = valley_.layout.survey(band);
    const auto topAt = [&](int x, int z) { return cellOf(survey.shape.height.at(x, firstRow + z)); };
    const auto plotAt = [&](int x, int z) {
      const float patchiness = 0.4f * scenery::mottle(vec2(x, z) * (grid_.spacing() / 2));
      return scene::plotAt(survey, {x, z}, valley_.season, {.patch = patchiness}, scenery::chanceAt(x, z));
    };
    voxel::BrickGrid voxels;
    voxel::GrowingPalette own(scene::soilPalette(valley_.season, 0));
    for (int z = 0; z < band.count.y; ++z) {
      for (int x = 0; x < band.count.x; ++x) {
        const scene::Plot plot = plotAt(x, firstRow + z);
        const MaterialIndex soil = plot.soil.at(plot.shade + (scenery::chanceAt(x, firstRow + z, 1) - 0.5f) / 4);
        const int top = topAt(x, z), water = cellOf(survey.shape.water.at(x, firstRow + z));
        for (int y = std::min({top - 1, topAt(x - 1, z), topAt(x + 1, z), topAt(x, z - 1), topAt(x, z + 1)}); y < top;
             ++y)
          voxels.set({x, y, z}, soil);
        for (int y = std::max(top, water - kDeepestWater); y < water; ++y)
          voxels.set({x, y, z}, scene::soil::kWater.first);
      }
    }
    const WorldPosition corner = grid_.pointOf(0, firstRow).at(floor_);
    const vec3 sides = vec3(band.count.x, 0, band.count.y) * grid_.spacing();
    const auto strokes = valley_.strokes.within(
        edit::Bounds::of(geometry::Box{{}, sides}.grown(vec3(2 * grid_.spacing())), corner).column(), edit::kBrushing);
    if (!strokes.empty()) {
      const scene::StrataField strata(survey, valley_.layout.land().seed());
      const auto strataAt = [&](int x, int z) {
        return strata.at(vec2(x, firstRow + z) * grid_.spacing(), plotAt(x, firstRow + z));
      };
      scene::carve({{corner, mat3(grid_.spacing())}, band.count, valley_.season, topAt, strataAt}, strokes, voxels,
                   own);
    }
    const std::vector<MaterialIndex> entries = entriesFor(own.palette());
    forEachVoxel(voxels,
                 [&](ivec3 cell, MaterialIndex material) { add(cell + ivec3(0, 0, firstRow), entries[material]); });
  }

  /// Things of one specimen come one after another, so each model is made once.
  void drawThing(const StampedThing& stamped) {
    const Thing& thing = stamped.thing;
    const int voxelsPerMetre = std::clamp(scenery::roundToInt(1 / grid_.spacing()), 4, 100);
    const auto make = [&](int scale) {
      return std::make_shared<voxel::Model>(generate(thing.specimen, scale, valley_.season).value());
    };
    if (std::exchange(specimen_, thing.specimen) != thing.specimen) {
      model_ = make(voxelsPerMetre);
      body_ = valley_.strokes.empty() ? nullptr : make(scenery::kBodyVoxelsPerMetre);
    }
    const auto palette =
        std::make_shared<voxel::Palette>(paletteOf(thing.specimen, valley_.season, 0, thing.colourVariant));
    drawInstance(scene::instanceOf(thing, model_, voxelsPerMetre, body_, palette), thing.positionOf(), stamped.since);
  }

  void drawInstance(voxel::Instance instance, const WorldPosition& anchor, size_t since) {
    auto strokes = valley_.strokes.within(scene::boundsOf(instance, anchor), scene::actionsOn(instance), since);
    if (!strokes.empty()) instance = scene::carved(instance, anchor, std::move(strokes));
    const std::vector<MaterialIndex> entries = entriesFor(*instance.palette);
    const mat3 toCells = instance.axes * (instance.voxelSize / grid_.spacing());
    const vec3 pivot = (vec3(anchor - grid_.corner.at(floor_)) + instance.position) / grid_.spacing();
    // Some points of each voxel, so that a turned or enlarged wall has no holes.
    const int points = std::clamp(scenery::roundToInt(1.6f * instance.voxelSize / grid_.spacing()), 2, 64);
    forEachVoxel(*instance.model, [&](ivec3 cell, MaterialIndex material) {
      std::array<ivec3, 8> last;
      last.fill(ivec3(INT_MIN));
      for (int index = 0; index < points * points * points; ++index) {
        const vec3 within = (vec3(index % points, index / points % points, index / points / points) + 0.5f) /
                            static_cast<float>(points);
        const ivec3 target = glm::floor(pivot + toCells * (vec3(cell) + within));
        if (std::ranges::count(last, target) == 0) add(target, entries[material]);
        last[index % last.size()] = target;
      }
    });
  }

  int cellOf(float height) const { return scenery::roundToInt((height - floor_) / grid_.spacing()); }

  void add(ivec3 cell, MaterialIndex material) {
    if (std::min(cell.x, cell.z) < 0 || std::max(cell.x, cell.z) >= grid_.steps) return;
    draw_(cell - ivec3(grid_.steps / 2, 0, grid_.steps / 2), material);
  }

  const EditedValley& valley_;
  land::Grid grid_;
  const voxel::VoxelVisitor& draw_;
  float floor_ = valley_.layout.spotAt(grid_.pointOf(grid_.steps / 2, grid_.steps / 2)).height;
  std::vector<StampedThing> things_ = thingsIn(valley_, grid_);
  std::vector<Fitting> fittings_ = fittingsIn(valley_, grid_);
  voxel::Palette palette_;
  std::optional<scenery::Specimen> specimen_;
  std::shared_ptr<const voxel::Model> model_, body_;
};

}  // namespace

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

voxel::Palette drawArea(const EditedValley& valley, const land::Grid& grid, const voxel::VoxelVisitor& draw,
                        const OnProgress& onProgress) {
  return AreaDrawing(valley, grid, draw).drawAll(onProgress);
}

}  // namespace aleph::exports
