#pragma once

#include "land/grid.h"

namespace aleph::scene {

/// A chunk's relief is of no use under water, where it tells the current: it leans so much for each metre a second.
inline constexpr float kLeanOfFlow = 0.25f;

inline constexpr int kChunkSide = 256;  ///< Columns of voxels.

/// The land is there, as tiles or as voxels, to this many metres. The haze has closed over it by then.
inline constexpr float kHorizon = 30'000;

/// A square of ground, counted from the origin in squares of its own size.
struct ChunkCoord {
  int voxelCentimetres = 1;
  int64_t x = 0;
  int64_t z = 0;

  float voxelSize() const { return static_cast<float>(voxelCentimetres) / 100; }
  float side() const { return voxelSize() * kChunkSide; }
  /// Whether its trees and houses are merged into it. On nearer ground they are entities.
  bool isFar() const { return voxelCentimetres > 100; }

  /// Within a millimetre.
  land::Point corner() const {
    const auto units = [this](int64_t index) {
      const int64_t centimetres = index * voxelCentimetres * kChunkSide;
      return floorDiv(centimetres, 100) * land::kUnitsPerMetre +
             floorMod(centimetres, 100) * land::kUnitsPerMetre / 100;
    };
    return {units(x), units(z)};
  }

  static ChunkCoord under(land::Point point, int voxelCentimetres) {
    const auto index = [=](int64_t units) {
      const int64_t metres = floorDiv(units, land::kUnitsPerMetre);
      const int64_t centimetres = metres * 100 + floorMod(units, land::kUnitsPerMetre) * 100 / land::kUnitsPerMetre;
      return floorDiv(centimetres, int64_t{voxelCentimetres} * kChunkSide);
    };
    return {voxelCentimetres, index(point.x), index(point.z)};
  }

  bool operator==(const ChunkCoord&) const = default;
};

/// From a point of the map to a square, in metres. 0 inside it.
inline float distanceToSquare(land::Point from, land::Point corner, float side) {
  const vec2 offset = corner - from;
  return length(glm::max(glm::max(offset, -offset - side), 0.0f));
}

}  // namespace aleph::scene
