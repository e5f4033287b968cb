#pragma once

#include "runtime/simulation.h"

namespace aleph::runtime {

/// Has workers make what queries near the camera will need, so that no step has to wait for it.
class Prefetcher {
 public:
  Prefetcher(Streamer& streamer, const Simulation& simulation);
  Prefetcher(const Prefetcher&) = delete;
  Prefetcher& operator=(const Prefetcher&) = delete;

  /// Each frame.
  void update(const WorldPosition& focus);
  bool hasAll() const { return hasAll_; }

 private:
  float distanceTo(StreamKey key) const;

  land::Point focus_;
  bool hasAll_ = false;
  std::shared_ptr<Stream> stream_;
};

}  // namespace aleph::runtime
