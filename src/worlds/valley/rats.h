#pragma once

#include "app/world.h"
#include "core/pending.h"
#include "scene/model_shelf.h"
#include "scenery/rat_colony.h"
#include "voxel/instances.h"

namespace aleph::valley {

/// The rats of the village that the camera is at.
class Rats {
 public:
  Rats(const app::WorldContext& context, scenery::Layout layout, int count);

  void update(land::Point focus, const app::Tick& tick);
  /// Adds those that are large enough to show from `eye`. Positions count from `origin`.
  void addTo(std::vector<voxel::Instance>& instances, land::Point origin, vec3 eye, float pixelAngle) const;

  bool isWhole() const { return count_ == 0 || (poses_->isFull() && !pending_); }
  int living() const { return colony_ ? count_ : 0; }

 private:
  struct Settled {
    land::Point centre;
    std::optional<scenery::RatColony> colony;
  };

  Streamer& streamer_;
  scenery::Layout layout_;
  int count_;
  std::optional<scene::ModelShelf> poses_;
  std::vector<std::shared_ptr<const voxel::Palette>> coats_;
  std::optional<std::pair<int64_t, int64_t>> parish_;
  std::optional<Pending<Settled>> pending_;
  Settled start_;
  std::optional<scenery::RatColony> colony_;
  double clock_ = 0;
};

}  // namespace aleph::valley
