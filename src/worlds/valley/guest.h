#pragma once

#include "app/countryside.h"
#include "core/pending.h"

namespace aleph::valley {

/// A visitor's own MagicaVoxel file, standing in the valley.
class Guest {
 public:
  /// Reads the options place-at and place-size. Throws InputError for a bad one, or a bad file.
  Guest(const app::WorldContext& context, const scenery::Layout& layout, const app::Place& place, land::Point home);

  /// Keeps the scene's `Added` set.
  void update(app::Countryside& countryside);
  bool isWhole() const { return origin_.has_value(); }

 private:
  land::Point place_;
  float height_;
  Pending<std::vector<voxel::Instance>> instances_;
  std::optional<land::Point> origin_;  ///< Of the set that is shown.
};

}  // namespace aleph::valley
