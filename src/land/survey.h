#pragma once

#include <span>

#include "aleph/land.h"
#include "land/land.h"

namespace aleph::land {

/// The ground of a grid.
struct Terrain {
  Shape shape;  ///< It reaches one sample beyond the grid.
  Cover cover;
  Field trodden, sown;  ///< Shares from 0 to 1.
};

}  // namespace aleph::land

struct aleph::Land::State {
  land::Land land;
  std::string seed;
  std::function<land::Terrain(const land::Grid&)> built;  ///< Empty for the land as it is.
};

namespace aleph::land {

/// Grass, forest, sand, rock, snow and path.
using SplatWeights = std::array<float, 6>;

struct Surveyed {
  float height = 0;
  float water = 0;  ///< Its level, which is below the ground where that is dry.
  Ground ground = Ground::Grass;
  vec3 normal{};
  vec3 colour{};  ///< Linear, of the ground, also under water.
  SplatWeights weights{};
  bool isByStream = false;  ///< Whether it is the sample nearest to the middle of a river, which may run between two.

  LandSample sample() const { return {height, std::max(water - height, 0.0f), ground}; }
};

/// Throws InputError beyond the land's end.
Point pointAt(double x, double z);

/// Throws InputError for an area that is out of bounds.
Grid gridOf(const Area& area, int mostResolution = Area::kMostResolution);

/// Samples a grid on every core, a band at a time, and gives its rows to `takeRow` in order.
void survey(const aleph::Land& land, const Grid& grid,
            const std::function<void(int z, std::span<const Surveyed>)>& takeRow);

}  // namespace aleph::land
