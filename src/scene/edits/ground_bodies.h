#pragma once

#include <map>

#include "edit/strokes.h"
#include "scenery/layout/layout.h"
#include "voxel/instance.h"

namespace aleph::scene {

/// Where strokes have shaped the ground, no height describes it. There, boxes meet it as cubes of solid voxels, which
/// are made when a query first comes by. Their resolution is the same in every view.
class GroundBodies {
 public:
  static constexpr float kVoxelSize = 0.05f;

  /// Gets a cube's lowest corner and its model, whose materials are the numbers of `voxel::Stuff`.
  using Visitor = std::function<void(const WorldPosition&, const voxel::Model&)>;

  void forget(const edit::Strokes& changes);
  /// Those that a box may meet on its way.
  void forEachAlong(const scenery::Layout& layout, const edit::Strokes& strokes, const WorldPosition& centre, vec3 half,
                    vec3 travel, const Visitor& visit);

 private:
  std::map<std::array<int64_t, 3>, std::optional<voxel::Model>> cubes_;  ///< Nothing where no stroke reaches.
};

}  // namespace aleph::scene
