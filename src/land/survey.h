#pragma once

#include <span>

#include "aleph/land.h"
#include "land/land.h"

struct aleph::Land::State {
  land::Land land;
};

namespace aleph::land {

struct Surveyed {
  float height = 0;
  float water = 0;  ///< Its level, which is below the ground where that is dry.
  Ground ground = Ground::Grass;
  vec3 normal{};
  vec3 colour{};  ///< Linear, of the ground, also under water.

  LandSample sample() const { return {height, std::max(water - height, 0.0f), ground}; }
};

/// Throws InputError for an area that is out of bounds.
Grid gridOf(const Area& area, int mostResolution = Area::kMostResolution);

/// Samples a grid on every core, a band at a time, and gives its rows to `takeRow` in order.
void survey(const Land& land, const Grid& grid, const std::function<void(int z, std::span<const Surveyed>)>& takeRow);

}  // namespace aleph::land
