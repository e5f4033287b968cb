// From linear light to the picture's bytes: the twin of `pictureOf` in post.wgsl.
#if defined(ALEPH_RENDER_CPU_DISPLAY) == defined(HWY_TARGET_TOGGLE)
#ifdef ALEPH_RENDER_CPU_DISPLAY
#undef ALEPH_RENDER_CPU_DISPLAY
#else
#define ALEPH_RENDER_CPU_DISPLAY
#endif

#include "render/cpu/bloom.h"
#include "render/cpu/fetching-inl.h"

HWY_BEFORE_NAMESPACE();
namespace aleph::render::HWY_NAMESPACE {

/// For one row of the picture.
class Display {
 public:
  HWY_INLINE Display(const CpuFrame& frame, float y, ChannelOrder order)
      : bloom_(frame.bloom), uniforms_(frame.uniforms), y_(y), redShift_(order == ChannelOrder::Rgba ? 0 : 16) {
    if (!bloom_.isDark()) blendBloomRows();
  }

  /// What the tone curve takes.
  HWY_INLINE Vectors exposed(const Vectors& colour, Floats x) const {
    const Floats fromMiddle = squared(x * perPixel_.x - 0.5f) + square(y_ * perPixel_.y - 0.5f);
    const Vectors glowing = bloom_.isDark() ? colour : colour + bloomAt(x);
    if (uniforms_.isStudio != 0) return glowing * least(uniforms_.exposure, kWhitest / (glowing.largest() + 1e-9f));
    const Vectors light =
        glowing * least(uniforms_.exposure * (1 - 0.45f * fromMiddle), kWhitest / (glowing.largest() + 1e-9f));
    const Floats grey = luminance(light);
    const Vectors seen = mix(light, Vectors(grey), kCrosstalk);
    if (uniforms_.night == 0) return seen;
    return mix(seen, Vectors(kNightVision) * grey,
               0.5f * uniforms_.night * unit(1.3f - 9 * light.x - light.x / (5 * light.z + 1e-6f)));
  }

  /// A byte for each channel.
  HWY_INLINE Ints bytesOf(const Vectors& light, Floats x) const {
    const Floats dither = pixelNoise(uniforms_, x, y_);
    const auto byteFor = [&](Floats own) HWY_ATTR {
      const Floats linear = unit(uniforms_.isStudio != 0 ? own
                                                         : own * fused(own, kToneCurve.x, kToneCurve.y) /
                                                               fused(own, own + kToneCurve.z, kToneCurve.w));
      const Floats half = root(linear);
      const Floats curve = fused(root(half), 0.2988f, fused(half, 0.8345f, fused(linear, -0.0567f, -0.0773f)));
      return toInts(least(fused(least(12.92f * linear, most(curve, 0.04f)), 255, dither), 255));
    };
    return hn::ShiftLeftSame(byteFor(light.x), redShift_) | hn::ShiftLeft<8>(byteFor(light.y)) |
           hn::ShiftLeftSame(byteFor(light.z), 16 - redShift_) | ints(~0xffffff);
  }

 private:
  void blendBloomRows() {
    const ivec2 size = bloom_.planes()[0].size();
    const float place = std::clamp(y_ * toBloom_.y - 0.5f, 0.0f, static_cast<float>(size.y - 1));
    for (int channel = 0; std::vector<float>& row : bloomRow_) {
      const Plane& plane = bloom_.planes()[channel++];
      const float *upper = plane.row(static_cast<int>(place)), *lower = upper + plane.stride();
      row.resize(size.x + 2 * kLanes);
      for (int x = 0; x <= size.x; ++x) row[x] = glm::mix(upper[x], lower[x], glm::fract(place)) * kBloomShare;
    }
  }

  HWY_INLINE Vectors bloomAt(Floats x) const {
    const auto last = static_cast<float>(bloom_.planes()[0].size().x - 1);
    const Floats place = least(most(x * toBloom_.x - 0.5f, 0), last);
    const Stretcher cells(toInts(place));
    const auto along = [&](const std::vector<float>& row) HWY_ATTR {
      return blend(cells.from(row.data()), cells.from(row.data() + 1), fraction(place));
    };
    return {along(bloomRow_[0]), along(bloomRow_[1]), along(bloomRow_[2])};
  }

  const Bloom& bloom_;
  const FrameUniforms uniforms_;
  const float y_;
  const int redShift_;
  const vec2 perPixel_ = 1.0f / uniforms_.outputSize;
  const vec2 toBloom_ = uniforms_.size * perPixel_ / static_cast<float>(uniforms_.bloomCell);
  std::array<std::vector<float>, 3> bloomRow_;
};

}  // namespace aleph::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
