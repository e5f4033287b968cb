#pragma once

#include <functional>
#include <span>
#include <vector>

#include "edit/shape.h"

namespace aleph::edit {

/// Voxels in the world. A stroke takes those whose centres it holds.
struct Lattice {
  WorldPosition origin;  ///< The lowest corner of cell zero.
  mat3 edges{1};
  std::optional<float> layer;  ///< With one, every cell fares as that of its column at this height, in cells.

  float voxelSize() const { return std::max(length(edges[0]), length(edges[2])); }
};

/// A bit for each cell of a block, and of a border one cell wide. A row runs along X.
class Rows {
 public:
  static constexpr int kSide = 16;
  static constexpr uint32_t kInner = 0xffff << 1;

  static constexpr uint32_t bitOf(int x) { return 2U << x; }

  uint32_t& at(int y, int z) { return rows_[(z + 1) * (kSide + 2) + y + 1]; }
  uint32_t at(int y, int z) const { return rows_[(z + 1) * (kSide + 2) + y + 1]; }
  /// The cells of a row that share a face with a cell that is set.
  uint32_t beside(int y, int z) const {
    return at(y, z) << 1 | at(y, z) >> 1 | at(y - 1, z) | at(y + 1, z) | at(y, z - 1) | at(y, z + 1);
  }
  /// The axis that the surface near a cell is most nearly square to.
  int facingAt(ivec3 cell) const;

  /// Calls `visit(y, z)` for each row, those of the border too.
  static void forEach(const auto& visit) {
    for (int z = -1; z <= kSide; ++z) {
      for (int y = -1; y <= kSide; ++y) visit(y, z);
    }
  }
  /// Calls `visit(x)` for each of a row's bits that is not of the border.
  static void forEachCell(uint32_t bits, const auto& visit) {
    for (bits &= kInner; bits != 0; bits &= bits - 1) visit(std::countr_zero(bits) - 1);
  }

 private:
  std::array<uint32_t, size_t{kSide + 2} * (kSide + 2)> rows_{};
};

/// What strokes have made of 16³ cells.
struct Block {
  static constexpr int kSide = Rows::kSide;

  ivec3 corner{};
  bool hasFace = false;  ///< Whether a new surface may run through it.
  Rows dug;
  Rows added;
  Rows coated;                                            ///< Added or painted,
  Rows clear;                                             ///< and with glass.
  std::array<Fill, size_t{kSide} * kSide * kSide> fills;  ///< Of those that are coated.

  const Fill& fillAt(ivec3 cell) const { return fills[(cell.z * kSide + cell.y) * kSide + cell.x]; }
  Fill& fillAt(ivec3 cell) { return fills[(cell.z * kSide + cell.y) * kSide + cell.x]; }
};

/// Applies strokes to a lattice, in their order. It halves space, and at each step drops the strokes that miss a part
/// or that a later one covers there, so its cost follows the surface that is left (Keeter, 2020).
class Carving {
 public:
  struct Search {
    ivec3 low{};  ///< Cells. `low` is a multiple of a block's side, and `high` is past the last.
    ivec3 high{};
    int margin = 1;  ///< A surface this many cells away counts as a block's own.
    /// Whether there may be voxels between two heights. Elsewhere, only blocks with a new surface are visited.
    std::function<bool(int, int)> hasVoxels = [](int, int) { return true; };
    /// Is asked of a block's corner, and whether it has a face, before any of its cells are worked out.
    std::function<bool(ivec3, bool)> wants = [](ivec3, bool) { return true; };
  };

  /// What is added is at least a voxel thick, unless all of it is smaller than that.
  Carving(std::span<const Stroke> strokes, const Lattice& lattice);

  /// Visits the blocks that strokes reach.
  void forEachBlock(const Search& search, const std::function<void(const Block&)>& visit) const;

 private:
  struct Cut {
    Shape shape;
    ivec3 first, last;  ///< Cells.
    Action action;
    Fill fill;
  };
  struct Descent;

  dvec3 pointOf(dvec3 cell) const;
  void descend(Descent& descent, ivec3 low, ivec3 high, std::span<const uint32_t> outer) const;
  void apply(const Cut& cut, bool covers, Block& block) const;

  glm::dmat3 edges_;
  std::optional<float> layer_;
  std::vector<Cut> cuts_;
};

}  // namespace aleph::edit
