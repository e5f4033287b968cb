#pragma once

#include <set>

#include "core/streaming.h"
#include "scene/ground/chunk.h"
#include "scene/outlook.h"
#include "voxel/scene.h"

namespace aleph::scene {

struct GroundSettings {
  int voxelsPerMetre = 50;
  float near = 18;              ///< Metres of ground that the first picture waits for.
  std::optional<float> radius;  ///< Of the finest ground. By default, until a voxel is a pixel.
  /// A far ring ends where its voxel is a pixel, or else this many voxels from the eye, which bounds the memory.
  float mostVoxelsAway = 1040;
};

/// Keeps chunks in a scene out to the horizon, as a quadtree: each ring outward has voxels twice as large. A chunk that
/// is no longer the right size stays in view until all that replaces it has arrived.
class GroundRings {
 public:
  /// Is asked each frame for each square whose tall things are entities, and says whether they could be shown.
  using WantThings = std::function<bool(ChunkCoord)>;

  GroundRings(Streamer& streamer, voxel::Scene& scene, const ChunkRecipe& recipe, const GroundSettings& settings,
              WantThings wantThings);
  GroundRings(const GroundRings&) = delete;
  GroundRings& operator=(const GroundRings&) = delete;

  /// The chunks that the `changes` touch are made again, and swapped in together. Where they are many, drafts come
  /// first.
  void restroke(const edit::Strokes& strokes, const edit::Strokes& changes);
  void update(const Outlook& outlook);
  /// Whether every chunk in the scene has all the strokes, if only as a draft.
  bool showsAllStrokes() const { return outdated_.empty() && remakes_.empty(); }

  /// The squares whose tall things should be in the scene now. The chunks that are shown elsewhere hold their own.
  std::span<const ChunkCoord> squaresWithThings() const { return squaresWithThings_; }
  /// Of the chunks that are kept but not shown.
  size_t spareBytes() const;

  struct Count {
    int wanted = 0;
    int held = 0;
    int wantedNear = 0;
    int heldNear = 0;
    float nearestGap = INFINITY;  ///< From the eye to ground that is shown at no size.
    bool lacksThings = false;
  };
  const Count& count() const { return count_; }

 private:
  /// How well what is shown covers a square.
  enum class Coverage { Gap, StandIn, Whole };
  struct Held {
    Chunk chunk;
    voxel::EntityId entity;
    std::vector<voxel::EntityId> outliers;
  };
  class LatestRecipe;
  /// A state of the choice, to go back to.
  struct Mark {
    size_t shown;
    size_t squares;
    float nearestGap;
  };

  ChunkCoord coordOf(StreamKey key) const { return {finestCentimetres_ << key.level, key.x, key.z}; }
  std::shared_ptr<Stream> openStream();
  void setShown(Held& held, bool isShown);
  void hold(StreamKey key, const Chunk& chunk);
  void drop(StreamKey key);
  void startRemakes();
  void followStrokes();
  void fitRadii();
  float distanceTo(StreamKey key, land::Point from) const;
  float distanceFromEye(StreamKey key) const;
  bool isStale(StreamKey key) const;

  Mark mark() const { return {shown_.size(), squaresWithThings_.size(), count_.nearestGap}; }
  void rewind(const Mark& to);
  bool show(StreamKey key);
  Coverage addThings(StreamKey key);
  Coverage chooseWanted(StreamKey key, bool hasStandIn);
  Coverage chooseLeaf(StreamKey key, bool hasStandIn);
  bool chooseHeld(StreamKey key, ChunkDetail least);
  void applyChoice(const std::vector<StreamKey>& before);
  void lightWindows(const Chunk& chunk);

  Streamer& streamer_;
  voxel::Scene& scene_;
  std::shared_ptr<LatestRecipe> recipe_;
  GroundSettings settings_;
  WantThings wantThings_;
  int finestCentimetres_;
  int firstFarLevel_ = 0;
  std::vector<float> radii_;  ///< By level.
  Outlook outlook_;
  std::map<StreamKey, Held> held_;
  std::vector<StreamKey> shown_;
  std::vector<ChunkCoord> squaresWithThings_;
  Count count_;
  std::set<StreamKey> outdated_;                       ///< Held, and touched by a stroke since.
  std::map<StreamKey, std::optional<Chunk>> remakes_;  ///< Of those that were, as far as they have come.
  ChunkDetail remakesDetail_ = ChunkDetail::Full;
  std::set<StreamKey> drafted_;  ///< Held as drafts, which the stream knows nothing of.
  std::shared_ptr<Stream> remakesStream_;
  std::shared_ptr<Stream> stream_;
};

}  // namespace aleph::scene
