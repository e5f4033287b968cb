#pragma once

#include "core/jobs.h"
#include "render/cpu/cpu_frame.h"
#include "render/light/denoiser.h"
#include "render/light/lens_rays.h"

namespace aleph::render {

/// A path-traced picture, which is made a little at a time. Neither that nor the number of threads changes it.
class Photograph {
 public:
  struct Settings {
    int samples = 1;
    bool denoises = false;  ///< Once it has them all.
    Lens lens;
  };

  /// It has the size of the frame. Until a pixel has samples enough, `standIn` shows through, which is linear and may
  /// have another size.
  Photograph(const LitScene& lit, const Settings& settings, const History& standIn = {});

  /// The frame is the same each time.
  void advance(const LitScene& lit, JobPool& jobs, double milliseconds);

  ivec2 size() const { return size_; }
  /// From 0 to 1.
  double progress() const { return static_cast<double>(spansDone_) / static_cast<double>(spansAPass() * samples_); }
  /// Linear, and not multiplied by its alpha, which is 1 unless it is done and its lens cuts out.
  vec4 colourAt(ivec2 pixel) const;
  bool hasAlpha() const { return rays_.lens().cutsOut; }
  /// As `shadeRows` would.
  void write(Rows rows, Planes<kScenePlanes>& scene) const;

 private:
  static constexpr int kSpanPixels = 64;

  /// Sums over its samples.
  struct Pixel {
    vec3 colour{};  ///< Without the glow of what is seen, which has no noise.
    vec3 glow{};
    vec3 albedo{};
    float squares = 0;  ///< Of the luminance of the light that falls there.
    float onThings = 0;
    float onGround = 0;
  };

  int64_t spansAPass() const { return (std::ssize(pixels_) + kSpanPixels - 1) / kSpanPixels; }
  void addSample(int64_t index, const voxel::Ray& ray, const PathTracer::Seen& seen);
  void traceSpan(const LitScene& lit, int64_t span);
  void finish(JobPool& jobs);

  ivec2 size_;
  int samples_;
  bool denoises_;
  LensRays rays_;
  vec3 backdrop_;  ///< Or white, under a sky.
  std::vector<Pixel> pixels_;
  std::vector<Guide> guides_;       ///< Sums too, until it is done.
  std::vector<NoisyLight> lights_;  ///< Once it is done. Until then, the stand-in's colours.
  int64_t spansDone_ = 0;           ///< Each pass adds a sample to every pixel.
};

}  // namespace aleph::render
