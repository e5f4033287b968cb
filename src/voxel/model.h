#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "voxel/levels.h"
#include "voxel/tree.h"
#include "voxel/triangles.h"

namespace aleph::voxel {

inline constexpr int kMostModelSide = 4088;  ///< Voxels. With the alignment to bricks, a tree spans 4,096 at most.
inline constexpr size_t kMostModelBytes = size_t{128} << 20;  ///< One storage binding.
inline constexpr int kMostLevels = 8;

struct TwigPatch;

/// A twig that is not empty, standing at `place` times its side.
struct Tile {
  ivec3 place;
  const TwigPatch* twig;
};

/// A shape, packed for tracing: its surface voxels as a chain of 64-trees, each with half the resolution of the one
/// before. Or else triangles, as one level.
class Model {
 public:
  struct Level {
    uint32_t root = 0;
    int32_t rootShift = 0;
    uint32_t wordCount = 0;
    uint32_t voxelCount = 0;
  };

  /// Throws InputError past `kMostModelSide` or `kMostModelBytes`.
  explicit Model(BrickGrid grid, const ModelTraits& traits = {}, BrickGrid core = {});
  /// All of material 1, in a grid whose cells are `cellSize` metres. Throws InputError past `kMostModelBytes`.
  Model(const geometry::Mesh& mesh, float cellSize);

  /// With one level and no core. There is at least one tile, and they are in the tree's order.
  static Model tiled(std::span<const Tile> tiles);

  /// A copy with one level for each list of `patches`, from `firstLevel` on, whose cells are then the grid's. That is
  /// at most `kCoarsestFirstLevel`. It has a core only with `ofCore`, and from level 0.
  Model patched(int firstLevel, std::span<const std::vector<TwigPatch>> patches, const std::vector<TwigPatch>* ofCore,
                const std::function<void()>& pause = {}) const;
  static constexpr int kCoarsestFirstLevel = 3;

  /// For a cache: only this build can read them, and it trusts them.
  std::string toBytes() const;
  static Model fromBytes(std::string_view bytes);

  /// The grid's cell that is cell zero of every level's tree.
  ivec3 origin() const { return origin_; }
  /// The box around the voxels, from `origin`. Coarser levels are cut off at it.
  ivec3 low() const { return low_; }
  ivec3 high() const { return high_; }

  /// Finest first. An empty model has none.
  std::span<const Level> levels() const { return {levels_.data(), levelCount_}; }
  Tree tree(int level) const { return {words_.data(), levels_[level].root, levels_[level].rootShift, materialBits_}; }
  bool isMesh() const { return levelCount_ > 0 && levels_[0].rootShift == 0; }
  Triangles triangles() const { return {words_.data()}; }
  /// What is under the surface, and never traced. Its cells are those of the finest level.
  std::optional<Tree> core() const;
  /// Of all but the core.
  std::span<const uint32_t> words() const { return std::span(words_).first(words_.size() - core_.wordCount); }
  size_t bytes() const { return sizeof(Model) + std::span(words_).size_bytes(); }
  uint32_t materialBits() const { return materialBits_; }
  /// Those that it uses.
  const MaterialSet& materials() const { return materials_; }

  /// The material at a cell of the grid, on the surface or in the core.
  MaterialIndex at(ivec3 cell) const;

  /// Where the relief's normals are in `words`, row by row, as X and Z in a byte each. 0 if there is none.
  uint32_t reliefAddress() const { return reliefAddress_; }
  int reliefSpacing() const { return reliefSpacing_; }
  int reliefRowLength() const { return high_.x / reliefSpacing_ + 2; }

 private:
  Model() = default;
  static void forEachField(auto& model, const auto& visit);
  void measure(const BrickGrid& grid, Pacer pacer);
  Level appendTree(const BrickGrid& grid, ivec3 originBrick, int halvings, uint32_t materialBits, Pacer pacer);
  void addLevel(const BrickGrid& grid, ivec3 originBrick, Pacer pacer);
  void addCore(BrickGrid core, Pacer pacer);
  void checkBytes() const;
  void addRelief(const std::function<vec3(ivec2)>& normalAt);

  ivec3 origin_{};
  ivec3 low_{};
  ivec3 high_{};
  MaterialSet materials_;
  uint32_t materialBits_ = 4;
  uint32_t reliefAddress_ = 0;
  int reliefSpacing_ = 1;
  bool isTiled_ = false;  ///< Then twigs share their leaves.
  size_t levelCount_ = 0;
  Level core_;
  std::array<Level, kMostLevels> levels_{};
  std::vector<uint32_t> words_;
};

}  // namespace aleph::voxel
