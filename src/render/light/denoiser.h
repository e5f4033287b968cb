#pragma once

#include <vector>

#include "core/jobs.h"
#include "core/math.h"

namespace aleph::render {

/// The light that falls on what a pixel shows.
struct NoisyLight {
  vec3 light{};
  float variance = 0;  ///< Of its luminance.
};

/// The mean of what a pixel's rays have met.
struct Guide {
  vec3 point{};
  float footprint = 0;  ///< The pixel's width there, in metres. 0 for the sky, which has no noise.
  vec3 normal{};
};

/// Blends each pixel with those of the same surface whose light differs by no more than noise explains. So the more
/// samples there were, the less it does.
void denoise(ivec2 size, const std::vector<Guide>& guides, std::vector<NoisyLight>& lights, JobPool& jobs);

}  // namespace aleph::render
