#pragma once

#include <span>

#include "land/land.h"

// The land's SIMD stages, for src/land alone.
namespace aleph::land {

/// The height of the smooth base field, at offsets from `anchor`. The arrays are a whole number of vectors long.
std::vector<float> baseHeights(uint64_t seed, Point anchor, std::span<const int32_t> x, std::span<const int32_t> z);

/// How far from its banks a river shapes the land, in metres.
inline constexpr float kValleyMetres = 380;
/// The farthest that a meander strays from its reach's straight line.
inline constexpr float kMostMeanderMetres = 220;

/// The waters near each sample, blended so that the nearest counts for nearly all.
struct Waters {
  Field level;
  Field shore;
  Field halfWidth;
};

/// `reaches` are in an order that does not depend on the grid.
Waters gatherWaters(uint64_t seed, const Grid& grid, std::span<const Reach> reaches);

/// Rivers are straight in a bent space. This is how far that space has moved at a point, in metres.
vec2 meanderAt(uint64_t seed, Point point);

Shape raiseRelief(uint64_t seed, const Grid& grid, Waters waters);

/// Throws InputError for a height that is not a number, or is absurd.
Shape shapeFrom(const HeightFunction& heightAt, const Grid& grid);

Cover spreadCover(uint64_t seed, const Grid& grid, const Shape& shape);

}  // namespace aleph::land
