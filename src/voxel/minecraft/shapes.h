#pragma once

#include <vector>

#include "voxel/minecraft/paints.h"

namespace aleph::voxel::minecraft {

/// Clockwise from above.
inline constexpr std::array<std::string_view, 4> kSides{"north", "east", "south", "west"};

/// In sixteenths of a block.
struct Part {
  ivec3 low, high;
  Paint paint;
};

struct Shape {
  std::vector<Part> parts;  ///< The later shows.
  bool isPassable = false;  ///< A door too, since nothing would open it.

  bool isCube() const { return parts.size() == 1 && parts[0].high - parts[0].low == ivec3(16); }
};

Shape shapeOf(const Block& block);

}  // namespace aleph::voxel::minecraft
