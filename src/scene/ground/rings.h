#pragma once

#include "core/streaming.h"
#include "scene/ground/chunk.h"

namespace aleph::scene {

/// Metres, from the eye.
struct GroundReach {
  float finest = 0;    ///< Of the finest ring.
  float doubling = 0;  ///< Ring k reaches this far times 2^k, and at least as far as the finest.
  float farthest = 0;
};

/// Keeps chunks around the eye, as a quadtree: each ring outward has voxels twice as large. A chunk that is no longer
/// the right size stays in view until all that replaces it has arrived.
class GroundRings {
 public:
  GroundRings(Streamer& streamer, const scenery::Layout& layout, scenery::Season season, int voxelsPerMetre);
  GroundRings(const GroundRings&) = delete;
  GroundRings& operator=(const GroundRings&) = delete;

  struct Viewpoint {
    land::Point eye;
    float aboveGround = 0;  ///< Counts toward every chunk's distance, so from high up the finest rings are left out.
    land::Point focus;      ///< Chunks are made in the order of their distance from here.
    float near = 0;         ///< Those within this many metres of it come before all else.
  };
  /// Returns whether what is shown has changed.
  bool update(const Viewpoint& viewpoint, const GroundReach& reach);

  /// What is shown, about a point at height 0.
  std::vector<voxel::Instance> instances(land::Point origin) const;

  struct Count {
    int wanted = 0;
    int held = 0;
    int wantedNear = 0;
    int heldNear = 0;
    float nearestGap = 0;  ///< From the eye to wanted ground that is shown at no size. Infinite if there is none.
  };
  const Count& count() const { return count_; }

 private:
  ChunkPlace placeOf(StreamKey key) const { return {finestCentimetres_ << key.level, key.x, key.z}; }
  float distanceTo(StreamKey key, land::Point from) const;
  float distanceFromEye(StreamKey key) const;
  float radiusOf(int level) const;
  double staleness(StreamKey key) const;
  void want(StreamKey key);
  // Each shows what it can of a square, and returns the nearest gap that is left in it.
  float showWanted(StreamKey key);
  float showHeld(StreamKey key, int levelsDown);
  float showChildren(StreamKey key, const auto& show);

  int finestCentimetres_;
  int coarsestLevel_ = 0;
  Viewpoint viewpoint_;
  GroundReach reach_;
  std::map<StreamKey, Chunk> held_;
  std::vector<StreamKey> shown_;
  Count count_;
  std::shared_ptr<Stream> stream_;
};

}  // namespace aleph::scene
