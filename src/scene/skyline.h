#pragma once

#include <array>

#include "geometry/shapes.h"

namespace aleph::scene {

/// The least and the most distance from the eye to a box, on the level.
inline vec2 levelRange(vec3 eye, const geometry::Box& box) {
  const vec3 nearest = eye - glm::clamp(eye, box.low, box.high);
  const vec3 farthest = glm::max(box.high - eye, eye - box.low);
  return {glm::length(vec2(nearest.x, nearest.z)), glm::length(vec2(farthest.x, farthest.z))};
}

/// How high the ground rises all round an eye that is above it: Lloyd and Egbert's "Horizon Occlusion Culling for
/// Real-time Rendering of Hierarchical Terrains" (2002).
class Skyline {
 public:
  explicit Skyline(vec3 eye);

  /// Adds ground that is nowhere lower than the box, and that lies nearer than all that is asked about later.
  void raise(const geometry::Box& ground);
  bool hides(const geometry::Box& box) const;

 private:
  static constexpr int kSectors = 512;

  /// The first and the last bearing of a box that is not over or under the eye, in sectors. They may run past a turn.
  vec2 bearingsOf(const geometry::Box& box) const;

  vec3 eye_;
  std::array<float, kSectors> slopes_;  ///< Rays that climb less than this have met the ground.
};

}  // namespace aleph::scene
