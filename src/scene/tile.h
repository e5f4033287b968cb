#pragma once

#include <functional>
#include <optional>

#include "land/land.h"
#include "scene/ground_colours.h"

namespace aleph::scene {

/// All that a tile depends on, but its place.
struct TileRecipe {
  land::Land land;
  vec3 toLight{0, 1, 0};
  GroundColours colours;
};

/// Samples in rows along X, from edge to edge: a neighbour has the same ones along the edge that they share.
struct Tile {
  std::vector<float> heights;  ///< Of the ground, or of the water on it.
  float lowest = 0;
  float highest = 0;
  std::vector<uint32_t>
      surface;  ///< A byte each for the normal's X and Z, and the shares in the light and under water.
  std::vector<uint32_t> colours;  ///< The square roots of red, green and blue, then how rough the ground is.
};

/// `proceed` is asked between the stages, and there is no tile if it says no.
std::optional<Tile> makeTile(const TileRecipe& recipe, land::Point corner, int64_t span, int segments, int texels,
                             const std::function<bool()>& proceed);

/// A byte each for X and Z, for each sample of the grid. `height` reaches one sample beyond it on every side.
std::vector<uint16_t> packNormals(const land::Grid& grid, const land::Field& height);

}  // namespace aleph::scene
