#include "scene/ground/chunk.h"

#include "land/noise.h"
#include "scene/ground/soils.h"
#include "scenery/drawing/maths.h"

namespace aleph::scene {
namespace {

using scenery::chanceAt;
using voxel::Brick;
using voxel::MaterialIndex;

constexpr int kColumnsASample = 4;
constexpr int kSamples = kChunkSide / kColumnsASample + 3;  // From one before the corner to one past the far edge.
constexpr int kSkirt = 10;  // Voxels that the edges hang down, to close the step to a coarser neighbour.

/// Of the samples around a chunk. 25 chunks span a whole number of the land's units.
land::Grid gridOf(ChunkPlace place) {
  land::Grid grid{.corner = place.corner(),
                  .span = int64_t{place.voxelCentimetres} * kChunkSide * land::kUnitsPerMetre / 4,
                  .steps = 25 * kChunkSide / kColumnsASample,
                  .first = ivec2(-1),
                  .count = ivec2(kSamples)};
  grid.coarseness = grid.spacing() * 0.6f;
  return grid;
}

/// For each column, and for a ring of one more around them, the first cell above a surface.
class Tops {
 public:
  Tops(const land::Field& heights, float voxelSize) : tops_(kSide * kSide) {
    std::array<float, kSamples> row;
    for (int z = -1; z <= kChunkSide; ++z) {
      for (int x = 0; x < kSamples; ++x) {
        const int before = z >> 2;
        row[x] = glm::mix(heights.at(x - 1, before), heights.at(x - 1, before + 1), shareOf(z)) / voxelSize;
      }
      for (int x = -1; x <= kChunkSide; ++x) {
        const int before = (x >> 2) + 1;
        tops_[(z + 1) * kSide + x + 1] = scenery::roundToInt(glm::mix(row[before], row[before + 1], shareOf(x)));
      }
    }
  }

  int at(int x, int z) const { return tops_[(z + 1) * kSide + x + 1]; }
  /// The lowest cell of a column that can be seen from the side.
  int lowestBare(int x, int z) const {
    const bool atEdge = x == 0 || z == 0 || x == kChunkSide - 1 || z == kChunkSide - 1;
    const int beside = std::min({at(x, z) - 1, at(x - 1, z), at(x + 1, z), at(x, z - 1), at(x, z + 1)});
    return beside - (atEdge ? kSkirt : 0);
  }

 private:
  static constexpr int kSide = kChunkSide + 2;
  static_assert(kColumnsASample == 4);

  static float shareOf(int column) { return (static_cast<float>(column & 3) + 0.5f) / kColumnsASample; }

  std::vector<int> tops_;
};

class ChunkMaker {
 public:
  ChunkMaker(const scenery::Layout& layout, scenery::Season season, ChunkPlace place)
      : voxelSize_(place.voxelSize()),
        luck_(static_cast<int>(hashOf(layout.land().seed(), place.x, place.z) >> 40)),
        survey_(layout.survey(gridOf(place))),
        ground_(survey_.shape.height, voxelSize_),
        water_(survey_.shape.water, voxelSize_),
        soils_(soilPalette(season, smoothstep(0.2f, 0.9f, voxelSize_))) {
    const float grain = std::max(1.1f, 8 * voxelSize_);
    const land::Field patches = land::noise(hashOf(layout.land().seed(), 2), grain, survey_.grid);
    const land::Field drifts = land::noise(hashOf(layout.land().seed(), 3), std::max(grain, 4.5f), survey_.grid);
    plots_.reserve(kSamples * kSamples);
    for (int z = -1; z < kSamples - 1; ++z) {
      for (int x = -1; x < kSamples - 1; ++x) {
        const float patchiness = patches.at(x, z) * (0.6f / grain) + drifts.at(x, z) * 0.6f;
        plots_.push_back(plotAt(survey_, {x, z}, patchiness, chanceAt(x, luck_, z)));
      }
    }
  }

  Chunk make() {
    for (int z = 0; z < kChunkSide; z += Brick::kSide) {
      for (int x = 0; x < kChunkSide; x += Brick::kSide) fillBrickColumn({x, z});
    }
    const auto normalAt = [this](ivec2 cell) {
      return survey_.normalAt(vec2(cell) * voxelSize_, survey_.grid.spacing());
    };
    const voxel::ModelTraits traits{.relief = normalAt, .mostLevels = 1, .isHollow = true};
    return {std::make_shared<voxel::Model>(std::move(voxels_), traits), std::make_shared<voxel::Palette>(used_)};
  }

 private:
  /// A chunk numbers only the soils that it has. They are nearly always few enough for four bits a voxel.
  MaterialIndex entryFor(MaterialIndex soil) {
    if (entries_[soil] == 0) {
      entries_[soil] = static_cast<MaterialIndex>(used_.size());
      used_.push_back(soils_[soil]);
    }
    return entries_[soil];
  }

