#pragma once

#include "render/light/path_tracer.h"

namespace aleph::render {

/// The rays of a photograph: through a thin lens, or side by side.
class LensRays {
 public:
  LensRays(const LitScene& lit, const Lens& lens) : view_(pinholeOf(lit.frame)), lens_(lens) {
    constexpr float kWithoutSubject = 100;  // Metres.
    if (lens_.focus > 0 || (lens.aperture == 0 && !lens.isOrthographic)) return;
    const auto middle = PathTracer(lit, {}).vertexAlong({view_.eye, axis_}, voxel::Glass::Stops);
    lens_.focus = middle ? middle->surface.distance : kWithoutSubject;
  }

  voxel::Ray through(ivec2 pixel, Sampler& sampler) const {
    const vec2 point = vec2(pixel) + sampler.inSquare();
    const vec3 direction = view_.topLeft + view_.right * point.x + view_.down * point.y;
    if (lens_.aperture == 0 && !lens_.isOrthographic) return {view_.eye, normalize(direction)};
    const vec3 sharp = direction * lens_.focus;
    vec3 start = lens_.isOrthographic ? sharp - axis_ * lens_.focus : vec3(0);
    if (lens_.aperture > 0) {
      const vec2 chance = sampler.inSquare();
      const float pixels =
          std::sqrt(chance.x) * lens_.aperture * static_cast<float>(std::min(view_.size.x, view_.size.y)) / 2;
      start += (view_.right * std::cos(2 * kPi * chance.y) + view_.down * std::sin(2 * kPi * chance.y)) *
               (pixels * lens_.focus);
    }
    return {view_.eye + start, normalize(sharp - start)};
  }

  float depthOf(vec3 point) const { return dot(point - view_.eye, axis_); }
  /// How wide a pixel is there, with its blur, in metres.
  float footprintAt(vec3 point) const {
    const float depth = depthOf(point),
                blur = lens_.aperture * static_cast<float>(view_.size.y) * std::abs(depth - lens_.focus);
    return ((lens_.isOrthographic ? lens_.focus : std::abs(depth)) + blur) * view_.pixelAngle();
  }
  voxel::Detail detail() const { return voxel::Shot{view_}.detail(); }
  const Lens& lens() const { return lens_; }

 private:
  voxel::Pinhole view_;
  Lens lens_;
  vec3 axis_ = normalize(cross(view_.right, view_.down));
};

}  // namespace aleph::render
