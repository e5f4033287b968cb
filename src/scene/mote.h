#pragma once

#include "core/math.h"

namespace aleph::scene {

/// A soft disc in the air, which casts no shadow: a puff of smoke, or a firefly. motes.wgsl reads the same 48 bytes.
struct alignas(16) Mote {
  vec3 position{};  ///< From the scene's origin.
  float radius = 0;
  vec3 albedo{};
  float opacity = 0;  ///< At its middle.
  vec3 glow{};
};

inline constexpr size_t kMostMotes = 1024;

}  // namespace aleph::scene