  void fillBrickColumn(ivec2 corner) {
    for (int z = corner.y; z < corner.y + Brick::kSide; ++z) {
      for (int x = corner.x; x < corner.x + Brick::kSide; ++x) fillColumn(x, z);
    }
  }

  void fill(int x, int z, int from, int to, MaterialIndex soil) {
    const MaterialIndex entry = entryFor(soil);
    for (int y = from; y < to; ++y) voxels_.set({x, y, z}, entry);
  }

  void fillColumn(int x, int z) {
    // Each column takes one of the samples around it, by chance, so that soils mingle and no squares show.
    const uint64_t dice = mix64(uint64_t{static_cast<uint32_t>(luck_)} << 16 | z << 8 | x);
    const ivec2 sample = (ivec2(x, z) + ivec2(dice & 3, dice >> 2 & 3)) / kColumnsASample + 1;
    const Plot& plot = plots_[sample.y * kSamples + sample.x];
    const float shade = plot.shade + (unitFloat(dice << 48) - 0.5f) / static_cast<float>(plot.soil.count);
    const int top = ground_.at(x, z);
    fill(x, z, ground_.lowestBare(x, z), top, plot.soil.at(shade));
    const bool isWet = water_.at(x, z) > top;
    if (isWet) fill(x, z, std::max(water_.lowestBare(x, z), top), water_.at(x, z), soil::kWater.first);

    const float chance = unitFloat(dice);
    if (chance < bladeShare_ * (0.25f + plot.blades) && plot.blades > 0 && !isWet) {
      addBlade({x, top, z}, plot, Random(dice));
    } else if (1 - chance < pebbleShare_ * plot.pebbles) {
      addPebble({x, top, z}, Random(dice));
    }
  }

  void addBlade(ivec3 root, const Plot& plot, Random random) {
    constexpr scenery::Range kHeight{0.035f, 0.17f};  // Metres.
    const float tallness = square(random.unit()) * plot.blades;
    const int height = static_cast<int>(kHeight.at(tallness) / voxelSize_ + random.unit());
    const vec3 lean = scenery::heading(random.between(0, scenery::kTurn)) * (0.07f / kHeight.most * 6 * voxelSize_);
    const float shade = plot.shade + random.between(-0.2f, 0.2f);
    for (int step = 0; step < height; ++step) {
      const auto rise = static_cast<float>(step);
      const ivec3 cell = root + ivec3(lean * (rise * rise)) + ivec3(0, step, 0);
      voxels_.set(cell, entryFor(soil::kBlade.at(shade + rise * voxelSize_)));
    }
  }

  void addPebble(ivec3 middle, Random random) {
    constexpr scenery::Range kRadius{0.012f, 0.05f};  // Metres.
    const float radius = kRadius.at(square(random.unit())) / voxelSize_;
    const int reach = static_cast<int>(radius);
    for (int z = -reach; z <= reach; ++z) {
      for (int x = -reach; x <= reach; ++x) {
        const float dome = std::sqrt(std::max(square(radius) - static_cast<float>(x * x + z * z), 0.0f));
        fill(middle.x + x, middle.z + z, middle.y - 1, middle.y + (dome > 0 ? scenery::roundToInt(dome * 0.6f) : -1),
             soil::kPebble.first);
      }
    }
  }

  float voxelSize_;
  /// Of the columns. Where a voxel is taller than the grass, the turf's grain stands in for it.
  float bladeShare_ = voxelSize_ < 0.06f ? 0.07f + voxelSize_ : 0;
  float pebbleShare_ = voxelSize_ < 0.09f ? 28 * square(voxelSize_) : 0;
  int luck_;
  scenery::Survey survey_;
  Tops ground_;
  Tops water_;
  std::vector<Plot> plots_;
  voxel::Palette soils_;
  voxel::Palette used_{1};
  std::array<MaterialIndex, 256> entries_{};
  voxel::BrickGrid voxels_;
};

}  // namespace

land::Point ChunkPlace::corner() const {
  const auto units = [this](int64_t index) {
    const int64_t centimetres = index * voxelCentimetres * kChunkSide;
    return floorDiv(centimetres, 100) * land::kUnitsPerMetre + floorMod(centimetres, 100) * land::kUnitsPerMetre / 100;
  };
  return {units(x), units(z)};
}

ChunkPlace ChunkPlace::under(land::Point point, int voxelCentimetres) {
  const auto index = [=](int64_t units) {
    const int64_t metres = floorDiv(units, land::kUnitsPerMetre);
    const int64_t centimetres = metres * 100 + floorMod(units, land::kUnitsPerMetre) * 100 / land::kUnitsPerMetre;
    return floorDiv(centimetres, int64_t{voxelCentimetres} * kChunkSide);
  };
  return {voxelCentimetres, index(point.x), index(point.z)};
}

Chunk makeChunk(const scenery::Layout& layout, scenery::Season season, ChunkPlace place) {
  return ChunkMaker(layout, season, place).make();
}

}  // namespace aleph::scene
