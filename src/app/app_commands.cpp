// What the app does when it is told to.
#include "app/app.h"
#include "core/error.h"

namespace aleph::app {
namespace {

void noticingRefusals(Outbox& outbox, const std::function<void()>& work) {
  try {
    work();
  } catch (const InputError& error) {
    outbox.notice(error.what());
  }
}

/// The options that say how to draw, without those that say what.
Options withoutPlace(Options options) {
  for (const Option& option : optionTable()) {
    if (option.scope == OptionScope::Place) options.erase(option.name);
  }
  return options;
}

}  // namespace

void App::command(const Json& command) {
  stage_->stirred = true;
  noticingRefusals(*outbox_, [&] { perform(command["action"].text(), command); });
}

void App::openFile(OpenedFile file) {
  const auto claimsIt = [&](const WorldKind& kind) { return &kind != stage_->kind && kind.opens(file.name); };
  noticingRefusals(*outbox_, [&] {
    if (std::ranges::none_of(worlds_, claimsIt) && world().takeFile(file)) return;
    open({withoutPlace(viewer_), std::make_shared<OpenedFile>(std::move(file))});
  });
}

void App::perform(const std::string& action, const Json& command) {
  if (action == "help" || (action == "close" && helpOpen_)) {
    helpOpen_ = !helpOpen_;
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
    auto index = static_cast<size_t>(stage_->kind - worlds_.data());
    do {
      index = (index + 1) % worlds_.size();
    } while (worlds_[index].needsFile);
    switchTo(worlds_[index].name);
  } else if (auto next = world().placeAfter(action, place())) {
    open(std::move(*next));
  } else {
    if (action == "close") outbox_->send({Effect::Kind::FreePointer});
    world().command(action, command);
  }
}

void App::switchTo(std::string_view world) {
  if (world == stage_->kind->name) return;
  Place next{withoutPlace(viewer_)};
  next.options.set("world", world);
  if (stage_->opened.options.has("seed")) next.options.set("seed", stage_->opened.options.text("seed"));
  open(std::move(next));
}

void App::follow(std::string_view link) {
  Place next{withoutPlace(viewer_)};
  for (std::string& warning : next.options.applyLink(link, true)) outbox_->notice(std::move(warning));
  open(std::move(next));
}

void App::shareLink() {
  const auto file = place().file;
  if (!file) {
    outbox_->send({Effect::Kind::ShareLink, link()});
  } else if (stage_->kind->needsFile) {
    outbox_->notice("A link cannot hold a file. Send the file itself.");
  } else {
    outbox_->notice("No link can name this place, but a file can.");
    outbox_->send({Effect::Kind::SaveFile, file->bytes, file->name});
  }
}

void App::steer(const Input::Taken& taken) {
  for (const std::string_view action : taken.actions) command(Json().set("action", action));
  const auto firstPerson = [&] { return world().steering() == Steering::FirstPerson && !helpOpen_; };
  for (const Click& click : taken.clicks) {
    if (!shown() || std::exchange(helpOpen_, false) || world().click(click)) continue;
    if (firstPerson() && !click.touch && !input_.pointerLocked()) outbox_->send({Effect::Kind::LockPointer});
  }
  if (!firstPerson() && input_.pointerLocked()) outbox_->send({Effect::Kind::FreePointer});
  input_.offerStick(firstPerson());
}

}  // namespace aleph::app
