#include "cli/render_command.h"

#include <filesystem>

#include "cli/batch.h"
#include "cli/film_writer.h"
#include "cli/option_flags.h"
#include "cli/progress_bar.h"
#include "cli/render_session.h"
#include "cli/text_file.h"
#include "core/error.h"
#include "core/files.h"
#include "runtime/recording.h"
#include "sound/wav_writer.h"

namespace aleph::cli {
namespace {

constexpr double kTimeStep = RenderSession::kTimeStep;
constexpr int kFramesToConverge = 24;
constexpr int kFramesOfAFilm = 240;
constexpr size_t kMostPathBytes = size_t{16} << 20;

// clang-format off
constexpr Option kFrames{"frames", Option::Kind::Integer, "N", "Frames to draw, at 60 a second; a picture shows the last", "", 1, 1e6};
constexpr Option kMove{"move", Option::Kind::Numbers, "X,Y,Z", "Metres to shift the camera each frame", "", -1e6, 1e6};
constexpr Option kTurn{"turn", Option::Kind::Number, "DEGREES", "How far to turn the view each frame, to the right", "", -360, 360};
constexpr Option kTo{"to", Option::Kind::Choice, "png|jpg|exr|mp4|webm", "What to save in a folder", "png"};
// clang-format on

/// "out.png" becomes "out-00001.png" for the first. Standard output takes one frame after another.
std::string framePath(std::filesystem::path output, int frame) {
  if (output == "-") return output.string();
  return output
      .replace_filename(fmt::format("{}-{:05}{}", output.stem().string(), frame + 1, output.extension().string()))
      .string();
}

bool isStill(const RenderJob& job, const Options& options) {
  return !job.frames && !job.turn && job.path.empty() && job.move == dvec3(0) && !job.everyFrame && job.sound.empty() &&
         !options.isOn("turntable") && !FilmWriter::isFilm(job.output);
}

int framesOf(const RenderJob& job, bool isTurntable, bool isPhoto) {
  if (job.frames) return *job.frames;
  if (!job.path.empty()) return static_cast<int>(std::lround(job.path.back().seconds / kTimeStep)) + 1;
  if (isTurntable || FilmWriter::isFilm(job.output)) return kFramesOfAFilm;
  return isPhoto ? 1 : kFramesToConverge;
}

std::optional<CameraPath> pathThrough(std::span<const Waypoint> waypoints, const app::World& world) {
  if (waypoints.empty()) return {};
  std::vector<double> times;
  std::vector<app::Vantage> vantages;
  for (const auto& [seconds, link, line] : waypoints) {
    try {
      vantages.push_back(world.vantageOf(link));
    } catch (const InputError& error) {
      refuse("line {} of the path: {}", line, error.what());
    }
    times.push_back(seconds);
  }
  return CameraPath(std::move(times), vantages);
}

void drawFrames(RenderSession& session, const RenderJob& job, const app::Destination& place, FilmWriter* film) {
  app::App& app = session.app();
  const bool isTurntable = place.options.isOn("turntable");
  const int frames = framesOf(job, isTurntable, session.isPhoto());
  const float turn = isTurntable ? 360.0f / static_cast<float>(frames) : job.turn.value_or(0);
  const std::optional<CameraPath> path = pathThrough(job.path, app.world());
  const bool awaitsDetail = place.replay || path || film != nullptr;
  std::array<vec2, static_cast<size_t>(sound::kSampleRate * kTimeStep)> samples;
  std::optional<sound::WavWriter> wav;
  if (!job.sound.empty()) wav.emplace(job.sound, frames * samples.size());

  // Each frame builds on those before it, so the first gets some that are not kept. A round then has no seam.
  const int leadIn = (film != nullptr || isTurntable || path) && !session.isPhoto() ? kFramesToConverge : 0;
  app.turn(-turn * static_cast<float>(leadIn));
  ProgressBar bar("drawing");
  for (int frame = -leadIn; frame < frames; ++frame) {
    if (frame >= 0) app.world().shift(job.move);
    if (path) app.world().hold(path->at(job.path.back().seconds * frame / std::max(frames - 1, 1)));
    app.turn(turn);
    session.drawFrame(frame >= 0 ? kTimeStep : 0, awaitsDetail,
                      [&](double share) { bar.show((frame + share) / frames); });
    if (frame < 0) continue;
    if (job.everyFrame) savePicture(framePath(job.output, frame), session.pictureFor(job.output));
    if (wav || film != nullptr) app.mixer().mix(samples);
    if (wav) wav->write(samples);
    if (film != nullptr) film->add(session.image(), samples);
    bar.show(static_cast<double>(frame + 1) / frames);
  }
  if (wav) wav->keep();
}

/// The game gets the recording's seed and options.
void addReplay(const std::string& path, app::Destination& place) {
  const app::WorldKind* kind = findKind(offeredWorlds(), place);
  if (kind != nullptr && !kind->isGame) refuse("only a game can be replayed, and {} is none", kind->name);
  const std::string text = decodeText(readFile(path, runtime::kMostRecordingBytes), path);
  place.replay = std::make_shared<runtime::Replay>(runtime::Replay::read(text, path));
  std::ranges::for_each(place.options.applyLink(place.replay->opening.link), warn);
}

RenderJob jobOf(const Arguments& arguments) {
  RenderJob job;
  for (const auto& [flag, value] : arguments) {
    if (flag == flagOf("stats")) job.stats = value;
    if (flag == flagOf("sound")) job.sound = value;
    if (flag == flagOf("every-frame")) job.everyFrame = value == "1";
    if (flag == flagOf("frames")) job.frames = integerOf(arguments, kFrames);
    if (flag == flagOf("turn")) job.turn = static_cast<float>(parseNumbers(checkedValue(kTurn, value))[0]);
    if (flag == flagOf("path")) job.path = readWaypoints(readTextFile(value, kMostPathBytes), value);
    if (flag == flagOf("move")) {
      const std::vector<double> metres = parseNumbers(checkedValue(kMove, value));
      job.move = {metres[0], metres[1], metres[2]};
    }
  }
  return job;
}

void render(const Arguments& given) {
  RenderJob job = jobOf(given);
  if (given.contains(flagOf("site-url"))) warn("ignored site-url, since render copies no link");
  const bool hasTarget = given.contains(kTarget);
  if (!hasTarget && job.path.empty()) refuse("{} is required; see --help", kTarget);
  const std::string& output = given.at(flagOf("output"));
  forEachInput(hasTarget ? given.at(kTarget) : "", output, "." + valueOf(given, kTo),
               [&](const std::string& target, const std::string& path) {
                 if (path != output && !(job.stats.empty() && job.sound.empty()))
                   refuse("--stats and --sound name one file each, so they do not go with a folder");
                 Arguments arguments = given;
                 if (hasTarget) arguments[kTarget] = target;
                 Launch launch = launchFrom(arguments, job.path.empty() ? Options{} : job.path.front().link);
                 if (const auto replay = arguments.find(flagOf("replay")); replay != arguments.end()) {
                   addReplay(replay->second, launch.place);
                   launch.place.replayedSeconds = job.frames.value_or(0) * kTimeStep;
                 }
                 job.output = path;
                 renderPicture(std::move(launch), job);
               });
}

void check(const RenderJob& job, const Options& options) {
  checkPictureFormat(job.output);
  checkWritable(job.output);
  if (!job.stats.empty()) checkWritable(job.stats);
  if (job.stats == job.output) refuse("the picture and the stats need different files");
  if (!job.sound.empty() && endingOf(job.sound) != ".wav")
    refuse("cannot save sound as {}; use a name that ends in .wav", excerpt(job.sound));
  if (!job.sound.empty()) checkWritable(job.sound);
  if (job.everyFrame && FilmWriter::isFilm(job.output))
    refuse("--every-frame saves pictures; leave it out, or end the name with .png");
  const int steerers = (job.turn ? 1 : 0) + (options.isOn("turntable") ? 1 : 0) + (job.path.empty() ? 0 : 1);
  if (steerers > 1) refuse("--turn, --turntable and --path each steer the camera; give one of them");
}

}  // namespace

void renderPicture(Launch launch, const RenderJob& job) {
  Options& options = launch.place.options;
  check(job, options);
  std::optional<FilmWriter> film;
  if (FilmWriter::isFilm(job.output)) film.emplace(job.output, RenderSession::kFramesASecond);
  if (options.number("render-scale") == 0) options.set("render-scale", "1");
  if (film && !options.has("quality")) options.set("quality", "high");  // Lower ones leave out pixels in motion.
  const app::WorldKind* kind = findKind(offeredWorlds(), launch.place);
  if (kind != nullptr && kind->name == "vox" && isStill(job, options)) {
    const auto isGiven = [&](const char* name) { return options.has(name); };
    if (std::ranges::none_of(std::array{"quality", "tracer", "steps"}, isGiven)) options.set("quality", "photo");
    if (!isGiven("frame")) options.set("frame", "0");
  }
  RenderSession session(launch);
  session.load(!job.stats.empty());
  session.settleLight();
  drawFrames(session, job, launch.place, film ? &*film : nullptr);
  if (film) {
    film->keep();
  } else if (!job.everyFrame || job.output != "-") {
    savePicture(job.output, session.pictureFor(job.output));
  }
  if (!job.stats.empty()) writeFile(job.stats, session.stats().dump(2) + "\n");
}

Command renderCommand() {
  std::vector<Parameter> parameters{
      {"-o," + flagOf("output"), "OUT.png|jpg|exr|mp4|webm",
       "Where to save it; - is standard output, and many files need a folder", true},
      {flagOf("every-frame"), "", "Also save each frame: OUT-00001.png and on"},
      {flagOf("sound"), "OUT.wav", "Also save what is heard, for as long as the frames last"},
      {flagOf("path"), "FILE", "Fly smoothly through its lines, each with seconds and a link"},
      {flagOf("replay"), "FILE", "Play a game's recording, and show its end, or its last --frames"},
      {flagOf("stats"), "OUT.json", "Where to save what was measured"}};
  for (const Option& option : {kFrames, kMove, kTurn, kTo}) {
    parameters.push_back(parameterOf(option));
  }
  std::ranges::move(launchParameters(true), std::back_inserter(parameters));
  return {"render", "Save a picture or a film, without a window", parameters, render, {}, kViewMemoryAdvice};
}

}  // namespace aleph::cli
