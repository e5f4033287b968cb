#include "cli/render_command.h"

#include <filesystem>
#include <thread>

#include "cli/host.h"
#include "cli/option_flags.h"
#include "cli/progress_bar.h"
#include "cli/saving.h"
#include "cli/text_file.h"
#include "core/error.h"
#include "core/files.h"
#include "core/percentile.h"
#include "runtime/recording.h"
#include "sound/wav_writer.h"

namespace aleph::cli {
namespace {

constexpr double kTimeStep = 1.0 / 60;
constexpr std::chrono::milliseconds kLoadPollInterval{4};
constexpr Option kFrames{"frames", Option::Kind::Integer, "N", "Frames to draw; the last is saved", "", 1, 1e6};
constexpr Option kMove{"move", Option::Kind::Numbers, "X,Y,Z", "Metres to shift the camera each frame", "", -1e6, 1e6};

/// The CPU time spent before this is the loader's, which no clock of ours saw start.
const double kLoaderMilliseconds = 1e3 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
const Stopwatch kSinceLoaded;

double sinceProcessStart() { return kLoaderMilliseconds + kSinceLoaded.milliseconds(); }

double rounded(double value) { return std::round(value * 100) / 100; }

/// "out.png" becomes "out-00001.png" for the first. Standard output takes one frame after another.
std::string framePath(std::filesystem::path output, int frame) {
  if (output == "-") return output.string();
  return output
      .replace_filename(fmt::format("{}-{:05}{}", output.stem().string(), frame + 1, output.extension().string()))
      .string();
}

/// Draws frames without a window, and measures them.
class Session {
 public:
  explicit Session(const Launch& launch)
      : host_(launch.place), size_(launch.size), isReplay_(launch.place.replay != nullptr) {
    if (!app().drawer()->isOnCpu()) texture_ = host_.device().createPicture(size_);
  }

