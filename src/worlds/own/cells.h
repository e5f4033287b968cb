#pragma once

#include "land/grid.h"
#include "scene/loader.h"
#include "worlds/own/shown_contents.h"

namespace aleph::own {

/// A cell's side. Throws InputError for a size or a reach that is out of bounds.
int64_t cellUnitsOf(const Setting& setting);
Cell cellAt(int64_t column, int64_t row, int64_t units, uint64_t seed);

/// Keeps what stands and what moves in a world's cells around the eye in a scene.
class Cells {
 public:
  Cells(const scene::Loader& loader, voxel::Scene& scene, std::shared_ptr<const World> world, const Setting& setting,
        uint64_t seed);
  Cells(const Cells&) = delete;
  Cells& operator=(const Cells&) = delete;

  void update(land::Point eye, double seconds);
  /// What it has stays until the new contents are there.
  void refill(int64_t column, int64_t row) { stream_->forget({.x = column, .z = row}); }

  bool hasAll() const { return upToDate_ == wanted_; }
  bool isAnimated() const;

 private:
  struct Filled {
    Cell cell;
    EngineContents contents;
    bool isNew = true;
  };
  struct ShownCell {
    ShownCell(voxel::Scene& scene, const WorldPosition& middle) : standing(scene, middle), moving(scene, middle) {}

    ShownContents standing;
    ShownContents moving;
  };

  land::Point middleOf(StreamKey key) const { return {key.x * units_, key.z * units_}; }
  float distanceTo(StreamKey key) const;
  void showArrivals();

  scene::Loader loader_;
  voxel::Scene& scene_;
  std::shared_ptr<const World> world_;
  int64_t units_;
  float reach_;
  land::Point eye_;
  Converter converter_;
  std::map<StreamKey, Filled> held_;
  std::map<StreamKey, ShownCell> shown_;
  int wanted_ = 0;
  int upToDate_ = 0;
  std::shared_ptr<Stream> stream_;
};

}  // namespace aleph::own
