#include "scene/ground/tiles.h"

#include <hwy/cache_control.h>

#include "geometry/square_walk.h"
#include "scene/ground/strata.h"

namespace aleph::scene {
namespace {

constexpr float kSpacing = 0.25f;  // Metres.
constexpr int kCells = 64, kRow = kCells + 1;
constexpr int kBlockCells = 8, kBlocks = kCells / kBlockCells;

/// A plane that lies over a square of ground.
struct Lid {
  float height = 0;  ///< At the tile's corner.
  vec2 slope{};
};

vec2 inTile(const WorldPosition& position) {
  const auto along = [](Coordinate axis) { return static_cast<double>(axis.metres & 15) + axis.fraction; };
  return {along(position.x), along(position.z)};
}

}  // namespace

/// Points are metres from its corner.
struct GroundTiles::Tile {
  using Field = std::array<float, size_t{kRow} * kRow>;

  Tile(const scenery::Layout& layout, land::Point corner) {
    const scenery::Survey survey = layout.survey(scenery::exactGrid(corner, kSpacing, 0, kCells));
    const StrataField strata(survey, layout.land().seed());
    for (int index = 0; index < kRow * kRow; ++index) {
      const ivec2 sample(index % kRow, index / kRow);
      heights[index] = survey.shape.height.at(sample.x, sample.y);
      water[index] = survey.shape.water.at(sample.x, sample.y);
      cover[index] =
          strata.at(vec2(sample) * kSpacing, plotAt(survey, sample, scenery::Season::Summer, {}, 0.5f)).stuffAt(0);
    }
    lid = lidOver(ivec2(0), kCells);
    for (int index = 0; index < kBlocks * kBlocks; ++index)
      blockLids[index] = lidOver(ivec2(index % kBlocks, index / kBlocks) * kBlockCells, kBlockCells);
  }

  Lid lidOver(ivec2 first, int cells) const {
    const auto at = [&](int x, int z) { return heights[(first.y + z) * kRow + first.x + x]; };
    const float rising = at(cells, cells) - at(0, 0), falling = at(cells, 0) - at(0, cells);
    Lid over{-INFINITY, vec2(rising + falling, rising - falling) / (2 * kSpacing * static_cast<float>(cells))};
    for (int z = 0; z <= cells; ++z) {
      for (int x = 0; x <= cells; ++x)
        over.height = std::max(over.height, at(x, z) + 2e-3f - dot(over.slope, vec2(first + ivec2(x, z)) * kSpacing));
    }
    return over;
  }

  static float valueAt(const Field& field, vec2 point) {
    const vec2 place = glm::clamp(point / kSpacing, 0.0f, kCells - 1e-4f), share = place - vec2(ivec2(place));
    const float* first = &field[static_cast<int>(place.y) * kRow + static_cast<int>(place.x)];
    return glm::mix(glm::mix(first[0], first[1], share.x), glm::mix(first[kRow], first[kRow + 1], share.x), share.y);
  }

  vec3 normalAt(vec2 point) const {
    const ivec2 cell = glm::clamp(ivec2(point / kSpacing), 0, kCells - 1);
    const float* first = &heights[cell.y * kRow + cell.x];
    const float rising = first[0] - first[kRow + 1], falling = first[kRow] - first[1];
    return normalize(vec3(rising + falling, 2 * kSpacing, rising - falling));
  }

  const voxel::Stuff& coverAt(vec2 point) const {
    const ivec2 sample = glm::clamp(ivec2(point / kSpacing + 0.5f), 0, kCells);
    return cover[sample.y * kRow + sample.x];
  }

  Lid lid;
  std::array<Lid, size_t{kBlocks} * kBlocks> blockLids;
  Field heights, water;
  std::array<voxel::Stuff, size_t{kRow} * kRow> cover;
};

std::shared_ptr<const GroundTiles::Tile> GroundTiles::find(Key key) {
  constexpr int64_t kUnits = kMetres * land::kUnitsPerMetre;
  return memo_.get(key, [&] { return Tile(layout_, {key.first * kUnits, key.second * kUnits}); });
}

const GroundTiles::Tile& GroundTiles::tileAt(Key key) {
  auto& [known, tile] = recent_[(key.second & 31) * 32 + (key.first & 31)];
  if (!tile || known != key) tile = find(key), known = key;
  return *tile;
}

land::Spot GroundTiles::spotAt(const WorldPosition& position) {
  const Tile& tile = tileAt(keyOf(position));
  return {Tile::valueAt(tile.heights, inTile(position)), Tile::valueAt(tile.water, inTile(position))};
}

vec3 GroundTiles::normalAt(const WorldPosition& position) { return tileAt(keyOf(position)).normalAt(inTile(position)); }

voxel::Stuff GroundTiles::coverAt(const WorldPosition& position) {
  return tileAt(keyOf(position)).coverAt(inTile(position));
}

// Only what the ray does under a tile's lid, and then under a block's, is looked at.
std::optional<GroundTiles::Impact> GroundTiles::ray(const WorldPosition& origin, vec3 direction, float reach) {
  const Key home = keyOf(origin);
  const vec2 start = inTile(origin), way(direction.x, direction.z);
  const auto height = static_cast<float>(origin.y.approximately());
  const geometry::SquareWalk walk({{start.x, 0, start.y}, direction});
  std::optional<Impact> impact;
  walk.any(kMetres, 0, reach, [&](ivec2 square, float enter, float leave) {
    const Tile& tile = tileAt({home.first + square.x, home.second + square.y});
    const vec2 own = start - vec2(square * kMetres);
    const auto narrowBelow = [&](const Lid& lid, float& from, float& to) {
      const float gap = height - lid.height - dot(lid.slope, own), closing = dot(lid.slope, way) - direction.y;
      const bool beginsAbove = gap > closing * from, endsAbove = gap > closing * to;
      if (beginsAbove != endsAbove) (beginsAbove ? from : to) = std::clamp(gap / closing, from, to);
      return !beginsAbove || !endsAbove;
    };
    const auto clearanceAt = [&](float distance) {
      return height + direction.y * distance - Tile::valueAt(tile.heights, own + way * distance);
    };
    const auto meetCell = [&](ivec2, float from, float to) {
      hwy::Prefetch(&tile.coverAt(own + way * to));
      const float after = clearanceAt(to);
      if (after >= 0 && from > 0) return false;
      const float before = clearanceAt(from);
      if (std::min(before, after) >= 0) return false;
      const float distance = before > 0 ? from + (to - from) * before / (before - after) : from;
      const vec2 point = own + way * distance;
      impact = {distance, from == 0 && before < 0 ? vec3(0) : tile.normalAt(point), tile.coverAt(point)};
      return true;
    };
    return narrowBelow(tile.lid, enter, leave) &&
           walk.any(kBlockCells * kSpacing, enter, leave, [&](ivec2 block, float from, float to) {
             block = glm::clamp(block - square * kBlocks, 0, kBlocks - 1);
             return narrowBelow(tile.blockLids[block.y * kBlocks + block.x], from, to) &&
                    walk.any(kSpacing, from, to, meetCell);
           });
  });
  return impact;
}

}  // namespace aleph::scene
