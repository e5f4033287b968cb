#pragma once

#include "core/memo.h"
#include "scenery/layout/layout.h"
#include "voxel/palette.h"

namespace aleph::scene {

/// The land's surface, sampled every 25 cm wherever it is asked for, for queries that are many. Only `prepare` is for
/// any thread.
class GroundTiles {
 public:
  static constexpr int kMetres = 16;  ///< A tile's side.

  struct Impact {
    float distance = 0;
    vec3 normal{};  ///< Zero for a ray that began under the ground.
    voxel::Stuff stuff = voxel::Stuff::Air;
  };

  explicit GroundTiles(scenery::Layout layout) : layout_(std::move(layout)) {}

  void prepare(const WorldPosition& position) { find(keyOf(position)); }

  land::Spot spotAt(const WorldPosition& position);
  vec3 normalAt(const WorldPosition& position);
  voxel::Stuff coverAt(const WorldPosition& position);
  /// `direction` has length 1.
  std::optional<Impact> ray(const WorldPosition& origin, vec3 direction, float reach);

 private:
  struct Tile;
  using Key = std::pair<int64_t, int64_t>;

  static Key keyOf(const WorldPosition& position) { return {position.x.metres >> 4, position.z.metres >> 4}; }
  std::shared_ptr<const Tile> find(Key key);
  const Tile& tileAt(Key key);

  scenery::Layout layout_;
  Memo<Key, Tile> memo_{1024};
  std::array<std::pair<Key, std::shared_ptr<const Tile>>, 1024> recent_;  ///< They need no lock.
};

}  // namespace aleph::scene
