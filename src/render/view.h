#pragma once

#include <optional>

#include "core/position.h"

namespace aleph::render {

/// Metres. Depth is this divided by the distance along the view's axis: 1 here and 0 at infinity.
inline constexpr float kNearPlane = 0.05f;

/// Without perspective, depth falls evenly from 1 at the eye to 0 at this many times `View::parallelAt`.
inline constexpr float kParallelReach = 400;

/// The clouds repeat after this many metres.
inline constexpr int64_t kCloudPeriod = 65536;

struct Sky {
  float hours = 12;
  float fadeToOpposite = 0;  ///< At 1 it is twelve hours later. The moon is then where the sun was.
  float cloudCover = 0.45f;  ///< From 0 to 1.
  float gloom = 0;           ///< From 0 to 1, as thick cloud takes the sun and the blue away. Beyond 1 it grows dark.
  float haze = 1;            ///< As a multiple of a fine day's.
  bool allAround = false;    ///< For a scene without land: the horizon's colour goes on below it.
  vec3 origin{0};            ///< The world's origin: its height, and its X and Z modulo `kCloudPeriod`.
  std::optional<vec3> toLight;  ///< In place of where the hour puts the sun or the moon.
  /// Linear. With one there is no sky, but a studio: white light, no air, and colours as they are.
  std::optional<vec3> backdrop;

  bool operator==(const Sky&) const = default;
};

/// A world of voxels heeds it only in a photograph.
struct Lens {
  float focus = 0;              ///< Metres along the view's axis. 0 is what lies in the middle.
  float aperture = 0;           ///< How wide it blurs what is far away, as a share of the picture's shorter side.
  bool isOrthographic = false;  ///< It then shows as much as it otherwise would at the focus.
  bool cutsOut = false;         ///< Whether a studio's backdrop and floor are left out, but for the shadow.

  bool needsPaths() const { return aperture > 0 || isOrthographic || cutsOut; }
  bool operator==(const Lens&) const = default;
};

/// All that the renderer needs to know of a world, beside what its passes draw.
struct View {
  vec3 eye{0};  ///< Relative to an origin that the world keeps nearby.
  Look look;
  float fieldOfView = 55;  ///< Degrees, across the picture's shorter side.
  vec3 originShift{0};     ///< How far that origin has moved since the last frame.
  bool cut = false;        ///< The last frame says nothing about this one.
  float exposure = 1;
  Sky sky;
  Lens lens;
  /// Metres. Above 0, a world's own passes draw without perspective, as much as they otherwise would this far away.
  float parallelAt = 0;

  bool differsFrom(const View& other) const {
    return glm::distance(eye, other.eye) > 1e-4f || look.yaw != other.look.yaw || look.pitch != other.look.pitch ||
           fieldOfView != other.fieldOfView || lens != other.lens;
  }

  /// The tangents of half the field of view, across and up.
  vec2 spread(ivec2 size) const {
    return vec2(size) * (std::tan(radians(fieldOfView / 2)) / static_cast<float>(std::min(size.x, size.y)));
  }

  /// The unit direction through a point of the picture, given from (0, 0) at its top left to (1, 1).
  vec3 rayThrough(vec2 point, ivec2 size) const {
    const vec2 aside = (point * 2.0f - 1.0f) * spread(size);
    return glm::normalize(look.forward() + look.right() * aside.x - look.up() * aside.y);
  }

  /// From an offset from the eye to clip space. `jitter` moves the picture by that many pixels, right and down.
  mat4 clipFromEye(ivec2 size, vec2 jitter = vec2(0)) const {
    const vec2 shift = jitter * 2.0f / vec2(size);
    const vec3 forward = look.forward();
    if (parallelAt > 0) {
      const vec2 half = spread(size) * parallelAt;
      mat4 matrix(transpose(mat3(look.right() / half.x, look.up() / half.y, forward / (-kParallelReach * parallelAt))));
      matrix[3] = vec4(shift.x, -shift.y, 1, 1);
      return matrix;
    }
    const vec3 x = look.right() / spread(size).x + forward * shift.x;
    const vec3 y = look.up() / spread(size).y - forward * shift.y;
    return {vec4(x.x, y.x, 0, forward.x), vec4(x.y, y.y, 0, forward.y), vec4(x.z, y.z, 0, forward.z),
            vec4(0, 0, kNearPlane, 0)};
  }

  /// The same from an offset from the origin.
  mat4 toClip(ivec2 size) const {
    mat4 matrix = clipFromEye(size);
    matrix[3] = matrix * vec4(-eye, 1);
    return matrix;
  }
};

}  // namespace aleph::render
