// What the shells show.
#include <fmt/format.h>

#include "app/app.h"
#include "app/diagnosis.h"

namespace aleph::app {
namespace {

Json describe(const LoadTracker& load) {
  Json::Array steps;
  for (const LoadStep& step : load.steps()) {
    steps.push_back(Json().set("name", step.name).set("done", step.done).set("total", step.total));
  }
  return Json().set("progress", static_cast<double>(load.progress())).set("steps", std::move(steps));
}

Json describePhoto(const FrameDrawer& drawer) {
  LoadTracker photo;
  const int samples = drawer.settings().photoSamples;
  photo.report("Tracing paths", static_cast<int>(drawer.photoProgress() * samples), samples);
  return describe(photo);
}

Json describe(const TouchStick& stick) {
  Json described;
  described.set("x", stick.centre.x).set("y", stick.centre.y).set("radius", TouchStick::kRadius);
  return described.set("tiltX", stick.tilt.x).set("tiltY", stick.tilt.y);
}

}  // namespace

void App::describeControls(Json& state) const {
  constexpr float kHintSeconds = 8;
  const Situation now = situation();
  const Keyboard& keyboard = input_.keyboard();
  Json::Array buttons;
  Json::Array help;
  for (const Control& control : now.controls) {
    const bool inHelp = overlay_ == Overlay::Help;
    if ((!inHelp && control.button.empty()) || !control.appliesIn(now)) continue;
    const std::string keys = keyboard.label(control.keys);
    if (inHelp && !keys.empty()) help.push_back(Json().set("keys", keys).set("text", control.help));
    if (control.button.empty()) continue;
    const std::string hint = keys.empty() ? std::string(control.help) : fmt::format("{} ({})", control.help, keys);
    const bool unmutes = control.action == "mute" && loudness_.isMuted();
    buttons.push_back(Json()
                          .set("action", unmutes ? "unmute" : control.action)
                          .set("label", unmutes ? "Sound" : control.button)
                          .set("hint", hint));
  }
  state.set("buttons", std::move(buttons));
  if (overlay_ == Overlay::Help) state.set("help", std::move(help)).set("sound", loudness_.describe());

  const auto practised = secondsPractised_.find(map() != nullptr ? "map" : stage_->kind->name);
  Json::Array hints;
  const bool isNew = practised == secondsPractised_.end() || practised->second < kHintSeconds;
  if (isNew && !now.isBuilding && !isInPhotoMode_ && (overlay_ == Overlay::None || overlay_ == Overlay::Map)) {
    for (const std::string_view hint : stage_->kind->controls.hintsFor(now, input_.device()))
      hints.emplace_back(keyboard.label(hint));
  }
  state.set("hints", std::move(hints)).set("hudHidden", hudHidden_).set("crosshair", input_.pointerLocked());
  state.set("stickOffered", input_.stickOffered());
  if (const auto stick = input_.stick()) state.set("stick", describe(*stick));
}

Json App::describeBookmarks() const {
  const Subject next = subject();
  Json bookmarks = Json().set("items", bookmarks_.describe()).set("namesKept", bookmarks_.namesKept());
  bookmarks.set("subject", Json().set("name", next.name).set("detail", next.detail));
  if (!nameError_.empty()) bookmarks.set("error", nameError_);
  return bookmarks;
}

Json App::state() const {
  Json state;
  state.set("world", stage_->kind->name).set("title", stage_->kind->title).set("shown", shown());
  Json::Array worlds;
  for (const WorldKind& kind : worlds_) {
    const std::string_view title = kind.shortTitle.empty() ? kind.title : kind.shortTitle;
    if (offers(kind)) worlds.push_back(Json().set("name", kind.name).set("title", title));
  }
  state.set("worlds", std::move(worlds));
  if (const auto other = hasPicture() ? std::nullopt : stage_->world->placeAfter("otherScale", place())) {
    const WorldKind* kind = findKind(worlds_, *other);
    if (kind != nullptr && offers(*kind)) state.set("otherScale", kind->name);
  }
  const bool loading = !std::ranges::all_of(stage_->load.steps(), &LoadStep::finished);
  if (hasPicture() && (loading || !shown())) state.set("loading", describe(stage_->load));
  if (isPhoto() && shown() && !loading && !stage_->shot && stage_->drawer->photoProgress() < 1)
    state.set("loading", describePhoto(*stage_->drawer));
  describeControls(state);
  describeSaves(state);
  if (overlay_ == Overlay::Bookmarks) state.set("bookmarks", describeBookmarks());
  if (stage_->world->steering() == Steering::None) state.set("bookmarked", bookmarks_.has(subject().identity));
  Json::Array faults;
  for (const std::string& fault : alert_) faults.emplace_back(asSentence(fault));
  if (!faults.empty()) state.set("alert", std::move(faults));
  if (hasPicture() && viewer_.isOn("perf")) state.set("perf", perf());
  if (viewer_.isOn("diag")) {
    Json::Array rows;
    for (const auto& [name, value] : diagnose(device_, platform_)) {
      rows.push_back(Json().set("name", name).set("value", value));
    }
    rows.push_back(Json().set("name", "profile").set("value", phone_ ? "phone" : "desktop"));
    state.set("diag", std::move(rows));
  }
  stage_->world->describe(state);
  if (isInPhotoMode_) state.set("build", describePhotoMode());
  if (stage_->wayfinder) stage_->wayfinder->describe(state);
  if (map() != nullptr) {
    for (const char* ofTheView : {"hour", "place", "loading", "build"}) state.erase(ofTheView);
  }
  return state;
}

Json App::perf() const {
  Json::Array rows;
  const auto add = [&](std::string_view name, const std::string& value) {
    rows.push_back(Json().set("name", name).set("value", value));
  };
  add("frame", fmt::format("{:.1f} ms, {:.0f} fps", frameMilliseconds_, 1000 / std::max(frameMilliseconds_, 1.0)));
  add("update", fmt::format("{:.1f} ms", updateMilliseconds_));
  for (const gpu::PassTime& pass : stage_->drawer->passTimes())
    add(pass.name, fmt::format("{:.1f} ms", pass.milliseconds));
  add("quality", nameOf(stage_->quality));
  add("render scale", fmt::format("{:.2f}", pacing_.scale()));
  add("draw calls", std::to_string(drawCalls_));
  add("scene memory", fmt::format("{:.1f} MB", static_cast<double>(sceneBytes()) / 1e6));
  Json stats = Json::Object{};
  stage_->world->addStats(stats);
  for (auto [name, value] : std::get<Json::Object>(stats.value())) {
    std::ranges::replace(name, '_', ' ');
    add(name, value.dump());
  }
  return rows;
}

}  // namespace aleph::app
