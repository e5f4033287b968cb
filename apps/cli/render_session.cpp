#include "cli/render_session.h"

#include <thread>

#include "cli/progress_bar.h"
#include "core/percentile.h"

namespace aleph::cli {
namespace {

constexpr std::chrono::milliseconds kLoadPollInterval{4};

/// The CPU time spent before this is the loader's, which no clock of ours saw start.
const double kLoaderMilliseconds = 1e3 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
const Stopwatch kSinceLoaded;

double sinceProcessStart() { return kLoaderMilliseconds + kSinceLoaded.milliseconds(); }

double rounded(double value) { return std::round(value * 100) / 100; }

}  // namespace

RenderSession::RenderSession(const Launch& launch) : host_(launch.place), size_(launch.size) {
  if (!app().drawer()->isOnCpu()) texture_ = host_.device().createPicture(size_);
}

// A software adapter draws with the cores that load, so this draws nothing, unless the first frame is to be timed.
// Up to that frame it then draws as a window does, which compiles the pipelines meanwhile.
void RenderSession::load(bool timesFirstFrame) {
  ProgressBar bar("loading");
  for (;;) {
    step(0, timesFirstFrame && firstFrameAt_ == 0);
    if (app().shown() && app().world().readiness() == app::Readiness::Whole) break;
    bar.show(app().loadProgress());
    std::this_thread::sleep_for(kLoadPollInterval);
  }
  loadedAt_ = sinceProcessStart();
  app().restartClock();
}

void RenderSession::settleLight() {
  ProgressBar bar("lighting");
  const Stopwatch watch;
  step(0, false);
  float progress = 0;
  while ((progress = app().settleLight()) < 1) bar.show(progress);
  settling_ = watch.milliseconds();
}

void RenderSession::drawFrame(double seconds, bool awaitsDetail, const std::function<void(double)>& onProgress) {
  const Stopwatch watch;
  if (awaitsDetail) {
    for (step(std::exchange(seconds, 0), false); app().world().readiness() != app::Readiness::Whole; step(0, false))
      std::this_thread::sleep_for(kLoadPollInterval);
  }
  for (step(seconds, true); app().drawer()->photoProgress() < 1; step(0, true))
    onProgress(app().drawer()->photoProgress());
  frameTimes_.push_back(watch.milliseconds());
  if (app().world().readiness() == app::Readiness::Holes) ++incomplete_;
  for (const gpu::PassTime& pass : app().drawer()->passTimes()) passTimes_[pass.name].push_back(pass.milliseconds);
}

Image RenderSession::image() {
  if (!texture_) return app().drawer()->picture();
  Image image;
  host_.device().read(*texture_, [&](Image read) { image = std::move(read); });
  host_.device().finish();
  if (image.pixels.empty()) throw std::runtime_error("the GPU did not return the picture");
  return image;
}

Picture RenderSession::pictureFor(const std::string& path) {
  return {image(), endingOf(path) == ".exr" ? app().drawer()->radiance() : std::vector<vec4>(),
          pngChunksOf(app().place())};
}

Json RenderSession::stats() {
  Json stats;
  stats.set("adapter", host_.hasDevice() ? host_.device().adapter().name : "none");
  stats.set("first_frame_ms", rounded(firstFrameAt_)).set("loaded_ms", rounded(loadedAt_));
  stats.set("light_ms", rounded(settling_))
      .set("light_mb", rounded(static_cast<double>(app().drawer()->lightCacheBytes()) / 1e6));
  stats.set("frame_ms", rounded(percentile(frameTimes_, 0.5)));
  stats.set("frame_ms_p99", rounded(percentile(frameTimes_, 0.99)));
  stats.set("longest_main_task_ms", rounded(longestTask_)).set("frames_incomplete", incomplete_);
  stats.set("scene_mb", rounded(static_cast<double>(app().sceneBytes()) / 1e6)).set("draw_calls", app().drawCalls());
  stats.set("cache_hits", app().cache().hits()).set("cache_misses", app().cache().misses());
  app().world().addStats(stats);
  for (const auto& [name, times] : passTimes_) {
    std::string key = fmt::format("pass_{}_ms", name);
    std::ranges::replace(key, ' ', '_');
    stats.set(key, rounded(percentile(times, 0.5)));
  }
  return stats;
}

void RenderSession::step(double seconds, bool draws) {
  const ThreadStopwatch watch;
  app().update(seconds, size_);
  if (app().drawer()->isOnCpu()) texture_.reset();  // A file's own camera may call for a photograph.
  const bool drew = draws && app().draw({size_, texture_ ? &*texture_ : nullptr});
  const double task = watch.milliseconds() - (drew ? app().drawer()->mainThreadInPasses() : 0);
  if (firstFrameAt_ > 0) longestTask_ = std::max(longestTask_, task);
  if (texture_) host_.device().finish();
  host_.checkDevice();
  if (firstFrameAt_ == 0 && drew && app().shown()) firstFrameAt_ = sinceProcessStart();
  for (const app::Effect& effect : app().takeEffects()) warn(effect.text);
}

}  // namespace aleph::cli
