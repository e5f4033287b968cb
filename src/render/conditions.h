#pragma once

#include "core/options.h"
#include "render/framing.h"
#include "scene/mote.h"
#include "voxel/shot.h"

namespace aleph::render {

/// An upright box in which nothing falls.
struct Shelter {
  vec3 top{};  ///< The middle of its lid.
  vec2 axis{1, 0};
  vec2 half{};  ///< Along that, and across.

  bool holds(vec3 point) const {
    const vec2 offset(point.x - top.x, point.z - top.z);
    return point.y < top.y && std::abs(dot(offset, axis)) < half.x &&
           std::abs(offset.y * axis.x - offset.x * axis.y) < half.y;
  }
};

/// How hard each falls, from 0 to 1.
struct Downfall {
  float rain = 0;
  float snow = 0;
  float wind = 0;  ///< Metres aside for each metre of fall.
  Shelter shelter;

  /// The numbers of drops and of flakes.
  ivec2 particlesAt(Quality quality) const { return vec2(rain, snow) * (quality == Quality::Low ? 14e3f : 30e3f); }
};

/// All that a traced frame's look depends on, beside the scene and the view.
struct Conditions {
  float wetness = 0;
  float snow = 0;
  float cloudShadows = 1;
  float wind = 0;  ///< How hard it ripples grass and leaves, from 0 to about 1.
  Downfall downfall;
  std::vector<scene::Mote> motes;
  bool showsSteps = false;

  bool covers() const { return wetness + snow > 0; }
};

/// What a quality asks of the tracers, for a camera and a light.
voxel::Shot shotAt(Quality quality, const voxel::Pinhole& view, vec3 toSun, uint32_t frame);

voxel::Shot shotFor(Quality quality, const FrameUniforms& frame, std::span<const voxel::PointLight> lights,
                    const Conditions& conditions);

inline voxel::Pinhole pinholeOf(const FrameUniforms& frame) {
  return {frame.eye, frame.cornerRay, frame.rayPerColumn, frame.rayPerRow, frame.size};
}

}  // namespace aleph::render
