#include "scene/ground/chunk.h"

#include <map>

#include "edit/placings.h"
#include "land/noise.h"
#include "scene/edits/carved_ground.h"
#include "scene/ground/far_things.h"
#include "scene/ground/trimmings.h"
#include "scenery/drawing/maths.h"

namespace aleph::scene {
namespace {

using scenery::chanceAt;
using voxel::Brick;
using voxel::MaterialIndex;

/// A far column stands for whole trees with their shadows, and takes the slope of the ground.
voxel::Palette canopyPalette(voxel::Palette palette, float voxelSize) {
  const float farness = smoothstep(3, 20, voxelSize);
  for (voxel::Material& material : palette) {
    if (material.substance != voxel::Substance::Foliage) continue;
    scenery::tint(material, vec3(scenery::blend(0.88f, 0.72f, farness)));
    material.smoothness = static_cast<uint8_t>(scenery::blend(60, 220, farness));
    material.grain = static_cast<uint8_t>(scenery::blend(material.grain, 30, farness));
  }
  return palette;
}

voxel::Palette paletteFor(const ChunkRecipe& recipe, ChunkCoord coord, float voxelSize) {
  if (!coord.isFar() || !recipe.impressions) return soilPalette(recipe.season, smoothstep(0.2f, 0.9f, voxelSize));
  const voxel::Palette& palette = recipe.impressions->palette();
  return voxelSize < FarThings::kCoarsestWithTrees ? palette : canopyPalette(palette, voxelSize);
}

edit::Bounds reachOf(ChunkCoord coord) {
  constexpr float kMarginVoxels = 12;  // Of a sketch's border, and of what is thickened there.
  return edit::columnOver(coord.corner(), coord.side(), kMarginVoxels * coord.voxelSize());
}

/// In millimetres. It would take thousands of smaller strokes to fill one voxel, so a chunk leaves them out. A draft
/// soon makes way, and so does without all that are under one of its voxels.
int leastSideFor(ChunkCoord coord, ChunkDetail detail = ChunkDetail::Full) {
  return static_cast<int>(1000 * coord.voxelSize() *
                          (detail == ChunkDetail::Draft ? static_cast<float>(detail) : 1.0f / 16));
}

/// Takes out the bricks that a model of the ground could not reach, in storeys that each fit one.
std::map<int64_t, voxel::BrickGrid> takeOutliers(voxel::BrickGrid& voxels) {
  constexpr int kStorey = 500, kBelowBase = 120;  // Bricks.
  std::map<int64_t, voxel::BrickGrid> storeys;
  for (Brick& brick : voxels.bricks()) {
    const int64_t storey = floorDiv(brick.place.y + kBelowBase, kStorey);
    if (storey == 0) continue;
    storeys[storey].brick(brick.place) = brick;
    brick.solid = {};
  }
  return storeys;
}

class ChunkMaker {
 public:
  ChunkMaker(const ChunkRecipe& recipe, ChunkCoord coord, ChunkDetail detail)
      : recipe_(recipe),
        coord_(coord),
        strokes_(recipe.strokes.within(reachOf(coord), edit::kBrushing, 0, leastSideFor(coord, detail))),
        columns_(recipe.layout, recipe.season, coord, detail),
        canvas_(paletteFor(recipe, coord, voxelSize_)) {
    const scenery::Survey& survey = columns_.survey();
    const auto noise = [&](int layer, float metres) {
      return land::noise(hashOf(recipe.layout.land().seed(), layer), metres, survey.grid);
    };
    const float grain = std::max(1.1f, 8 * voxelSize_);
    const land::Field patches = noise(2, grain), swathes = noise(3, std::max(grain, 4.5f)),
                      drifts = noise(19, std::max(grain, 13.0f));
    const land::Field tufts = voxelSize_ < 0.4f ? noise(20, std::max(0.3f, 6 * voxelSize_)) : land::Field(survey.grid);
    // From afar, patches of a few metres even out.
    const float swatheShare = 0.6f * std::min(4.5f / grain, 1.0f), driftShare = std::min(13 / grain, 1.0f);
    plots_.reserve(samples_ * samples_);
    for (int z = 0; z < samples_; ++z) {
      for (int x = 0; x < samples_; ++x) {
        const Mottling mottling{tufts.at(x, z), patches.at(x, z) * (0.6f / grain) + swathes.at(x, z) * swatheShare,
                                drifts.at(x, z) * driftShare};
        plots_.push_back(
            plotAt(survey, {x, z}, recipe.season, mottling, chanceAt(x, static_cast<int>(coord.x * 31 + coord.z), z)));
        if (coord.isFar()) plots_.back() = fromAfar(plots_.back());
      }
    }
    if (!coord.isFar() || !recipe.impressions) return;
    things_.emplace(recipe.layout, *recipe.impressions, columns_, recipe.strokes);
    window_ = recipe.impressions->window();
  }

