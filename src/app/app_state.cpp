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

Json describe(const TouchStick& stick) {
  Json described;
  described.set("x", stick.centre.x).set("y", stick.centre.y).set("radius", TouchStick::kRadius);
  return described.set("tiltX", stick.tilt.x).set("tiltY", stick.tilt.y);
}

void describeControls(std::string_view world, bool withHelp, Json& state) {
  Json::Array buttons;
  Json::Array help;
  for (const Control& control : controlTable()) {
    if (control.keys.empty() || !appliesTo(control.worlds, world)) continue;
    if (withHelp) help.push_back(Json().set("keys", control.keys).set("text", control.help));
    if (control.button.empty()) continue;
    const std::string hint = fmt::format("{} ({})", control.help, control.keys);
    buttons.push_back(Json().set("action", control.action).set("label", control.button).set("hint", hint));
  }
  state.set("buttons", std::move(buttons));
  if (withHelp) state.set("help", std::move(help));
}

}  // namespace

Json App::state() const {
  Json state;
  state.set("world", stage_->kind->name).set("title", stage_->kind->title).set("link", link()).set("shown", shown());
  Json::Array worlds;
  for (const WorldKind& kind : worlds_) {
    if (!kind.needsFile) worlds.push_back(Json().set("name", kind.name).set("title", kind.title));
  }
  state.set("worlds", std::move(worlds)).set("crosshair", input_.pointerLocked());
  const bool loading = !std::ranges::all_of(stage_->load.steps(), &LoadStep::finished);
  if (renderer_ && (loading || !shown())) state.set("loading", describe(stage_->load));
  describeControls(stage_->kind->name, helpOpen_, state);
  state.set("stickOffered", input_.stickOffered());
  if (const auto stick = input_.stick()) state.set("stick", describe(*stick));
  if (renderer_ && viewer_.isOn("perf")) state.set("perf", perf());
  if (viewer_.isOn("diag")) {
    Json::Array rows;
    for (const auto& [name, value] : diagnose(renderer_ ? &renderer_->device() : nullptr, platform_)) {
      rows.push_back(Json().set("name", name).set("value", value));
    }
    rows.push_back(Json().set("name", "profile").set("value", phone_ ? "phone" : "desktop"));
    state.set("diag", std::move(rows));
  }
  stage_->world->describe(state);
  return state;
}

Json App::perf() const {
  Json::Array rows;
  const auto add = [&](std::string_view name, const std::string& value) {
    rows.push_back(Json().set("name", name).set("value", value));
  };
  add("frame", fmt::format("{:.1f} ms, {:.0f} fps", frameMilliseconds_, 1000 / std::max(frameMilliseconds_, 1.0)));
  add("update", fmt::format("{:.1f} ms", updateMilliseconds_));
  for (const gpu::PassTime& pass : renderer_->passTimes()) add(pass.name, fmt::format("{:.1f} ms", pass.milliseconds));
  const double fixedScale = viewer_.number("render-scale");
  add("render scale", fmt::format("{:.2f}", fixedScale > 0 ? fixedScale : renderScale_.value()));
  add("draw calls", std::to_string(drawCalls_));
  add("GPU memory", fmt::format("{:.1f} MB", static_cast<double>(renderer_->device().ledger().sceneBytes) / 1e6));
  Json stats = Json::Object{};
  stage_->world->addStats(stats);
  for (auto [name, value] : std::get<Json::Object>(stats.value())) {
    std::ranges::replace(name, '_', ' ');
    add(name, value.dump());
  }
  return rows;
}

void App::logTimeline() {
  for (const std::string& line : stage_->load.takeTimeline()) outbox_->send({Effect::Kind::Log, "load: " + line});
}

}  // namespace aleph::app
