#pragma once

#include "render/cpu/cpu_renderer.h"
#include "voxel/blocks.h"

namespace aleph::test {

/// Draws plain scenes on the CPU, as `aleph render` would.
class Studio {
 public:
  explicit Studio(ivec2 size, Quality quality = Quality::Low, int threads = 2)
      : size_(size), jobs_(threads), light_(jobs_, quality, true), renderer_(jobs_, quality, clock_) {}

  void settle(voxel::Scene& scene, const render::View& view) {
    scene.forgetDisturbances();
    for (framing_.advance({view}, size_); light_.progress() < 1;) light_.settleSome(framing_, scene, conditions_);
  }

  const Image& draw(voxel::Scene& scene, render::View view, int frames = 1) {
    for (int frame = 0; frame < frames; ++frame, view.cut = false) {
      framing_.advance({.view = view, .elapsed = 1.0f / 30}, size_);
      renderer_.render(framing_, scene, conditions_, light_);
      scene.markDrawn();
    }
    return renderer_.picture();
  }

  const Image& still(voxel::Scene& scene, render::View view) {
    settle(scene, view);
    view.cut = true;
    return draw(scene, view, 12);
  }

  const Image& photograph(voxel::Scene& scene, const render::View& view, int samples, double millisecondsAtOnce = 1e3) {
    settle(scene, view);
    light_.update(framing_, scene, conditions_);
    framing_.holdStill();
    const render::LitScene lit{scene, light_.emitters(), framing_.uniforms(), light_.sky(), conditions_};
    render::Photograph photograph(lit, {samples});
    while (photograph.progress() < 1) photograph.advance(lit, jobs_, millisecondsAtOnce);
    renderer_.develop(framing_, photograph, conditions_, light_);
    return renderer_.picture();
  }

  /// The mean light of a part of the last picture, before exposure. Its corners run from 0 to 1.
  vec3 lightIn(vec2 low = vec2(0), vec2 high = vec2(1)) const {
    const ivec2 first = low * vec2(size_), end = high * vec2(size_);
    vec3 sum(0);
    for (int y = first.y; y < end.y; ++y) {
      for (int x = first.x; x < end.x; ++x) sum += vec3(renderer_.linearPicture().row(y)[x]);
    }
    return sum / static_cast<float>((end.x - first.x) * (end.y - first.y));
  }

  const render::Illumination& light() const { return light_; }
  const render::FrameUniforms& uniforms() const { return framing_.uniforms(); }

 private:
  ivec2 size_;
  JobPool jobs_;
  render::Conditions conditions_{.cloudShadows = 0};
  render::Framing framing_;
  render::PassClock clock_;
  render::Illumination light_;
  render::CpuRenderer renderer_;
};

/// Walls of one voxel round the cells from `-half` to `half`.
inline voxel::BrickGrid shell(ivec3 half) { return block(-half, half, 0, block(-half - 1, half + 1)); }

inline voxel::Instance sized(voxel::Instance instance, float voxelSize) {
  instance.voxelSize = voxelSize;
  return instance;
}

}  // namespace aleph::test
