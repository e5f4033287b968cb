#include "runtime/prefetcher.h"

namespace aleph::runtime {
namespace {

constexpr float kReach = 40;  // Metres.

// A key's level says which it names.
enum Kind : int { Tile, Square };

int sideOf(StreamKey key) { return key.level == Tile ? scene::GroundTiles::kMetres : Solids::kMetres; }

WorldPosition cornerOf(StreamKey key) {
  return key.level == Tile ? WorldPosition{{key.x * sideOf(key)}, {}, {key.z * sideOf(key)}}
                           : Solids::cornerOf({key.x, key.z});
}

}  // namespace

Prefetcher::Prefetcher(Streamer& streamer, const Simulation& simulation)
    : stream_(streamer.open(
          {[solids = simulation.solids(), tiles = simulation.tiles()](StreamKey key, const Progress& progress) {
             key.level == Tile ? tiles->prepare(cornerOf(key)) : solids->prepare(cornerOf(key), progress);
             return Adoption([] {});
           },
           [this](StreamKey key) { return distanceTo(key) / kReach; }})) {}

float Prefetcher::distanceTo(StreamKey key) const {
  return scene::distanceToSquare(focus_, land::Point::under(cornerOf(key)), static_cast<float>(sideOf(key)));
}

void Prefetcher::update(const WorldPosition& focus) {
  focus_ = land::Point::under(focus);
  hasAll_ = true;
  for (const int kind : {Tile, Square}) {
    const int side = sideOf({kind}), count = static_cast<int>(kReach) / side + 2;
    for (int index = 0; index < (2 * count + 1) * (2 * count + 1); ++index) {
      const StreamKey key{kind, floorDiv(focus.x.metres, side) + index % (2 * count + 1) - count, 0,
                          floorDiv(focus.z.metres, side) + index / (2 * count + 1) - count};
      if (distanceTo(key) <= kReach && !stream_->want(key, scene::turn::kFirstPicture + distanceTo(key) / kReach))
        hasAll_ = false;
    }
  }
}

}  // namespace aleph::runtime
