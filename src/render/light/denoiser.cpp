// The spatial half of Schied et al., "Spatiotemporal Variance-Guided Filtering", 2017.
#include "render/light/denoiser.h"

#include "render/look.h"

namespace aleph::render {
namespace {

class Pass {
 public:
  Pass(ivec2 size, const std::vector<Guide>& guides, const std::vector<NoisyLight>& lights)
      : size_(size), guides_(guides), lights_(lights) {}

  /// A lone bright sample would be smeared into a blotch.
  NoisyLight withoutFirefly(ivec2 pixel) const {
    NoisyLight own = lights_[indexOf(pixel)];
    float brightest = 0;
    forEachAround(pixel, 1, 1, [&](size_t index, ivec2 tap) {
      if (tap != ivec2(0)) brightest = std::max(brightest, luminanceOf(lights_[index].light));
    });
    const float luminance = luminanceOf(own.light),
                excess = std::min(luminance - 1.5f * brightest, 2 * std::sqrt(own.variance));
    if (excess > 0 && brightest > 0) own.light *= 1 - excess / luminance;
    return own;
  }

  NoisyLight blended(ivec2 pixel, int step) const {
    constexpr std::array kSpline{6.0f, 4.0f, 1.0f};
    constexpr float kDeviations = 4, kCreasing = 14;
    const Guide& own = guides_[indexOf(pixel)];
    if (own.footprint == 0) return lights_[indexOf(pixel)];
    float variance = 0;
    forEachAround(pixel, 1, 1, [&](size_t index, ivec2 tap) {
      variance += lights_[index].variance / static_cast<float>(4 << (std::abs(tap.x) + std::abs(tap.y)));
    });
    const float luminance = luminanceOf(lights_[indexOf(pixel)].light);
    const float perLuminance = 1 / (kDeviations * std::sqrt(variance) + 1e-5f), perMetre = 1 / own.footprint;
    NoisyLight sum;
    float weights = 0;
    forEachAround(pixel, 2, step, [&](size_t index, ivec2 tap) {
      const Guide& other = guides_[index];
      if (other.footprint == 0) return;
      const vec3 crease = other.normal - own.normal;
      const float unlikeness = std::abs(luminanceOf(lights_[index].light) - luminance) * perLuminance +
                               std::abs(dot(other.point - own.point, own.normal)) * perMetre +
                               kCreasing * dot(crease, crease);
      const float weight =
          kSpline[std::abs(tap.x)] * kSpline[std::abs(tap.y)] * square(square(square(saturate(1 - unlikeness / 8))));
      sum.light += lights_[index].light * weight;
      sum.variance += lights_[index].variance * square(weight);
      weights += weight;
    });
    return {sum.light / weights, sum.variance / square(weights)};
  }

 private:
  size_t indexOf(ivec2 pixel) const { return static_cast<size_t>(pixel.y) * size_.x + pixel.x; }

  void forEachAround(ivec2 pixel, int radius, int step, const auto& visit) const {
    const ivec2 first = glm::max(-pixel / step, -radius), last = glm::min((size_ - 1 - pixel) / step, radius);
    for (int y = first.y; y <= last.y; ++y) {
      for (int x = first.x; x <= last.x; ++x) visit(indexOf(pixel + ivec2(x, y) * step), ivec2(x, y));
    }
  }

  ivec2 size_;
  const std::vector<Guide>& guides_;
  const std::vector<NoisyLight>& lights_;
};

}  // namespace

void denoise(ivec2 size, const std::vector<Guide>& guides, std::vector<NoisyLight>& lights, JobPool& jobs) {
  std::vector<NoisyLight> next(lights.size());
  for (const int step : {0, 1, 2, 4, 8}) {
    const Pass pass(size, guides, lights);
    jobs.parallelFor(size.y, [&](int y) {
      for (int x = 0; x < size.x; ++x)
        next[static_cast<size_t>(y) * size.x + x] =
            step == 0 ? pass.withoutFirefly({x, y}) : pass.blended({x, y}, step);
    });
    std::swap(lights, next);
  }
}

}  // namespace aleph::render
