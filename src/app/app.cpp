// The frame loop.
#include "app/app.h"

namespace aleph::app {
namespace {

constexpr double kLongestStep = 0.25;  // Seconds. After a longer stall, the world lags and does not leap.
constexpr double kAdoptionMilliseconds = 2;
constexpr double kHiddenAdoptionMilliseconds = 12;
constexpr double kHiddenDrawMilliseconds = 400;
constexpr float kHiddenScale = 0.1f;
constexpr float kTurntableSpeed = 30;  // Degrees a second.
constexpr int kFramesToConverge = 48;  // A twentieth of the picture is then left from before the rest.

bool isPhone(const Options& options, const Platform& platform, const gpu::Device* device) {
  constexpr uint64_t kDesktopStorageBytes = 512 << 20;
  if (options.has("profile")) return options.text("profile") == "phone";
  if (options.isOn("full")) return false;
  return platform.touchOnly || (device != nullptr && !device->adapter().software &&
                                device->adapter().mostStorageBytes < kDesktopStorageBytes);
}

}  // namespace

App::App(std::span<const WorldKind> worlds, const Options& viewer, gpu::Device* device, const Platform& platform)
    : worlds_(worlds),
      platform_(platform),
      viewer_(viewer),
      device_(device),
      phone_(isPhone(viewer_, platform, device)),
      cache_(viewer_.isOn("no-cache") ? nullptr : platform.cache),
      jobs_(platform.cores == 0 ? 0 : viewer_.integer("threads", platform.cores)),
      pacing_(viewer_, device, cache_, phone_, platform.live, platform.setback) {
  if (platform.touchOnly) input_.assumeDevice(InputDevice::Touch);
  if (platform.live) bookmarks_.refresh();
  if (platform.onDrawn && jobs_.workers() > 0) sideThread_.emplace(platform.onDrawn);
}

App::App(std::span<const WorldKind> worlds, const Destination& place, gpu::Device* device, const Platform& platform)
    : App(worlds, place.options, device, platform) {
  open(place);
}

App::App(std::span<const WorldKind> worlds, std::string_view link, gpu::Device* device, const Platform& platform)
    : App(worlds, readLeniently(link).options, device, platform) {
  alert_ = readLeniently(link).warnings;
  openOrFallBack({viewer_});
}

// Hands the last strokes, the view and the cache's last entries to the storage.
App::~App() {
  if (stage_ && stage_->save) stage_->save->keep([this] { return place().options; });
  leaveSave();
  cache_.update();
}

void App::setDevice(gpu::Device* device, Setback setback) {
  awaitFrame();
  const Destination present = place();
  stage_.reset();
  device_ = device;
  pacing_ = Pacing(viewer_, device, cache_, phone_, platform_.live, setback);
  open(present);
}

void App::restartClock() {
  stage_->tick.seconds = 0;
  stage_->cut = true;
  if (hasPicture()) stage_->drawer->forgetLight();
}

float App::settleLight() {
  render::FrameRequest request{view(), stage_->tick.seconds};
  request.view.cut = true;
  return stage_->drawer->settleLight(world(), request, stage_->tick.pictureSize);
}

render::View App::view() const {
  render::View view = stage_->world->view();
  stage_->viewfinder.applyTo(view);
  return view;
}

Situation App::situation() const {
  if (overlay_ == Overlay::Map) return {stage_->controls, Steering::Map};
  const Steering steering =
      overlay_ == Overlay::Bookmarks || overlay_ == Overlay::Saves ? Steering::None : stage_->world->steering();
  return {stage_->controls, steering, hasPicture(), stage_->world->isBuilding() && !isInPhotoMode_};
}

void App::update(double seconds, ivec2 pictureSize) {
  awaitFrame();
  const Stopwatch watch;
  frameMilliseconds_ = std::lerp(frameMilliseconds_, seconds * 1000, saturate(static_cast<float>(seconds) * 3));
  if (shown() && !stage_->cut && std::exchange(stage_->drew, false) && !stage_->usualDrawer && !stage_->shot) {
    pacing_.observe(stage_->kind->name, seconds * 1000, world().readiness() == Readiness::Whole);
  }
  answerInput();
  const bool mayReopen = !shown() || (situation().steering != Steering::None && map() == nullptr &&
                                      !isInPhotoMode_);  // Not while one reads or types.
  if (mayReopen && pacing_.qualityFor(stage_->kind->name, stage_->kind->isTraced) != stage_->quality) open(place());
  windowSize_ = pictureSize;
  if (stage_->shot) pictureSize = stage_->shot->size();
  serveStorageAndWorkers();
  if (stage_->save && stage_->save->takeArrival()) open(stage_->opened);
  map() != nullptr ? advanceMap(seconds, pictureSize) : advanceWorld(seconds, pictureSize);
  chooseDrawer();
  keepSave();
  mixer_.hear(world().takeSound(), loudness_.level());
  if (stage_->wayfinder) stage_->wayfinder->follow(world().bearings().value());
  if (hasPicture()) streamer_.schedule(shown() && stage_->stirred && isBusy());  // Else nothing made could be seen.

  if (!shown() && (!hasPicture() || world().readiness() != Readiness::Holes)) {
    stage_->shown = stage_->cut = true;
    if (hasPicture()) stage_->drawer->forgetLight();
    stage_->load.mark("first picture");
  }
  if (viewer_.isOn("perf")) {
    for (const std::string& line : stage_->load.takeTimeline()) outbox_->send({Effect::Kind::Log, "load: " + line});
  }
  updateMilliseconds_ = std::lerp(updateMilliseconds_, watch.milliseconds(), 0.1);
}

void App::serveStorageAndWorkers() {
  for (Storage* storage : {platform_.cache, platform_.userData}) {
    if (storage != nullptr) storage->poll();
  }
  cache_.update();
  const double budget = shown() ? kAdoptionMilliseconds : kHiddenAdoptionMilliseconds;
  if (jobs_.workers() == 0) jobs_.runPending(budget);
  streamer_.adopt(budget);
}

void App::advanceWorld(double seconds, ivec2 pictureSize) {
  const auto delta = static_cast<float>(std::min(seconds, kLongestStep));
  Controls controls = input_.takeControls(situation(), delta);
  if (stage_->shot) controls = {};
  const bool steered = shown() && situation().steering != Steering::None;
  const bool panelOpen = shown() && !steered;  // Typing should not wait for slow frames.
  float& practised = secondsPractised_[stage_->kind->name];
  if (steered && (practised > 0 || controls.move != vec3(0) || controls.turn != vec2(0))) practised += delta;

  Tick& tick = stage_->tick;
  const bool resized = std::exchange(tick.pictureSize, pictureSize) != pictureSize;
  tick.delta = shown() ? delta : 0;
  const bool posesForPhoto = (isPhoto() || isInPhotoMode_) && platform_.live;
  tick.clockDelta = isStill() || posesForPhoto ? 0 : tick.delta;
  tick.seconds += tick.clockDelta;
  stage_->secondsUndrawn += tick.delta;
  tick.perf = viewer_.isOn("perf");
  tick.fieldOfView = stage_->viewfinder.fieldOfView();
  tick.parallelAt = view().parallelAt;
  tick.isPosing = isInPhotoMode_;
  if (platform_.live && stage_->opened.options.isOn("turntable")) turn(kTurntableSpeed * tick.clockDelta);
  controls.turn.x += std::exchange(turnDue_, 0);
  const render::View before = view();
  world().update(steered ? controls : Controls{}, tick);
  autofocus();
  const render::View after = view();

  const bool moved = after.differsFrom(before);
  stage_->stirred = stage_->stirred || moved || panelOpen || controls.drag || controls.drawing;
  pacing_.renderScale().notice(panelOpen || moved || isBusy(), seconds * 1000);
  const bool pointed = steered && std::exchange(stage_->pointer, controls.pointer) != controls.pointer;
  stage_->stirred = stage_->stirred || (pointed && world().isBuilding());
  const bool changes = after.cut || after.sky != before.sky || (world().isAnimated() && !posesForPhoto) ||
                       (hasPicture() && stage_->drawer->isRefining());
  if (moved || pointed || resized || changes || world().readiness() != Readiness::Whole) stage_->stillFrames = 0;
}

// The world waits behind the map, unless it has yet to be shown.
void App::advanceMap(double seconds, ivec2 pictureSize) {
  const auto delta = static_cast<float>(std::min(seconds, kLongestStep));
  const Controls controls = input_.takeControls(situation(), delta);
  if (!shown()) advanceWorld(0, pictureSize);
  if (controls.pan != vec2(0) || controls.zoom != 0 || secondsPractised_.contains("map"))
    secondsPractised_["map"] += delta;
  const float inkScale = std::clamp(static_cast<float>(pictureSize.y) / input_.size().y, 1.0f, 3.0f);
  if (stage_->wayfinder->steerMap(controls, delta, pictureSize, inkScale) || !map()->isWhole()) stage_->stillFrames = 0;
}

void App::drawMap(DrawTarget target) {
  stage_->drawer->show(map()->picture(), target);
  stage_->stillFrames = map()->isWhole() ? kFramesToConverge : 0;
  stage_->hasNewPicture = target.texture == nullptr;
  if (std::exchange(screenshotDue_, false)) pictureSaver("map")(*map()->picture());
}

bool App::isBusy() const {
  if (map() != nullptr) return false;
  const bool sharesCores = hasPicture() && (stage_->drawer->isOnCpu() || device_->adapter().software);
  return sharesCores && stage_->world->readiness() != Readiness::Whole;
}

bool App::rests() const {
  if (!shown() || stage_->cut || stage_->stirred || !stage_->sinceDrawn || !isBusy()) return false;
  return stage_->sinceDrawn->milliseconds() < kHiddenDrawMilliseconds;
}

bool App::isStill() const {
  return platform_.live && stage_->stillFrames >= kFramesToConverge && !screenshotDue_ && !stage_->shot &&
         !viewer_.isOn("perf");
}

uint64_t App::sceneBytes() const {
  return (device_ != nullptr ? device_->ledger().sceneBytes : 0) + stage_->world->bytesOutsideGpu();
}

bool App::draw(DrawTarget target) {
  if (!hasPicture()) return false;
  if (map() != nullptr) {
    // One that has only just been opened has no picture before the next update.
    if (map()->picture()->size == target.size) drawMap(target);
    return map()->picture()->size == target.size;
  }
  if (!shown() && stage_->sinceDrawn && stage_->sinceDrawn->milliseconds() < kHiddenDrawMilliseconds) return false;
  const bool isHidden = stage_->shot && !stage_->shot->isOnCpu();
  if (stage_->shot) {
    drawShot(target);
  } else {
    isStill() ? stage_->drawer->repeat(target) : drawWorld(target);
  }
  return !isHidden;
}

void App::drawWorld(DrawTarget target) {
  stage_->sinceDrawn.emplace();
  stage_->stirred = false;
  stage_->drew = true;
  if (pacing_.renderScale().resting() || situation().steering == Steering::None) ++stage_->stillFrames;
  if (sideThread_ && target.texture == nullptr) {
    sideThread_->start(stage_->drawer->begin(world(), nextRequest(), target));
    hasFrameOut_ = true;
    return;
  }
  const auto drawCallsSoFar = [this] { return device_ != nullptr ? device_->ledger().drawCalls : 0; };
  const uint64_t drawCallsBefore = drawCallsSoFar();
  stage_->drawer->draw(world(), nextRequest(), target);
  drawCalls_ = drawCallsSoFar() - drawCallsBefore;
  afterFrame(target);
}

render::FrameRequest App::nextRequest() {
  render::FrameRequest request{.view = view(),
                               .seconds = stage_->tick.seconds,
                               .scale = kHiddenScale,
                               .timed = viewer_.isOn("perf"),
                               .elapsed = std::min(std::exchange(stage_->secondsUndrawn, 0), 1.0f),
                               .isLive = platform_.live};
  if (stage_->shot) {
    request.scale = isPhoto() ? kHiddenScale : 1;  // Until its paths are traced, only its light is wanted.
    request.isLive = false;
  } else if (shown()) {
    pacing_.prepare(request);
  }
  request.view.cut = std::exchange(stage_->cut, false) || request.view.cut;
  return request;
}

void App::awaitFrame() {
  if (!std::exchange(hasFrameOut_, false)) return;
  sideThread_->await();
  stage_->drawer->end(world());
  drawCalls_ = 0;
  afterFrame({});
}

bool App::collectPicture() {
  awaitFrame();
  return std::exchange(stage_->hasNewPicture, false);
}

void App::afterFrame(DrawTarget target) {
  stage_->hasNewPicture = target.texture == nullptr;
  const bool isLit =
      world().scene() != nullptr && world().readiness() == Readiness::Whole && !stage_->drawer->isRefining();
  if (isLit && !std::exchange(stage_->wasLit, true)) stage_->load.mark("the light has settled");
  if (shown() && std::exchange(screenshotDue_, false)) takeScreenshot(target);
  if (stage_->shot) return advanceShot();
  if (platform_.live && view().lens.cutsOut && isPhoto() && stage_->drawer->photoProgress() == 1)
    stage_->drawer->show(std::make_shared<Image>(overWhite(stage_->drawer->picture())), target);
}

}  // namespace aleph::app
