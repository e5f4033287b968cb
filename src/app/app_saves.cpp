// What the app does with a visitor's saved worlds.
#include "app/app.h"
#include "core/error.h"

namespace aleph::app {
namespace {

/// The same view, of no saved world in particular.
Destination withoutSave(Destination place) {
  place.file = nullptr;
  place.panels = {};
  for (const char* option : {"save", "edits"}) place.options.erase(option);
  return place;
}

}  // namespace

void App::keepSave() {
  if (!saves_.present()) return;
  saves_.present()->keep(
      [this] { return stage_->save ? place().options : readLeniently(saves_.present()->world().view()).options; });
}

void App::leaveSave() {
  if (stage_ && stage_->save && stage_->save->wasWorkedOn()) stage_->save->keepNow(place().options);
}

bool App::performOnSaves(const std::string& action, const Json& command) {
  if (!stage_->save) return false;
  if (action == "saves") {
    show(Overlay::Saves);
  } else if (action == "openSave") {
    goTo(Destination().with("world", stage_->kind->name).with("save", command["name"].text()));
  } else if (action == "newSave") {
    try {
      goTo(withoutSave(place()).with("save", saves_.create(command["name"].text(), place().options)));
    } catch (const InputError& error) {
      nameError_ = asSentence(error.what());
    }
  } else if (action == "copySave") {
    saves_.copy(command["name"].text());
  } else if (action == "deleteSave") {
    saves_.remove(command["name"].text());
    if (saves_.present()) return true;
    Destination empty = withoutSave(place());
    empty.options.erase("variants");
    open(empty);
  } else if (action == "download") {
    outbox_->send(stage_->save->download(place().options));
  } else {
    return false;
  }
  return true;
}

void App::shareSave() {
  constexpr size_t kMostLetters = 8000;  // Longer links do not come whole through mail and chat.
  const edit::SavedWorld& world = stage_->save->world();
  Destination shared = withoutSave(place());
  if (!world.strokes().empty()) {
    const std::optional<std::string> edits = world.toLink(kMostLetters);
    if (!edits) {
      notice("This world is too large for a link. Send its file.");
      return outbox_->send(stage_->save->download(shared.options));
    }
    shared.options.set("edits", *edits);
  }
  outbox_->send({Effect::Kind::ShareLink, shared.link()});
}

void App::describeSaves(Json& state) const {
  if (!stage_->save) return;
  if (stage_->save->hasFailed())
    state.set("unsaved", "Your last changes could not be saved. The disk may be full, or closed to Aleph.");
  if (overlay_ != Overlay::Saves) return;
  const Save::Source& source = stage_->save->source();
  Json saves = Json().set("items", saves_.describe()).set("present", source.file ? source.file->name : source.name);
  if (!nameError_.empty()) saves.set("error", nameError_);
  state.set("saves", std::move(saves));
}

}  // namespace aleph::app
