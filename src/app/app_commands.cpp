// What the app does when it is told to.
#include "app/app.h"
#include "core/error.h"
#include "core/hash.h"

namespace aleph::app {

bool App::answerInput() {
  if (bookmarked_) asStep([&] { goTo(*std::exchange(bookmarked_, std::nullopt)); });
  const std::vector<std::string_view> actions = input_.takeActions(situation());
  for (const std::string_view action : actions) command(Json().set("action", action));
  // A click may change the scene, and means nothing to a map that has yet to learn its size.
  if (!hasFrameOut_ && (map() == nullptr || !map()->picture()->pixels.empty())) {
    for (const Click& taken : input_.takeClicks()) asStep([&] { click(taken); });
  }
  const bool firstPerson = situation().steering == Steering::FirstPerson && overlay_ == Overlay::None;
  if (!firstPerson && input_.pointerLocked()) outbox_->send({Effect::Kind::FreePointer});
  input_.offerStick(firstPerson);
  return !actions.empty();
}

void App::click(const Click& click) {
  if (map() != nullptr) return goTo(stage_->wayfinder->destinationAt(click.point, place()));
  if (!shown() || std::exchange(overlay_, Overlay::None) != Overlay::None) return;
  if (isInPhotoMode_) return focusOn(click.point);
  if (world().click(click)) {
    if (const std::optional<std::string> link = world().takeJourney()) follow(*link);
    return;
  }
  const bool looksAround = world().steering() == Steering::FirstPerson && !click.touch;
  if (looksAround && !input_.pointerLocked()) outbox_->send({Effect::Kind::LockPointer});
}

void App::command(const Json& command) {
  outbox_->noticeRefusal([&] {
    const std::string& action = command["action"].text();
    action == "goBack" ? goBack() : asStep([&] { perform(action, command); });
  });
}

void App::openFile(OpenedFile file) {
  const auto opensIt = [&](const WorldKind& kind) { return kind.opens(file.name); };
  const auto owner = std::ranges::find_if(worlds_, opensIt);
  asStep([&] {
    if (openPictured(file)) return;
    if (owner == worlds_.end() && (isExport(file.bytes) || overlay_ == Overlay::Bookmarks)) {
      bookmarks_.import(file);
      return show(Overlay::Bookmarks);
    }
    if ((owner == worlds_.end() || &*owner == stage_->kind || world().isBuilding()) && world().takeFile(file))
      return show(Overlay::None);
    goTo({.file = std::make_shared<OpenedFile>(std::move(file))});
  });
}

void App::show(Overlay overlay) {
  if (overlay == Overlay::Map && !(stage_->wayfinder && hasPicture())) overlay = Overlay::None;
  if (overlay == Overlay::Saves && !stage_->save) overlay = Overlay::None;
  if (overlay == Overlay::Map) dropShot();
  if (stage_->wayfinder) stage_->wayfinder->showMap(overlay == Overlay::Map);
  if ((overlay == Overlay::Map) != (overlay_ == Overlay::Map)) stage_->stillFrames = 0;
  if (std::exchange(overlay_, overlay) == overlay) return;
  nameError_.clear();
  if (overlay == Overlay::Saves) saves_.refresh();
  if (overlay != Overlay::Bookmarks) return;
  bookmarks_.forgetRemoved();
  bookmarks_.refresh();
}

void App::perform(const std::string& action, const Json& command) {
  if (action == "help") {
    show(overlay_ == Overlay::Help ? Overlay::None : Overlay::Help);
  } else if (action == "close" && overlay_ != Overlay::None) {
    show(Overlay::None);
  } else if (performOnPhoto(action, command)) {
    return;
  } else if (action == "dismiss") {
    alert_.clear();
  } else if (action == "hideHud") {
    hudHidden_ = !hudHidden_;
    if (hudHidden_) notice(input_.keyboard().label("{x} brings the buttons back."));
  } else if (action == "mute" || action == "unmute") {
    loudness_.toggleMute();
  } else if (action == "volume") {
    loudness_.setVolume(command["value"].number());
  } else if (action == "perf") {
    viewer_.set("perf", viewer_.isOn("perf") ? "0" : "1");
  } else if (action == "screenshot") {
    screenshotDue_ = true;
  } else if (action == "fullScreen") {
    outbox_->send({Effect::Kind::ToggleFullScreen});
  } else if (action == "copyLink") {
    shareLink();
  } else if (action == "link") {
    follow(command["link"].text());
  } else if (action == "world") {
    switchTo(command["name"].text());
  } else if (action == "nextWorld") {
    switchToNext();
  } else if (auto next = world().placeAfter(action, place())) {
    goTo(*next);
  } else if (!performWayfinding(action) && !performOnBookmarks(action, command) && !performOnSaves(action, command)) {
    if (action == "close") outbox_->send({Effect::Kind::FreePointer});
    const int stepsBefore = world().steps();
    world().command(action, command);
    if (world().steps() != stepsBefore) show(Overlay::None);
  }
}

bool App::performWayfinding(const std::string& action) {
  if (!stage_->wayfinder || (action != "map" && action != "anotherVillage")) return false;
  action == "map" ? show(overlay_ == Overlay::Map ? Overlay::None : Overlay::Map)
                  : goTo(stage_->wayfinder->anotherVillage(place()));
  return true;
}

bool App::performOnBookmarks(const std::string& action, const Json& command) {
  if (action == "bookmarks") {
    world().command(action, command);  // Its own panels make way.
    show(Overlay::Bookmarks);
  } else if (action == "addBookmark" || action == "renameBookmark") {
    const std::string name = command["name"].isNull() ? "" : command["name"].text();
    try {
      nameError_.clear();
      action == "addBookmark" ? bookmarks_.add(subject(), name) : bookmarks_.rename(command["id"].text(), name);
    } catch (const InputError& error) {
      if (overlay_ != Overlay::Bookmarks) throw;
      nameError_ = error.what();
    }
  } else if (action == "removeBookmark") {
    bookmarks_.remove(command["id"].text());
  } else if (action == "restoreBookmark") {
    bookmarks_.restore(command["id"].text());
  } else if (action == "exportBookmarks") {
    bookmarks_.exportAll();
  } else if (action == "openBookmark") {
    bookmarks_.open(command["id"].text(), [this](Destination place) { bookmarked_ = std::move(place); });
  } else {
    return false;
  }
  return true;
}

Subject App::subject() const {
  const Destination present = place();
  if (std::optional<Subject> chosen = stage_->world->subject(present)) return *chosen;
  Json state;
  stage_->world->describe(state);
  const std::string& title = stage_->kind->title;
  const std::string detail = state["place"].isNull() ? title : title + " · " + state["place"].text();
  return {present, fmt::format("{:016x}", hashRange(present.link() + detail)),
          present.file ? present.file->name : title, detail};
}

void App::shareLink() {
  if (stage_->save) return shareSave();
  const auto file = place().file;
  if (!file) {
    outbox_->send({Effect::Kind::ShareLink, link()});
  } else if (stage_->kind->needsFile) {
    notice("A link cannot hold a file. Send the file itself.");
  } else {
    notice("No link can name this place, but a file can.");
    outbox_->send({Effect::Kind::SaveFile, file->bytes, file->name});
  }
}

}  // namespace aleph::app
