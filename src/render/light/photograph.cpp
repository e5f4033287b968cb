#include "render/light/photograph.h"

#include "core/clock.h"
#include "render/look.h"

namespace aleph::render {
namespace {

constexpr float kLeastAlbedo = 0.02f;  // What is black still shows gloss and haze.

}  // namespace

Photograph::Photograph(const LitScene& lit, const Settings& settings, const History& standIn)
    : size_(lit.frame.size),
      samples_(settings.samples),
      denoises_(settings.denoises && settings.samples > 1),
      rays_(lit, settings.lens),
      backdrop_(lit.frame.isStudio != 0 ? glm::max(lit.frame.backdrop, kLeastAlbedo) : vec3(1)),
      pixels_(static_cast<size_t>(size_.x) * size_.y),
      guides_(pixels_.size()),
      lights_(pixels_.size()) {
  if (standIn.size() != size_) return;
  for (int index = 0; NoisyLight& pixel : lights_) {
    pixel.light = standIn.row(index / size_.x)[index % size_.x];
    ++index;
  }
}

void Photograph::addSample(int64_t index, const voxel::Ray& ray, const PathTracer::Seen& seen) {
  const vec3 glow = glm::min(seen.glow, seen.colour),
             albedo = seen.distance > 0 ? glm::max(seen.albedo, kLeastAlbedo) : backdrop_;
  Pixel& pixel = pixels_[index];
  pixel.colour += seen.colour - glow;
  pixel.glow += glow;
  pixel.albedo += albedo;
  pixel.squares += square(luminanceOf((seen.colour - glow) / albedo));
  if (seen.distance == 0) return;
  ++(seen.isGround ? pixel.onGround : pixel.onThings);
  guides_[index].point += ray.at(seen.distance);
  guides_[index].normal += seen.normal;
}

void Photograph::traceSpan(const LitScene& lit, int64_t span) {
  PathTracer tracer(lit, rays_.detail());
  const auto sample = static_cast<uint32_t>(span / spansAPass());
  const int64_t start = span % spansAPass() * kSpanPixels,
                end = std::min<int64_t>(start + kSpanPixels, std::ssize(pixels_));
  const bool cutsGround = rays_.lens().isOrthographic && lit.frame.skyAllAround == 0;
  std::array<Sampler, voxel::kPacketRays> samplers;
  std::array<voxel::Ray, voxel::kPacketRays> rays;
  std::array<PathTracer::Seen, voxel::kPacketRays> seen;
  for (int64_t first = start; first < end; first += voxel::kPacketRays) {
    const auto count = static_cast<int>(std::min<int64_t>(voxel::kPacketRays, end - first));
    for (int lane = 0; lane < count; ++lane) {
      const int64_t index = first + lane;
      samplers[lane] = {mix64(index), sample};
      rays[lane] = rays_.through({index % size_.x, index / size_.x}, samplers[lane]);
    }
    tracer.see(std::span(rays).first(count), samplers, seen);
    for (int lane = 0; lane < count; ++lane) {
      if (cutsGround) seen[lane] = tracer.cutAt(rays[lane]).value_or(seen[lane]);
      addSample(first + lane, rays[lane], seen[lane]);
    }
  }
}

void Photograph::finish(JobPool& jobs) {
  const auto samples = static_cast<float>(samples_);
  for (size_t index = 0; index < pixels_.size(); ++index) {
    const Pixel& pixel = pixels_[index];
    const vec3 light = pixel.colour / pixel.albedo;
    lights_[index] = {light, std::max(pixel.squares / samples - square(luminanceOf(light)), 0.0f) / samples};
    const float hits = pixel.onThings + pixel.onGround;
    Guide& guide = guides_[index];
    if (hits > 0) guide = {guide.point / hits, rays_.footprintAt(guide.point / hits), guide.normal / samples};
  }
  if (denoises_) denoise(size_, guides_, lights_, jobs);
}

void Photograph::advance(const LitScene& lit, JobPool& jobs, double milliseconds) {
  constexpr int kSpansAWorker = 32;
  for (const Stopwatch watch; progress() < 1 && watch.milliseconds() < milliseconds;) {
    const int64_t count =
        std::min<int64_t>(kSpansAWorker * std::max(jobs.workers(), 1), spansAPass() - spansDone_ % spansAPass());
    jobs.parallelFor(static_cast<int>(count), [&](int index) { traceSpan(lit, spansDone_ + index); });
    spansDone_ += count;
    if (progress() == 1) finish(jobs);
  }
}

vec4 Photograph::colourAt(ivec2 pixel) const {
  constexpr int kSamplesToShow = 32;
  constexpr float kFaintestShadow = 0.04f;  // A fainter one would reach the picture's edge, and show it.
  const int64_t index = int64_t{pixel.y} * size_.x + pixel.x;
  const int64_t taken = (spansDone_ + spansAPass() - 1 - index / kSpanPixels) / spansAPass();
  const auto samples = static_cast<float>(taken);
  const Pixel& own = pixels_[index];
  const vec3 light = lights_[index].light;
  if (progress() < 1)
    return {mix(light, (own.colour + own.glow) / std::max(samples, 1.0f),
                saturate(samples / std::min(samples_, kSamplesToShow))),
            1};
  if (!hasAlpha()) return {(own.albedo * light + own.glow) / samples, 1};
  // The open floor has a light of 1.
  const float cover = own.onThings + own.onGround * saturate(1 - luminanceOf(light) / (1 - kFaintestShadow));
  if (own.onThings == 0) return {0, 0, 0, cover / samples};
  const vec3 albedo = glm::max(own.albedo - backdrop_ * (samples - own.onThings), 0.0f);
  return {(albedo * light + own.glow) / cover, cover / samples};
}

void Photograph::write(Rows rows, Planes<kScenePlanes>& scene) const {
  for (int y = rows.first; y < rows.end; ++y) {
    for (int x = 0; x < size_.x; ++x) {
      const size_t index = static_cast<size_t>(y) * size_.x + x;
      const float hits = pixels_[index].onThings + pixels_[index].onGround;
      scene.set({x, y}, squeezed(colourAt({x, y})));
      scene[kTrustPlane].row(y)[x] = 0;
      scene[kDepthPlane].row(y)[x] =
          hits > 0
              ? kNearPlane / std::max(rays_.depthOf(guides_[index].point / (progress() < 1 ? hits : 1)), kNearPlane)
              : 0;
    }
  }
}

}  // namespace aleph::render
