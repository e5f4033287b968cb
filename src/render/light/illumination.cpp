// Probes are rays through the picture. Where one meets a surface whose light is still noisy, a path goes on from it.
#include "render/light/illumination.h"

#include <utility>

#include "core/clock.h"
#include "render/look.h"

namespace aleph::render {
namespace {

constexpr float kLeastCellAngle = 0.085f;  // Radians.
constexpr float kLeastCellPixels = 14;
constexpr float kVoxelsACell = 14;
constexpr vec2 kMargin{0.07f, 0.03f};  // Of the picture, so that what a turn brings into view has been met.

// Exposed. A path that ends right beside a flame would otherwise light up all that shares its coarsest node.
constexpr float kBrightestLampSample = 24;

// Probes for each cell in view.
constexpr float kProbesToSettle = 220;
constexpr float kProbesInBurst = 4;  // Three times, for a view's first picture.
constexpr float kProbesInMotion = 1;
constexpr float kProbesAtRest = 8;
constexpr float kMostProbes = 16;

/// The light on a white surface in the open shade, or near enough.
vec3 shadeLightOf(const FrameUniforms& frame) { return frame.skyLight + frame.lightColour * 0.1f + 1e-6f; }

}  // namespace

Illumination::Illumination(JobPool& jobs, Quality quality, bool isPhone)
    : jobs_(jobs), bounce_(shotAt(quality, {}, {}, 0).bounce), cache_(isPhone ? 16 : 18) {
  clear();
}

void Illumination::clear() {
  cache_.clear();
  shafts_.clear();
  adaptation_ = {};
  seen_.reset();
  probes_ = 0;
  changeUnheeded_ = 0;
  probesOwed_ = probesToSettle();
  needsBurst_ = true;
}

int Illumination::probesToSettle() const { return static_cast<int>(cellsInView_ * kProbesToSettle); }

/// In units of the cache's age. A change of its strength alone is none.
float Illumination::changeOfDaylight(const Framing& framing, const Conditions& conditions) {
  constexpr float kAgeARadian = 14;
  const FrameUniforms& frame = framing.uniforms();
  const vec3 sunlight = Optics::of(frame, sky_, conditions)->sunlightAt(frame.eye);
  const std::array<vec3, 3> now{frame.toLight * kAgeARadian, sunlight / shadeLightOf(frame) * 0.4f,
                                vec3(conditions.snow * 4, conditions.wetness, frame.cloudCover)};
  const auto before = std::exchange(daylight_, now);
  return distance(before[0], now[0]) + distance(before[1], now[1]) + distance(before[2], now[2]);
}

bool Illumination::follow(const Framing& framing, const voxel::Scene& scene, const Conditions& conditions) {
  constexpr float kAgeOfAll = 8;
  constexpr float kLeastHeeded = 0.1f;
  constexpr double kJump = 3;  // Metres.
  const FrameUniforms& frame = framing.uniforms();
  const View& view = framing.request().view;
  if (std::exchange(sceneSerial_, scene.serial()) != scene.serial()) clear();
  const bool isNewSkyOrSize = std::exchange(skyAndSize_, std::pair(view.sky, ivec2(frame.outputSize))) !=
                              std::pair(view.sky, ivec2(frame.outputSize));
  if (isNewSkyOrSize) sky_.setTable(framing.daylight().table);

  // A step is a little change, and a leap is all of it.
  const float ofLamps = emitters_.update(scene, frame.eye, adaptation_.daylight());
  float change = ofLamps * (1 + (kAgeOfAll - 1) * ofLamps) + changeOfDaylight(framing, conditions);
  for (const auto& [centre, area] : scene.disturbances())
    change += 2 * area / (area + square(distance(centre, vec3(frame.eye))) + 1e-6f);
  const WorldPosition eye = scene.origin() + dvec3(frame.eye);
  if (view.cut && length(eye - eye_) > kJump) change = kAgeOfAll, needsBurst_ = true;
  eye_ = eye;

  const vec2 spread = view.spread(frame.outputSize);
  const float cellAngle = std::max(kLeastCellAngle * std::min(spread.x, spread.y) * 2,
                                   kLeastCellPixels * 2 * spread.y / frame.outputSize.y);
  cellsInView_ = std::max(4 * spread.x * spread.y / square(0.7f * cellAngle), 16.0f);
  cache_.aim(scene.origin(), cellAngle, shadeLightOf(frame), !emitters_.isEmpty());

  changeUnheeded_ += seen_ ? change : 0;
  const bool isNewView = !seen_ || view.differsFrom(seen_->view) || isNewSkyOrSize;
  seen_ = framing.request();
  if (!isNewView && ofLamps == 0 && changeUnheeded_ < kLeastHeeded) return false;
  // A rat that runs by is not worth settling all over again.
  const float share = isNewView ? 1 : saturate(changeUnheeded_);
  probesOwed_ = std::clamp(probesOwed_ + static_cast<int>(share * probesToSettle()), 1, probesToSettle());
  cache_.age(std::min(std::exchange(changeUnheeded_, 0), kAgeOfAll));
  return true;
}

void Illumination::probe(PathTracer& tracer, const FrameUniforms& frame, uint32_t index, Batch& batch) const {
  Sampler sampler(0, index);
  const vec2 pixel = (sampler.inSquare() * (1.0f + 2.0f * kMargin) - kMargin) * frame.size + frame.jitter;
  const vec3 ray = frame.cornerRay + frame.rayPerColumn * pixel.x + frame.rayPerRow * pixel.y;
  const float open = luminanceOf(shadeLightOf(frame));
  // The sequence's own index would choose some parts of the picture.
  Sampler chance(index, 0);
  const voxel::Glass glass = chance.next() < 0.5f ? voxel::Glass::Stops : voxel::Glass::Passes;
  const std::optional<Vertex> vertex = tracer.vertexAlong({frame.eye, normalize(ray)}, glass);
  if (!vertex) return batch.meter.add(open, 0, 1);

  const LightCache::Site site = cache_.siteOf(*vertex, chance);
  if (const std::optional<vec2> brightness = cache_.brightnessAt(site)) {
    float lamplight = brightness->y;
    for (const voxel::PointLight& lamp :
         emitters_.tracedLamps().first(std::min<size_t>(emitters_.tracedLamps().size(), voxel::kLampBits)))
      lamplight += 0.25f * luminanceOf(lamp.colour) * lamp.falloffAt(square(distance(lamp.position, vertex->point)));
    batch.meter.add(brightness->x, lamplight, vertex->surface.distance < 2 * kMistReach ? brightness->x / open : 1);
  }
  // Some go on whatever the cache thinks, or it could not notice that it is wrong.
  if (!cache_.wants(site) && chance.next() > 0.15f) return;

  const Gathered gathered = tracer.gather(*vertex, sampler);
  const float reach = bounce_.at(vertex->surface.distance / length(ray));
  const float nearness = gathered.distance < reach ? 1 - square(gathered.distance / reach) : 0;
  const vec3 traced = bounce_.seesSun ? min(gathered.sunlight, kBrightestBounce / frame.exposure) * nearness : vec3(0);
  const vec3 gain = mix(vec3(1), gathered.matteShare * kNearAmbient, nearness) * vertex->openness;
  const vec3 lamps =
      gathered.light.lamps / std::max(luminanceOf(gathered.light.lamps) * frame.exposure / kBrightestLampSample, 1.0f);
  batch.samples.push_back({site, {gathered.light.daylight - traced, lamps}, gain + 0.01f, luminanceOf(traced)});
}

void Illumination::sweep(const LitScene& lit, int probes) {
  constexpr int kProbesABatch = 32;
  const Stopwatch watch;
  // Neighbours in the picture meet the same parts of the scene, which are then in the processor's cache.
  std::vector<std::pair<int, uint32_t>> order;
  for (; std::ssize(order) < probes; ++probes_) {
    const ivec2 zone(Sampler(0, probes_).inSquare() * vec2(64, 8));
    order.emplace_back(zone.y * 64 + zone.x, probes_);
  }
  std::ranges::sort(order);
  batches_.resize((probes + kProbesABatch - 1) / kProbesABatch);
  const voxel::Detail detail{lit.frame.eye, std::min(cache_.uniforms().cellAngle, kLeastCellAngle) / kVoxelsACell};
  jobs_.parallelFor(static_cast<int>(batches_.size()), [&](int batch) {
    PathTracer tracer(lit, detail);
    for (int index = batch * kProbesABatch; index < std::min(probes, (batch + 1) * kProbesABatch); ++index)
      probe(tracer, lit.frame, order[index].second, batches_[batch]);
  });
  probesOwed_ = std::max(probesOwed_ - probes, 0);
  millisecondsAProbe_ = std::lerp(millisecondsAProbe_, watch.milliseconds() / probes, 0.2);
}

void Illumination::feedCache(const FrameUniforms& frame) {
  if (batches_.empty()) return;
  Batch all;
  for (const Batch& batch : std::exchange(batches_, {})) {
    all.samples.insert(all.samples.end(), batch.samples.begin(), batch.samples.end());
    all.meter.add(batch.meter);
  }
  cache_.add(all.samples);
  adaptation_.read(all.meter, frame.night);
}

int Illumination::probesFor(const FrameRequest& request, bool isChanging) const {
  if (!request.isLive) return static_cast<int>(cellsInView_ * (isChanging ? kProbesInMotion : kProbesAtRest));
  const double frame = request.elapsed * 1000.0;
  const double milliseconds = isChanging ? std::clamp(0.1 * frame, 2.5, 12.0) : std::clamp(0.45 * frame, 5.0, 60.0);
  return static_cast<int>(
      std::clamp<double>(milliseconds / millisecondsAProbe_, cellsInView_ / 3, cellsInView_ * kMostProbes));
}

void Illumination::gather(Framing& framing, const voxel::Scene& scene, const Conditions& conditions) {
  const bool hasChanged = follow(framing, scene, conditions);
  framing.adapt(adaptation_.exposure());
  const LitScene lit{scene, emitters_, framing.uniforms(), sky_, conditions};
  if (std::exchange(needsBurst_, false)) {
    for (int round = 0; round < 3; ++round) {
      sweep(lit, static_cast<int>(cellsInView_ * kProbesInBurst));
      feedCache(lit.frame);
    }
    adaptation_.arrive();
  } else if (probesOwed_ > 0) {
    sweep(lit, probesFor(framing.request(), hasChanged));
  }
}

void Illumination::absorb(Framing& framing, const voxel::Scene& scene) {
  feedCache(framing.uniforms());
  adaptation_.advance(framing.request().elapsed);
  if (probesOwed_ == 0 && framing.request().elapsed == 0) adaptation_.arrive();  // Or it never would.
  framing.adapt(adaptation_.exposure());
  framing.setMist(adaptation_.mistDensity());
  if (adaptation_.mistDensity() == 0) return shafts_.clear();
  shafts_.update(scene, framing.uniforms(), probesOwed_ > 0, jobs_);
}

void Illumination::settleSome(Framing& framing, const voxel::Scene& scene, const Conditions& conditions) {
  follow(framing, scene, conditions);
  // Models are listed in the order of their slots, which is that of their arrival. So no sample counts until all are.
  if (!emitters_.isWhole()) return clear();
  needsBurst_ = false;
  framing.adapt(adaptation_.exposure());
  sweep({scene, emitters_, framing.uniforms(), sky_, conditions}, static_cast<int>(cellsInView_ * kMostProbes));
  feedCache(framing.uniforms());
  adaptation_.arrive();
}

}  // namespace aleph::render
