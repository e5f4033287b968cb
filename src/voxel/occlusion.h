#pragma once

#include "core/jobs.h"
#include "voxel/shot.h"

namespace aleph::voxel {

/// What a traced picture hides, so that another pass need not draw it.
class Occlusion {
 public:
  void measure(const View& view, std::span<const Surface> solids, JobPool& jobs);
  /// False until a picture has been measured.
  bool hides(const Box& box) const;

 private:
  vec3 eye_{};
  mat3 toSeen_{1};
  ivec2 tiles_{0};
  std::vector<float> farthest_;  ///< The depth in each tile. Infinite where a ray met nothing.
};

}  // namespace aleph::voxel
