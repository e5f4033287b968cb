#pragma once

#include "core/streaming.h"
#include "geometry/frustum.h"
#include "scene/tile.h"
#include "scene/tile_layout.h"

namespace aleph::scene {

/// A square part of a tile, to be drawn. It eases into the shape of the next coarser ring toward its own ring's edge.
struct Patch {
  int ring = 0;
  int slot = 0;
  ivec2 inTile{0};  ///< Its first vertex.
  int parentSlot = 0;
  ivec2 inParent{0};   ///< The same vertex in the coarser tile, still counted in this ring's segments.
  vec2 ringCorner{0};  ///< From the origin, in metres.
  ivec2 inRing{0};     ///< The same vertex, from that corner. Neighbours so compute their shared vertices alike.
  float arrival = 1;   ///< From 0, when its tile has just come and still looks like the coarser one, to 1.
  float distance = 0;
  geometry::Box bounds;  ///< From the origin.
  /// A bit for each edge (-X, +X, -Z, +Z) whose neighbour may be of another shape, and which needs a skirt.
  int openEdges = 0;
};

struct Viewpoint {
  WorldPosition origin;
  vec3 eye{0};
  float aboveGround = 0;      ///< Counts toward every tile's distance, so from high up the finest rings are left out.
  geometry::Frustum frustum;  ///< Of positions from the origin.
  bool isParallel = false;    ///< It sees without perspective, and so has no skyline.
};

/// Keeps the tiles around the camera, and chooses the patches that cover its view: Strugar's "Continuous
/// Distance-Dependent Level of Detail" (2010), on rings whose slots wrap around as in a clipmap.
class TileRings {
 public:
  using Store = std::function<void(int slot, const Tile& tile)>;

  /// Tiles are made coarsest first. Those in view come first.
  TileRings(Streamer& streamer, const TileLayout& layout, const TileRecipe& recipe, Store store);
  TileRings(const TileRings&) = delete;
  TileRings& operator=(const TileRings&) = delete;

  /// Tiles arrive at once while no time passes.
  void update(const Viewpoint& viewpoint, float seconds);

  /// Nearest first.
  const std::vector<Patch>& patches() const { return patches_; }
  /// Without those that nearer ground hides.
  std::vector<Patch> patchesInSight() const;

  struct Count {
    int wanted = 0;
    int held = 0;
    int awaitedInView = 0;
    int holes = 0;  ///< Awaited in view, with nothing coarser to stand in.
  };
  const Count& count() const { return count_; }

 private:
  /// A tile or a patch, counted from the origin of the world.
  struct Square {
    int ring;
    int64_t x;
    int64_t z;

    Square within(int64_t parts) const { return {ring, floorDiv(x, parts), floorDiv(z, parts)}; }
    Square parent() const { return {ring + 1, floorDiv(x, 2), floorDiv(z, 2)}; }
    StreamKey key() const { return {ring, x, 0, z}; }
  };

  struct Slot {
    std::optional<StreamKey> key;
    HeightRanges ranges;
    float arrival = 0;
  };

  int slotOf(Square tile) const;
  const Slot* held(Square tile) const;
  void adopt(StreamKey key, const Tile& tile);
  Square firstTileOf(int ring) const;
  geometry::Box boxOf(Square square, int parts) const;
  geometry::Box groundOf(Square square, int parts) const;
  float distanceTo(const geometry::Box& box) const;
  void want(Square tile);
  bool isRefined(Square patch) const;
  bool continues(Square patch, float arrival) const;
  void choose(Square patch);

  TileLayout layout_;
  Store store_;
  std::vector<Slot> slots_;
  std::optional<Viewpoint> viewpoint_;
  land::Point origin_;
  std::vector<Patch> patches_;
  std::vector<geometry::Box> occluders_;  ///< The ground of each patch's quarters.
  Count count_;
  std::shared_ptr<Stream> stream_;
};

}  // namespace aleph::scene
