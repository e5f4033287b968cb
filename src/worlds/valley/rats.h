#pragma once

#include "core/pending.h"
#include "play/behaviour.h"
#include "scene/loader.h"
#include "scene/model_shelf.h"
#include "scenery/rat_colony.h"

namespace aleph::valley {

/// The rats of the village that the camera is at. Those that are large enough to show are entities.
class Rats final : public play::Behaviour {
 public:
  Rats(const scene::Loader& loader, scenery::Layout layout, int count);

  void update(play::Step& step) override;
  bool isWhole() const override { return count_ == 0 || (poses_->isFull() && !pending_); }
  bool isAnimated() const override { return inSight_ > 0; }
  void addStats(Json& stats) const override { stats.set("rats", colony_ ? count_ : 0); }

 private:
  struct Settled {
    land::Point centre;
    std::optional<scenery::RatColony> colony;
  };

  void settleNear(land::Point focus, voxel::Scene& scene);
  void show(play::Step& step);

  Streamer& streamer_;
  scenery::Layout layout_;
  int count_;
  std::optional<scene::ModelShelf> poses_;
  std::vector<std::shared_ptr<const voxel::Palette>> coats_;
  std::optional<scenery::ParishCoord> parish_;
  std::optional<Pending<Settled>> pending_;
  Settled start_;
  std::optional<scenery::RatColony> colony_;
  std::vector<voxel::EntityId> entities_;  ///< For each rat,
  std::vector<vec2> detours_;              ///< and how far it has gone aside, round what was dug or built.
  int inSight_ = 0;
  double clock_ = 0;
};

}  // namespace aleph::valley