  /// A software adapter draws with the cores that load, so this draws nothing, unless the first frame is to be timed.
  /// Up to that frame it then draws as a window does, which compiles the pipelines meanwhile.
  void load(bool timesFirstFrame) {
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

  void settleLight() {
    ProgressBar bar("lighting");
    const Stopwatch watch;
    step(0, false);
    float progress = 0;
    while ((progress = app().settleLight()) < 1) bar.show(progress);
    settling_ = watch.milliseconds();
  }

  void draw(const RenderJob& job) {
    constexpr int kFramesToConverge = 24;
    const int frames = job.frames.value_or(app().drawer()->photoProgress() < 1 ? 1 : kFramesToConverge);
    std::array<vec2, static_cast<size_t>(sound::kSampleRate * kTimeStep)> samples;
    std::optional<sound::WavWriter> wav;
    if (!job.sound.empty()) wav.emplace(job.sound, frames * samples.size());
    ProgressBar bar("drawing");
    for (int frame = 0; frame < frames; ++frame) {
      const Stopwatch watch;
      app().world().shift(job.move);
      if (isReplay_) step(kTimeStep, false), awaitDetail();  // So that no picture depends on what has arrived.
      for (step(isReplay_ ? 0 : kTimeStep, true); app().drawer()->photoProgress() < 1; step(0, true))
        bar.show((frame + app().drawer()->photoProgress()) / frames);
      frameTimes_.push_back(watch.milliseconds());
      if (app().world().readiness() == app::Readiness::Holes) ++incomplete_;
      for (const gpu::PassTime& pass : app().drawer()->passTimes()) passTimes_[pass.name].push_back(pass.milliseconds);
      if (job.everyFrame) savePicture(framePath(job.output, frame), picture());
      if (wav) {
        app().mixer().mix(samples);
        wav->write(samples);
      }
      bar.show(static_cast<double>(frame + 1) / frames);
    }
    if (wav) wav->keep();
  }

  Image picture() {
    if (!texture_) return app().drawer()->picture();
    Image image;
    host_.device().read(*texture_, [&](Image read) { image = std::move(read); });
    host_.device().finish();
    if (image.pixels.empty()) throw std::runtime_error("the GPU did not return the picture");
    return image;
  }

  Json stats() {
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

 private:
  app::App& app() { return host_.app(); }

  void awaitDetail() {
    for (; app().world().readiness() != app::Readiness::Whole; step(0, false))
      std::this_thread::sleep_for(kLoadPollInterval);
  }

  void step(double seconds, bool draws) {
    const ThreadStopwatch watch;
    app().update(seconds, size_);
    const bool drew = draws && app().draw({size_, texture_ ? &*texture_ : nullptr});
    const double task = watch.milliseconds() - (drew ? app().drawer()->mainThreadInPasses() : 0);
    if (firstFrameAt_ > 0) longestTask_ = std::max(longestTask_, task);
    if (texture_) host_.device().finish();
    host_.checkDevice();
    if (firstFrameAt_ == 0 && drew && app().shown()) firstFrameAt_ = sinceProcessStart();
    for (const app::Effect& effect : app().takeEffects()) warn(effect.text);
  }

  Host host_;
  ivec2 size_;
  bool isReplay_;
  std::optional<gpu::Texture> texture_;  ///< Unless the CPU draws.
  double firstFrameAt_ = 0;
  double loadedAt_ = 0;
  double settling_ = 0;
  double longestTask_ = 0;
  int incomplete_ = 0;
  std::vector<double> frameTimes_;
  std::map<std::string, std::vector<double>> passTimes_;
};

/// The game gets the recording's seed and options.
void addReplay(const std::string& path, app::Destination& place) {
  const app::WorldKind* kind = findKind(offeredWorlds(), place);
  if (kind != nullptr && !kind->isGame) refuse("only a game can be replayed, and {} is none", kind->name);
  const std::string text = decodeText(readFile(path, runtime::kMostRecordingBytes), path);
  place.replay = std::make_shared<runtime::Replay>(runtime::Replay::read(text, path));
  std::ranges::for_each(place.options.applyLink(place.replay->opening.link), warn);
}

void render(const Arguments& arguments) {
  RenderJob job{.output = arguments.at(flagOf("output"))};
  for (const auto& [flag, value] : arguments) {
    if (flag == flagOf("stats")) job.stats = value;
    if (flag == flagOf("sound")) job.sound = value;
    if (flag == flagOf("every-frame")) job.everyFrame = value == "1";
    if (flag == flagOf("frames")) job.frames = static_cast<int>(parseNumbers(checkedValue(kFrames, value))[0]);
    if (flag == flagOf("move")) {
      const std::vector<double> metres = parseNumbers(checkedValue(kMove, value));
      job.move = {metres[0], metres[1], metres[2]};
    }
  }
  if (arguments.contains(flagOf("site-url"))) warn("ignored site-url, since render copies no link");
  Launch launch = launchFrom(arguments);
  if (const auto path = arguments.find(flagOf("replay")); path != arguments.end()) {
    addReplay(path->second, launch.place);
    launch.place.replayedSeconds = job.frames.value_or(0) * kTimeStep;
  }
  renderPicture(std::move(launch), job);
}

}  // namespace

void renderPicture(Launch launch, const RenderJob& job) {
  checkPictureFormat(job.output);
  checkWritable(job.output);
  if (!job.stats.empty()) checkWritable(job.stats);
  if (job.stats == job.output) refuse("the picture and the stats need different files");
  if (!job.sound.empty() && endingOf(job.sound) != ".wav")
    refuse("cannot save sound as {}; use a name that ends in .wav", excerpt(job.sound));
  if (!job.sound.empty()) checkWritable(job.sound);
  if (launch.place.options.number("render-scale") == 0) launch.place.options.set("render-scale", "1");
  Session session(launch);
  session.load(!job.stats.empty());
  session.settleLight();
  session.draw(job);
  if (!job.everyFrame || job.output != "-") savePicture(job.output, session.picture());
  if (!job.stats.empty()) writeFile(job.stats, session.stats().dump(2) + "\n");
}

Command renderCommand() {
  std::vector<Parameter> parameters{
      {"-o," + flagOf("output"), "OUT.png|jpg|exr", "Where to save the picture; - is standard output", true},
      {flagOf("every-frame"), "", "Also save each frame, for video: OUT-00001.png and on"},
      {flagOf("sound"), "OUT.wav", "Also save what is heard, for as long as the frames last"},
      {flagOf("replay"), "FILE", "Play a game's recording, and show its end, or its last --frames"},
      {flagOf("stats"), "OUT.json", "Where to save what was measured"}};
  for (const Option& option : {kFrames, kMove}) {
    parameters.push_back(parameterOf(option));
  }
  std::ranges::move(launchParameters(true), std::back_inserter(parameters));
  return {"render", "Save a picture, without a window", parameters, render, {}, kViewMemoryAdvice};
}

}  // namespace aleph::cli
