#pragma once

#include <bit>

#include "land/grid.h"

namespace aleph::land {

/// One octave of noise as seen from an anchor. All that needs 64 bits is worked out here, once, and the kernels add
/// 32-bit offsets to it. The noise at a place does not depend on the anchor.
struct Lattice {
  /// Added to every cell index, so that an offset can only carry into the upper half and never borrow from it.
  static constexpr uint32_t kCellBias = 1U << 30;

  struct Axis {
    int32_t inCell = 0;       ///< The anchor's place in its cell.
    uint32_t lowCell = 0;     ///< The lower half of its cell's index, less the bias.
    uint32_t highKey = 0;     ///< A hash of the upper half,
    uint32_t carriedKey = 0;  ///< and of the upper half plus one.
  };

  /// Cells are as near to `metres` wide as whole-number rotations allow, which is within 15%. Those rotations also keep
  /// the octaves' axes from lining up.
  Lattice(uint64_t seed, float metres, Point anchor);

  ivec2 turn{1, 0};  ///< An offset is multiplied by this complex number,
  int shift = 0;     ///< and a cell is then 2^shift wide.
  float cellMetres = 0;
  Axis x;
  Axis z;
};

/// Perlin's gradient noise, within ±1 and mostly within ±0.45, with cells of about `metres`.
Field noise(uint64_t seed, float metres, const Grid& grid);

}  // namespace aleph::land
