#pragma once

#include "core/streaming.h"
#include "scenery/layout/layout.h"

namespace aleph::scene {

/// The things of some regions. A copy is cheap, and may go to a worker.
using ThingLists = std::vector<std::shared_ptr<const std::vector<scenery::Thing>>>;

/// How far things are shown, in metres.
struct ThingReach {
  float tall = 0;
  float low = 0;  ///< For bushes and rocks. Patches of plants end at half of it.

  /// Each thing has a limit of its own, up to a quarter short of its kind's, so that no edge shows.
  float of(const scenery::Thing& thing) const;
};

/// Keeps the layout's regions around a point.
class ResidentThings {
 public:
  ResidentThings(Streamer& streamer, const scenery::Layout& layout, ThingReach reach);
  ResidentThings(const ResidentThings&) = delete;
  ResidentThings& operator=(const ResidentThings&) = delete;

  /// Regions within `near` metres of `focus` are made first.
  void update(land::Point anchor, land::Point focus, float near);

  /// Of the regions that are in reach and have arrived.
  const ThingLists& lists() const { return lists_; }
  bool hasAll() const { return missing_ == 0; }
  bool hasNear() const { return missingNear_ == 0; }

 private:
  enum Storey { Tall, Low };

  float reachOf(int storey) const { return storey == Tall ? reach_.tall : reach_.low; }

  ThingReach reach_;
  land::Point anchor_;
  std::map<StreamKey, ThingLists::value_type> held_;
  ThingLists lists_;
  int missing_ = 0;
  int missingNear_ = 0;
  std::shared_ptr<Stream> stream_;
};

}  // namespace aleph::scene
