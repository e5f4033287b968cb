// The frame loop, and opening worlds.
#include "app/app.h"

#include "core/error.h"

namespace aleph::app {
namespace {

constexpr double kLongestStep = 0.25;  // Seconds. After a longer stall, the world lags and does not leap.
constexpr double kAdoptionMilliseconds = 2;
constexpr double kHiddenAdoptionMilliseconds = 12;
constexpr double kHiddenDrawMilliseconds = 400;

bool isPhone(const Options& options, const Platform& platform, const gpu::Device* device) {
  constexpr uint64_t kDesktopStorageBytes = 512 << 20;
  if (options.has("profile")) return options.text("profile") == "phone";
  if (options.isOn("full")) return false;
  return platform.touchOnly || (device != nullptr && !device->adapter().software &&
                                device->adapter().mostStorageBytes < kDesktopStorageBytes);
}

Quality qualityOf(const Options& options, bool phone, const gpu::Device* device) {
  const std::string asked = options.text("quality");
  if (asked == "medium") return Quality::Medium;
  const bool weak = phone || device == nullptr || device->adapter().software;
  return asked == "high" || (asked.empty() && !weak) ? Quality::High : Quality::Low;
}

}  // namespace

App::App(std::span<const WorldKind> worlds, const Options& viewer, gpu::Device* device, Platform platform)
    : worlds_(worlds),
      platform_(platform),
      viewer_(viewer),
      phone_(isPhone(viewer_, platform, device)),
      quality_(qualityOf(viewer_, phone_, device)),
      cache_(viewer_.isOn("no-cache") ? nullptr : platform.cache),
      jobs_(platform.cores == 0 ? 0 : viewer_.integer("threads", platform.cores)) {
  if (device != nullptr) renderer_ = std::make_unique<render::Renderer>(*device, quality_);
}

App::App(std::span<const WorldKind> worlds, Place place, gpu::Device* device, Platform platform)
    : App(worlds, place.options, device, platform) {
  open(std::move(place));
}

App::App(std::span<const WorldKind> worlds, std::string_view link, gpu::Device* device, Platform platform)
    : App(worlds, readLeniently(link).options, device, platform) {
  for (std::string& warning : readLeniently(link).warnings) notice(std::move(warning));
  openOrFallBack({viewer_});
}

App::~App() { cache_.update(); }  // Hands the last entries to the storage.

void App::setDevice(gpu::Device* device) {
  Place present = place();
  stage_.reset();
  renderer_ = device != nullptr ? std::make_unique<render::Renderer>(*device, quality_) : nullptr;
  open(std::move(present));
}

const WorldKind& App::kindOf(const Place& place) const {
  const std::string name = place.options.text("world");
  std::string choices;
  for (const WorldKind& kind : worlds_) {
    if (place.file ? kind.opens(place.file->name) : name.empty() || name == kind.name) {
      if (kind.needsFile && !place.file) refuse("the world {} shows a file; open a {} file", name, kind.fileEnding);
      return kind;
    }
    const std::string_view choice = place.file ? kind.fileEnding : (kind.needsFile ? "" : kind.name);
    if (!choice.empty()) choices += fmt::format("{}{}", choices.empty() ? "" : " or ", choice);
  }
  if (place.file) refuse("cannot open {}; use a {} file", excerpt(place.file->name), choices);
  refuse("there is no world {}; use {}", excerpt(name), choices);
}

void App::open(Place place) {
  auto stage = std::make_unique<Stage>();
  stage->kind = &kindOf(place);
  stage->opened = std::move(place);
  stage->opened.options.set("world", stage->kind->name);
  const WorldContext context{jobs_,           streamer_, stage->load, *outbox_, cache_, platform_.userData,
                             renderer_.get(), quality_,  phone_};
  stage->world = stage->kind->open(context, stage->opened);
  stage_ = std::move(stage);
}

// Some values can be judged only by their world, which does not say which one it refused.
void App::openOrFallBack(const Place& place) {
  std::vector<Place> fallbacks;
  Place bare = place;
  for (const Option& option : optionTable()) {
    if (option.scope != OptionScope::Place || !place.options.has(option.name)) continue;
    fallbacks.insert(fallbacks.begin(), place)->options.erase(option.name);
    if (option.name != "world") bare.options.erase(option.name);
  }
  fallbacks.insert(fallbacks.end() - (place.options.has("world") ? 1 : 0), bare);
  fallbacks.insert(fallbacks.begin(), place);
  for (const Place& candidate : fallbacks) {
    try {
      return open(candidate);
    } catch (const InputError& error) {
      if (&candidate == fallbacks.data()) notice(error.what());
    }
  }
  bare.options.erase("world");
  open(std::move(bare));
}

Place App::place() const {
  Place present = stage_->opened;
  stage_->world->writePlace(present);
  return present;
}

std::string App::link() const { return formatQuery(place().options.query(OptionScope::Place)); }

void App::restartClock() {
  stage_->tick.seconds = 0;
  stage_->cut = true;
}

void App::update(double seconds, ivec2 pictureSize) {
  const Stopwatch watch;
  frameMilliseconds_ = std::lerp(frameMilliseconds_, seconds * 1000, saturate(static_cast<float>(seconds) * 3));
  if (shown() && !stage_->cut && std::exchange(stage_->drew, false)) renderScale_.observe(seconds * 1000);
  const auto delta = static_cast<float>(std::min(seconds, kLongestStep));
  const Input::Taken taken = input_.take(stage_->kind->name, delta, world().steering());
  steer(taken);

  for (Storage* storage : {platform_.cache, platform_.userData}) {
    if (storage != nullptr) storage->poll();
  }
  cache_.update();
  const double budget = shown() ? kAdoptionMilliseconds : kHiddenAdoptionMilliseconds;
  if (jobs_.workers() == 0) jobs_.runPending(budget);
  streamer_.adopt(budget);
  Tick& tick = stage_->tick;
  tick.delta = shown() ? delta : 0;
  tick.seconds += tick.delta;
  tick.pictureSize = pictureSize;
  tick.perf = viewer_.isOn("perf");
  const bool steered = shown() && world().steering() != Steering::None;
  const render::View before = world().view();
  world().update(steered ? taken.controls : Controls{}, tick);
  const bool panelOpen = shown() && !steered;  // Typing should not wait for slow frames.
  const bool moved = world().view().differsFrom(before);
  stage_->stirred = stage_->stirred || moved || panelOpen || taken.controls.drag;
  renderScale_.notice(panelOpen || moved || isBusy(), seconds * 1000);
  streamer_.schedule();

  if (!shown() && (!renderer_ || world().readiness() != Readiness::Holes)) {
    stage_->shown = stage_->cut = true;
    stage_->load.mark("first picture");
  }
  if (viewer_.isOn("perf")) logTimeline();
  updateMilliseconds_ = std::lerp(updateMilliseconds_, watch.milliseconds(), 0.1);
}

bool App::isBusy() const {
  return renderer_ && renderer_->device().adapter().software && stage_->world->readiness() != Readiness::Whole;
}

bool App::rests() const {
  if (!shown() || stage_->cut || stage_->stirred || !stage_->sinceDrawn || !isBusy()) return false;
  return stage_->sinceDrawn->milliseconds() < kHiddenDrawMilliseconds;
}

bool App::draw(const gpu::Texture& picture) {
  if (!renderer_) return false;
  if (!shown() && stage_->sinceDrawn && stage_->sinceDrawn->milliseconds() < kHiddenDrawMilliseconds) return false;
  stage_->sinceDrawn.emplace();
  stage_->stirred = false;
  stage_->drew = true;
  const uint64_t drawCallsBefore = renderer_->device().ledger().drawCalls;
  render(picture);
  drawCalls_ = renderer_->device().ledger().drawCalls - drawCallsBefore;
  if (shown() && std::exchange(screenshotDue_, false)) takeScreenshot(picture.spec.size);
  return true;
}

void App::render(const gpu::Texture& picture) {
  constexpr double kLeastScale = 0.1;
  const double fixedScale = viewer_.number("render-scale");
  const double scale = fixedScale > 0 ? std::max(fixedScale, kLeastScale) : renderScale_.value();
  render::Renderer::Request request{.view = world().view(),
                                    .seconds = stage_->tick.seconds,
                                    .scale = static_cast<float>(shown() ? scale : kLeastScale),
                                    .timed = viewer_.isOn("perf")};
  request.view.cut = std::exchange(stage_->cut, false) || request.view.cut;
  renderer_->render(request, picture, [&](render::Frame& frame) { world().draw(frame); });
}

// A window's own texture cannot be read on every platform, so the frame is drawn once more.
void App::takeScreenshot(ivec2 size) {
  gpu::Device& device = renderer_->device();
  const gpu::Texture picture = device.createPicture(size);
  render(picture);
  device.read(picture, [outbox = outbox_, name = fmt::format("aleph-{}.png", stage_->kind->name)](Image image) {
    outbox->send({.kind = Effect::Kind::SavePicture, .fileName = name, .picture = std::move(image)});
  });
}

}  // namespace aleph::app
