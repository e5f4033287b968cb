#pragma once

#include "aleph/world.h"
#include "core/streaming.h"
#include "land/grid.h"

namespace aleph::own {

struct FilledCell {
  Cell cell;
  land::Point middle;
  Contents contents;
};
using FilledCells = std::vector<std::shared_ptr<const FilledCell>>;

/// Keeps a world's cells around the eye.
class Cells {
 public:
  /// Throws InputError for a size or a reach that is out of bounds.
  Cells(Streamer& streamer, std::shared_ptr<const World> world, const Setting& setting, uint64_t seed);
  Cells(const Cells&) = delete;
  Cells& operator=(const Cells&) = delete;

  void update(land::Point eye);

  /// Those in reach that have arrived.
  const FilledCells& shown() const { return shown_; }
  int wanted() const { return wanted_; }

 private:
  float distanceTo(StreamKey key) const;

  int64_t units_;
  float reach_;
  land::Point eye_;
  std::map<StreamKey, FilledCells::value_type> held_;
  FilledCells shown_;
  int wanted_ = 0;
  std::shared_ptr<Stream> stream_;
};

}  // namespace aleph::own