  Chunk make() {
    for (int z = 0; z < columns_.count(); z += Brick::kSide) {
      for (int x = 0; x < columns_.count(); x += Brick::kSide) fillBrickColumn({x, z});
    }
    if (things_) things_->forEachBareCell([this](ivec3 cell, MaterialIndex entry) { canvas_.set(cell, entry); });
    if (isShaped()) applyStrokes();
    const vec3 stretch(1, columns_.stretch(), 1);
    const auto normalAt = [&](ivec2 cell) {
      const scenery::Survey& survey = columns_.survey();
      const vec2 point = vec2(cell) * voxelSize_;
      if (survey.freeboardAt(point) < 0)
        return normalize(scenery::atHeight(survey.flowAt(point) * kLeanOfFlow, 1) * stretch);
      return normalize(survey.normalAt(point, survey.grid.spacing()) * stretch);
    };
    const voxel::ModelTraits traits{
        .relief = normalAt, .reliefSpacing = 2 * columns_.columnsASample(), .mostLevels = 1, .isHollow = true};
    const auto palette = std::make_shared<voxel::Palette>(canvas_.palette().palette());
    const auto instanceOf = [&](voxel::BrickGrid& voxels) {
      return voxel::Instance{.model = std::make_shared<voxel::Model>(std::move(voxels), traits),
                             .palette = palette,
                             .axes = {{1, 0, 0}, {0, stretch.y, 0}, {0, 0, 1}},
                             .voxelSize = voxelSize_,
                             .role = voxel::Role::Ground};
    };
    std::vector<voxel::Instance> outliers;
    for (auto& [storey, voxels] : takeOutliers(canvas_.voxels())) outliers.push_back(instanceOf(voxels));
    return {instanceOf(canvas_.voxels()), coord_.corner().at(columns_.base()), palette, canvas_.entryOf(window_),
            std::move(outliers)};
  }

 private:
  /// Voxels that are far larger than its range could show nothing of it.
  bool isSculpted() const {
    const scenery::Sculpture* sculpture = recipe_.layout.sculpture();
    return sculpture != nullptr && 8 * voxelSize_ < std::max(sculpture->below, sculpture->above);
  }
  bool isShaped() const { return !strokes_.empty() || isSculpted(); }

  const Plot& plotOf(int x, int z, uint64_t dice) const {
    const ivec2 sample = columns_.sampleOf(x, z, dice);
    return plots_[sample.y * samples_ + sample.x];
  }

  /// Blades and pebbles come after the strokes, and only where the ground's top is as it was.
  void applyStrokes() {
    const StrataField strata(columns_.survey(), recipe_.layout.land().seed());
    GroundToCarve ground{.lattice = {coord_.corner().at(columns_.base()),
                                     mat3({1, 0, 0}, {0, columns_.stretch(), 0}, {0, 0, 1}) * voxelSize_},
                         .count = ivec2(columns_.count()),
                         .season = recipe_.season,
                         .topAt = [this](int x, int z) { return columns_.groundTop(x, z); },
                         .strataAt =
                             [&](int x, int z) {
                               return strata.at((vec2(x, z) + 0.5f) * voxelSize_, plotOf(x, z, columns_.diceOf(x, z)));
                             },
                         .hasSkirts = true};
    std::optional<SculptedLattice> sculpted;
    if (isSculpted())
      ground.sculpted = &sculpted.emplace(*recipe_.layout.sculpture(), ground.lattice, columns_.survey());
    const std::vector<bool> isWorked = carve(ground, strokes_, canvas_.voxels(), canvas_.palette());
    for (int z = 0; z < columns_.count(); ++z) {
      for (int x = 0; x < columns_.count(); ++x) {
        if (isWorked[z * columns_.count() + x] || (things_ && things_->hidesGround(x, z))) continue;
        const uint64_t dice = columns_.diceOf(x, z);
        trim(x, z, plotOf(x, z, dice), dice);
      }
    }
  }

  void trim(int x, int z, const Plot& plot, uint64_t dice) {
    const int top = columns_.groundTop(x, z);
    if (columns_.stretch() == 1 && (columns_.waterTop(x, z) <= top || plot.pebbles == 1))
      trimmings_.addTo({x, top, z}, plot, dice);
  }

  void fillBrickColumn(ivec2 corner) {
    for (int z = corner.y; z < corner.y + Brick::kSide; ++z) {
      for (int x = corner.x; x < corner.x + Brick::kSide; ++x) fillColumn(x, z);
    }
  }

  void fillColumn(int x, int z) {
    if (things_ && things_->hidesGround(x, z)) return;
    const uint64_t dice = columns_.diceOf(x, z);
    const Plot& plot = plotOf(x, z, dice);
    const int top = columns_.groundTop(x, z), water = columns_.waterTop(x, z);
    const bool isPuddle = plot.soil.first == soil::kWater.first && voxelSize_ < kFinestWithoutBlades;
    const MaterialIndex soil =
        plot.soil.first == soil::kWater.first ? soil::kEarth.darkest() : trimmings_.soilAt({x, z}, plot, dice);
    canvas_.fill(x, z, columns_.lowestBareGround(x, z), top, soil);
    if (isPuddle) canvas_.set({x, top, z}, soil::kWater.first);
    if (water > top) canvas_.fill(x, z, std::max(columns_.lowestBareWater(x, z), top), water, soil::kWater.first);
    if (!isShaped()) trim(x, z, plot, dice);
  }

  const ChunkRecipe& recipe_;
  ChunkCoord coord_;
  std::vector<edit::Stroke> strokes_;
  Columns columns_;
  float voxelSize_ = columns_.voxelSize();
  int samples_ = columns_.count() / columns_.columnsASample() + 1;
  std::optional<FarThings> things_;
  MaterialIndex window_ = 0;
  std::vector<Plot> plots_;
  ChunkCanvas canvas_;
  Trimmings trimmings_{canvas_, coord_, voxelSize_};
};

}  // namespace

bool touch(const edit::Strokes& strokes, ChunkCoord coord) {
  return strokes.touch(reachOf(coord), edit::kBrushing | (coord.isFar() ? edit::kPlacing : 0), 0, leastSideFor(coord));
}

Chunk makeChunk(const ChunkRecipe& recipe, ChunkCoord coord, ChunkDetail detail) {
  return ChunkMaker(recipe, coord, detail).make();
}

}  // namespace aleph::scene
