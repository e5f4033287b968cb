#pragma once

#include "core/disk_cache.h"
#include "core/streaming.h"
#include "scenery/catalogue.h"

namespace aleph::scene {

using Models = std::vector<std::shared_ptr<const voxel::Model>>;

/// A model that the cache may hold.
struct ModelOrder {
  std::string key;  ///< Spells out all that it depends on.
  std::function<std::optional<voxel::Model>(const scenery::Proceed&)> generate;
};

ModelOrder orderFor(const scenery::Specimen& specimen, int voxelsPerMetre, scenery::Season season);

/// Fetches models on the workers, in the order given: from the cache, or else from their generators.
class ModelShelf {
 public:
  ModelShelf(Streamer& streamer, DiskCache& cache, std::vector<ModelOrder> orders);
  ModelShelf(const ModelShelf&) = delete;
  ModelShelf& operator=(const ModelShelf&) = delete;

  /// Call it each frame. `distance` gives the models their turn among the other streams' pieces.
  void want(double distance);

  int held() const { return held_; }
  int total() const { return static_cast<int>(models_.size()); }
  bool isFull() const { return held() == total(); }
  /// Null where one has not arrived.
  const Models& models() const { return models_; }

 private:
  std::vector<std::shared_ptr<DiskCache::Entry>> entries_;
  Models models_;
  int held_ = 0;
  std::shared_ptr<Stream> stream_;
};

}  // namespace aleph::scene
