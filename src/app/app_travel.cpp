// Opening worlds, going from place to place, and finding the way back.
#include <fmt/ranges.h>

#include "app/app.h"
#include "core/error.h"
#include "core/text.h"

namespace aleph::app {
namespace {

constexpr size_t kLongestTrail = 32;  // A place that only a file can name holds a megabyte.

std::string eitherOf(std::span<const std::string_view> words) { return fmt::to_string(fmt::join(words, " or ")); }

}  // namespace

const WorldKind& App::kindOf(const Destination& place) const {
  const std::string name = place.options.text("world");
  if (const WorldKind* kind = findKind(worlds_, place)) {
    if (kind->needsFile && !place.file)
      refuse("the world {} shows a file; open a {} file", name, eitherOf(split(kind->fileEndings, ' ')));
    return *kind;
  }
  std::vector<std::string_view> known;
  for (const WorldKind& kind : worlds_) {
    const std::string_view words = place.file ? kind.fileEndings : (kind.needsFile ? "" : kind.name);
    if (!words.empty()) std::ranges::copy(split(words, ' '), std::back_inserter(known));
  }
  const std::string choices = eitherOf(known);
  if (place.file) refuse("cannot open {}; use a {} file", excerpt(place.file->name), choices);
  refuse("there is no world {}; use {}", excerpt(name), choices);
}

bool App::offers(const WorldKind& kind) const {
  return !kind.needsFile && (device_ != nullptr || !kind.needsPicture || (kind.isTraced && platform_.takesImages));
}

Destination App::place() const {
  Destination present = stage_->opened;
  present.marks = present.panels = {};
  stage_->world->writePlace(present);
  if (stage_->save) stage_->save->writePlace(present);
  if (overlay_ != Overlay::None) present.panels.set("overlay", kOverlayNames[static_cast<size_t>(overlay_)]);
  return present;
}

DrawerSettings App::photoSettings(const Stage& stage) const {
  const Options& options = stage.opened.options;
  return {Quality::Low, true, phone_, options.integer("samples"), options.isOn("denoise")};
}

std::shared_ptr<FrameDrawer> App::drawerFor(const Stage& stage) {
  const bool isTraced = stage.kind->isTraced;
  if (device_ == nullptr && !(isTraced && platform_.takesImages)) return nullptr;
  const Options& options = stage.opened.options;
  const bool prefersCpu =
      device_ == nullptr || (options.has("tracer") ? options.text("tracer") == "cpu" : device_->adapter().software);
  const DrawerSettings settings = isTraced && options.text("quality") == "photo"
                                      ? photoSettings(stage)
                                      : DrawerSettings{stage.quality, isTraced && prefersCpu, phone_};
  if (stage_ && hasPicture() && stage_->drawer->settings() == settings) return stage_->drawer;
  return std::make_shared<FrameDrawer>(device_, jobs_, settings);
}

void App::open(const Destination& place) {
  awaitFrame();
  auto stage = std::make_unique<Stage>();
  stage->kind = &kindOf(place);
  stage->opened = place.seenBy(viewer_);
  stage->opened.options.set("world", stage->kind->name);
  stage->viewfinder = viewfinderFor(*stage->kind, stage->opened.options);
  leaveSave();
  if (stage->kind->isEditable) stage->save = saves_.open(stage->opened);
  if (stage->save) stage->save->applyTo(stage->opened.options);
  stage->quality = pacing_.qualityFor(stage->kind->name, stage->kind->isTraced);
  stage->controls = stage->kind->controls.table();
  stage->drawer = drawerFor(*stage);
  FrameDrawer* drawer = stage->drawer.get();
  const WorldContext context{.jobs = jobs_,
                             .streamer = streamer_,
                             .load = stage->load,
                             .outbox = *outbox_,
                             .keyboard = input_.keyboard(),
                             .cache = cache_,
                             .renderer = drawer != nullptr ? drawer->renderer() : nullptr,
                             .upload = [drawer](auto models) { return drawer == nullptr || drawer->upload(models); },
                             .quality = stage->quality,
                             .phone = phone_,
                             .prefersStillness = platform_.prefersStillness,
                             .save = stage->save.get(),
                             .userData = platform_.live ? platform_.userData : nullptr,
                             .kept = kept_};
  stage->world = stage->kind->open(context, stage->opened);
  if (auto bearings = stage->world->bearings()) stage->wayfinder.emplace(streamer_, jobs_, std::move(*bearings));
  isInPhotoMode_ = isInPhotoMode_ && stage->kind == stage_->kind;
  if (stage_) (lastPlaces_[stage_->kind->name] = this->place()).panels.set("overlay", {});
  stage_ = std::move(stage);
  input_.keyboard().claim(stage_->controls);
  if (drawer != nullptr) drawer->forgetScene();
  chooseDrawer();
  stage_->load.mark(fmt::format("opened at {} quality", nameOf(stage_->quality)));
  show(overlay_);
  pacing_.restart(stage_->kind->isTraced, stage_->quality);
}

// Some values can be judged only by their world, which does not say which one it refused.
void App::openOrFallBack(const Destination& place) {
  std::vector<Destination> fallbacks;
  Destination bare = place;
  for (const Option& option : optionTable()) {
    if (option.scope != OptionScope::Place || !place.options.has(option.name)) continue;
    fallbacks.insert(fallbacks.begin(), place)->options.erase(option.name);
    if (option.name != "world") bare.options.erase(option.name);
  }
  fallbacks.insert(fallbacks.end() - (place.options.has("world") ? 1 : 0), bare);
  fallbacks.insert(fallbacks.begin(), place);
  for (const Destination& candidate : fallbacks) {
    try {
      return open(candidate);
    } catch (const InputError& error) {
      if (&candidate == fallbacks.data()) alert_.emplace_back(error.what());
    }
  }
  bare.options.erase("world");
  open(bare);
}

void App::goTo(const Destination& place) {
  const Json overlay = place.panels["overlay"];
  const Destination present = this->place();
  const bool isThisWorld = &kindOf(place) == stage_->kind;
  const bool isHere = place.link() == present.link() && place.file == present.file;
  const Viewfinder viewfinder = viewfinderFor(kindOf(place), place.options);
  if (isThisWorld && (world().moveTo(place) || isHere)) {
    stage_->viewfinder = viewfinder;
    dropShot();
    stage_->opened = place.with("world", stage_->kind->name).seenBy(viewer_);
  } else {
    open(place);
  }
  const auto name = std::ranges::find(kOverlayNames, overlay.isNull() ? "" : overlay.text());
  show(name == kOverlayNames.end() ? Overlay::None : static_cast<Overlay>(name - kOverlayNames.begin()));
  alert_.clear();
  ++journeys_;
}

void App::restore(const Destination& place) {
  outbox_->noticeRefusal([&] { goTo(place); });
  if (!trail_.empty()) trail_.pop_back();
}

void App::switchTo(std::string_view world) {
  if (world == stage_->kind->name) return;
  if (const auto last = lastPlaces_.find(world); last != lastPlaces_.end()) return goTo(last->second);
  Destination first = Destination().with("world", world);
  if (stage_->opened.options.has("seed")) first.options.set("seed", stage_->opened.options.text("seed"));
  goTo(first);
}

void App::switchToNext() {
  const auto present = static_cast<size_t>(stage_->kind - worlds_.data());
  for (size_t ahead = 1; ahead < worlds_.size(); ++ahead) {
    const WorldKind& kind = worlds_[(present + ahead) % worlds_.size()];
    if (offers(kind)) return switchTo(kind.name);
  }
}

void App::follow(std::string_view text) {
  if (!isLink(text)) {
    if (world().takeText(text)) return show(Overlay::None);
    refuse("{} is not a link to a place. One looks like \"world={}&at=12,3,40\"", excerpt(trim(text)),
           stage_->kind->name);
  }
  LenientReading link = readLeniently(text);
  try {
    goTo({std::move(link.options)});
  } catch (const InputError& error) {
    link.warnings.emplace_back(error.what());
  }
  alert_ = std::move(link.warnings);
}

/// Does what the user asked for. If that leads anywhere, it is a step, and where it started goes on the trail.
void App::asStep(const std::function<void()>& work) {
  const auto progress = [&] { return std::tuple(journeys_, world().steps(), overlay_); };
  const auto before = progress();
  Destination start = place();
  stage_->stirred = true;
  outbox_->noticeRefusal(work);
  if (situation().steering != Steering::None) stage_->stillFrames = 0;
  if (progress() == before) return;
  ++steps_;
  if (trail_.size() == kLongestTrail) trail_.pop_front();
  trail_.push_back(std::move(start));
}

void App::goBack() {
  if (trail_.empty()) return;
  restore(trail_.back());
  ++steps_;  // A browser's own Back then undoes this.
}

}  // namespace aleph::app
