#include "scene/ground/columns.h"

#include <bit>

#include "scene/ground/soils.h"
#include "scenery/drawing/maths.h"

namespace aleph::scene {
namespace {

/// From one sample before the corner to one past the far edge. 25 chunks span a whole number of the land's units.
land::Grid gridOf(ChunkCoord coord, int samples) {
  land::Grid grid{.corner = coord.corner(),
                  .span = int64_t{coord.voxelCentimetres} * kChunkSide * land::kUnitsPerMetre / 4,
                  .steps = 25 * samples,
                  .first = ivec2(-1),
                  .count = ivec2(samples + 3)};
  grid.coarseness = grid.spacing() * 0.6f;
  return grid;
}

}  // namespace

// Nearby the land is smooth over four columns. Far off it has crags at every scale.
Columns::Columns(const scenery::Layout& layout, scenery::Season season, ChunkCoord coord, ChunkDetail detail)
    : count_(kChunkSide / static_cast<int>(detail)),
      sampleShift_(coord.isFar() && detail == ChunkDetail::Full ? 1 : 2),
      voxelSize_(coord.side() / static_cast<float>(count_)),
      luck_(hashOf(layout.land().seed(), coord.x, coord.z) >> 40),
      survey_(layout.survey(gridOf(coord, count_ >> sampleShift_))),
      ground_(indexOf(count_, count_) + 1),
      water_(ground_.size()) {
  fitCells();
  interpolate(surfaceIn(season), [this](size_t index, float height) { ground_[index] = cellOf(height); });
  interpolate(survey_.shape.water, [this](size_t index, float height) { water_[index] = cellOf(height); });
  constexpr float kShallows = 0.3f;  // Metres.
  if (voxelSize_ > kShallows) keepShallowWater();
}

int Columns::cellOf(float height) const {
  return scenery::roundToInt((height - static_cast<float>(base_)) / (voxelSize_ * stretch_));
}

land::Field Columns::surfaceIn(scenery::Season season) const {
  land::Field surface = survey_.shape.height;
  const land::Grid& grid = survey_.grid;
  for (int z = grid.first.y; z < grid.end().y && voxelSize_ < 1; ++z) {
    for (int x = grid.first.x; x < grid.end().x; ++x)
      surface.at(x, z) += reliefOf(survey_.useAt(x, z), season, voxelSize_);
  }
  return surface;
}

void Columns::fitCells() {
  constexpr float kMostCellsHigh = 2000;
  constexpr float kMostFaceVoxels = 1e6;
  const land::Grid& grid = survey_.grid;
  const land::Field& heights = survey_.shape.height;
  float lowest = heights.at(0, 0), highest = lowest, climbed = 0;
  for (int z = grid.first.y; z < grid.end().y; ++z) {
    for (int x = grid.first.x; x < grid.end().x; ++x) {
      const float height = heights.at(x, z);
      lowest = std::min(lowest, height);
      highest = std::max({highest, height, survey_.shape.water.at(x, z)});
      climbed += std::abs(heights.at(x + 1, z) - height) + std::abs(heights.at(x, z + 1) - height);
    }
  }
  const float excess = std::max((highest - lowest) / kMostCellsHigh, climbed * columnsASample() / kMostFaceVoxels);
  stretch_ = static_cast<float>(std::bit_ceil(static_cast<uint32_t>(excess / voxelSize_) + 1));
  base_ = std::floor(lowest / (voxelSize_ * stretch_)) * double{voxelSize_ * stretch_};
}

void Columns::interpolate(const land::Field& field, const auto& take) const {
  const auto shareOf = [this](int column) {
    return (static_cast<float>(column & (columnsASample() - 1)) + 0.5f) / static_cast<float>(columnsASample());
  };
  std::vector<float> row(survey_.grid.count.x);
  for (int z = -1; z <= count_; ++z) {
    const int before = z >> sampleShift_;
    for (int x = 0; x < survey_.grid.count.x; ++x) {
      row[x] = glm::mix(field.at(x - 1, before), field.at(x - 1, before + 1), shareOf(z));
    }
    for (int x = -1; x <= count_; ++x) {
      const int left = (x >> sampleShift_) + 1;
      take(indexOf(x, z), glm::mix(row[left], row[left + 1], shareOf(x)));
    }
  }
}

/// Where rounding would dry a river or a lake, its water takes the place of the ground's top cell.
void Columns::keepShallowWater() {
  constexpr float kNarrowest = 0.15f;  // Half the width, in columns, of a stream that is worth one.
  std::vector<float> shore(ground_.size()), halfWidth(ground_.size());
  interpolate(survey_.shape.shore, [&](size_t index, float metres) { shore[index] = metres / voxelSize_; });
  interpolate(survey_.shape.halfWidth, [&](size_t index, float metres) { halfWidth[index] = metres / voxelSize_; });
  // A narrow stream slips between the samples, and shows only as a crease in the distance to it.
  const auto isCrease = [&](size_t index, size_t step) {
    const float before = shore[index - step] - shore[index], after = shore[index + step] - shore[index];
    return before > 0 && after >= 0 && before + after > 0.2f;
  };
  const int seaLevel = cellOf(0);
  interpolate(survey_.shape.height, [&](size_t index, float height) {
    const ivec2 column = ivec2(index % (count_ + 2), index / (count_ + 2)) - 1;
    const bool holdsStream = has(column.x, column.y) && halfWidth[index] > kNarrowest && halfWidth[index] < 2 &&
                             shore[index] < 0.5f * static_cast<float>(columnsASample()) &&
                             (isCrease(index, 1) || isCrease(index, count_ + 2));
    if (water_[index] > ground_[index] || !(shore[index] < 0 || height < 0 || holdsStream)) return;
    water_[index] = height < 0 ? seaLevel : ground_[index];
    ground_[index] = water_[index] - 1;
  });
}

}  // namespace aleph::scene
