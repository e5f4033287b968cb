#pragma once

#include "core/streaming.h"
#include "edit/strokes.h"
#include "voxel/scene.h"

namespace aleph::scene {

/// Puts things in a scene as strokes have left them. One that none touches shares its model with its twins. Any other
/// gets a copy from a worker, with only the levels that its distance calls for.
class CarvedEntities {
 public:
  CarvedEntities(Streamer& streamer, voxel::Scene& scene);
  CarvedEntities(const CarvedEntities&) = delete;
  CarvedEntities& operator=(const CarvedEntities&) = delete;

  const edit::Strokes& strokes() const { return strokes_; }
  /// Owners then `show` again whatever the `changes` may touch.
  void restroke(const edit::Strokes& strokes, const edit::Strokes& changes);

  /// Adds an entity, or replaces it. The strokes from the index `since` on apply to it.
  void show(voxel::EntityId& entity, const voxel::Instance& instance, const WorldPosition& anchor, size_t since = 0);
  void remove(voxel::EntityId& entity);
  const WorldPosition& pivotOf(voxel::EntityId entity) const { return scene_[entity].pivot; }
  /// For when the palettes that were given have been repainted.
  void repaint();

  /// Each frame.
  void update(const WorldPosition& eye, float pixelAngle);
  /// Whether each shows all the strokes, as finely as it should; and at all.
  bool isWhole() const { return awaited_ == 0; }
  bool showsAll() const { return outdated_ == 0; }

 private:
  struct Item {
    voxel::Instance original;
    WorldPosition anchor;
    edit::Bounds bounds;
    size_t since = 0;
    std::optional<voxel::Instance> copy;  ///< Whose palette is `palette`.
    std::shared_ptr<voxel::Palette> palette;
    int firstLevel = 0;  ///< Of the copy.
    bool isOutdated = true;
    bool wantsDraft = false;
    int64_t order = 0;  ///< Of the copy that is being made, if one is.
    double turn = 0;
  };
  struct Orders;

  void place(voxel::EntityId entity, Item& item);
  void order(voxel::EntityId entity, Item& item, int firstLevel);

  voxel::Scene& scene_;
  edit::Strokes strokes_;
  edit::Strokes changes_;  ///< In this frame.
  std::map<voxel::EntityId, Item> items_;
  int64_t lastOrder_ = 0;
  int awaited_ = 0;
  int outdated_ = 0;
  std::shared_ptr<Orders> orders_;
  std::shared_ptr<Stream> stream_;
};

}  // namespace aleph::scene
