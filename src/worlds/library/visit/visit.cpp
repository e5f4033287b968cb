#include "worlds/library/visit/visit.h"

#include <random>

#include "babel/babel_file.h"
#include "babel/describe.h"
#include "babel/place.h"
#include "core/error.h"
#include "worlds/library/visit/labels.h"

namespace aleph::library {
namespace {

using babel::Book;
using babel::Location;
using enum app::Effect::Kind;

constexpr std::array<std::string_view, 3> kPanelNames{"reader", "search", "inspect"};

Location withoutPage(const Location& location) { return location.book() ? Location(*location.book()) : location; }

void erasePose(app::Destination& place) {
  place.options.erase("offset");
  place.options.erase("look");
}

}  // namespace

Visit::Visit(const app::Destination& start, app::Outbox& outbox, bool hasPicture)
    : outbox_(outbox), hasPicture_(hasPicture) {
  moveTo(start);
}

void Visit::moveTo(const app::Destination& place) {
  const Location location = locationOf(place);
  const Json& elsewhere = place.panels["standing"];
  const app::Destination standing = elsewhere.isNull() ? place : app::Destination::fromJson(elsewhere);
  arrive(elsewhere.isNull() ? location : locationOf(standing));
  arrival_->pose = standing.options;
  if (place.panels["open"].isNull()) return;

  finder_.restore(place.panels["question"]);
  panels_.clear();
  for (const Json& name : place.panels["open"].array()) {
    if (name.text() == "reader" && location.book()) read(location);
    if (name.text() == "search") show(Panel::Search);
    if (name.text() == "inspect") show(Panel::Inspect);
  }
  if (isOnTop(Panel::Search)) lookedAt_ = finder_.answer();
}

void Visit::invalidate() {
  panel_ = {};
  subject_.reset();
}

void Visit::step(int64_t q, int64_t r, int64_t levels) {
  place_ = place_.moved(q, r, levels);
  placeLabel_.clear();
  invalidate();
}

void Visit::lookAround() {
  if (std::exchange(lookedAt_, std::nullopt)) invalidate();
}

bool Visit::isOpen(Panel panel) const { return std::ranges::count(panels_, panel) > 0; }

void Visit::show(Panel panel) {
  if (!isOnTop(panel)) ++steps_;
  std::erase(panels_, panel);
  panels_.push_back(panel);
  locationError_.clear();
  invalidate();
}

/// The search and the inspection are tabs of one sheet, and close together.
void Visit::closeSheet() {
  for (; panelOpen() && !isOnTop(Panel::Reader); ++steps_) panels_.pop_back();
}

void Visit::read(const Location& location) {
  reader_.open(*location.book(), location.page());
  lookedAt_ = reader_.location();
  show(Panel::Reader);
}

void Visit::arrive(const Location& location) {
  place_ = location.place();
  lit_ = location.book() ? location.book() : babel::foundBook(place_);
  arrival_ = Arrival{lit_ && lit_->place() == place_ ? lit_ : std::nullopt};
  ++steps_;
  pointed_.reset();
  lookedAt_.reset();
  placeLabel_.clear();
  panels_.clear();
  invalidate();
  if (!hasPicture_) show(Panel::Search);
  if (location.page() || (location.book() && !hasPicture_)) read(location);
}

void Visit::jump() {
  const babel::Place room = babel::Place::jump(fmt::format("{:08x}", std::random_device{}()));
  arrive(hasPicture_ ? Location(room) : Location(Book(room, {})));
}

void Visit::goTo(std::string_view location) {
  try {
    takeText(location);
  } catch (const InputError& error) {
    locationError_ = app::asSentence(error.what());
  }
}

void Visit::share(const Location& location) {
  if (const std::optional<std::string> link = location.link()) {
    outbox_.send({ShareLink, *link});
    return;
  }
  app::OpenedFile file = fileFor(location);
  outbox_.notice("No link can name this book, but a file can.");
  outbox_.send({SaveFile, std::move(file.bytes), std::move(file.name)});
}

void Visit::takeFile(const app::OpenedFile& file) {
  if (babel::isBabelFile(file.name, file.bytes)) return arrive(Location::fromFile(file.bytes));
  finder_.takeFile(file.name, file.bytes);
  lookedAt_ = finder_.answer();
  show(Panel::Search);
}

void Visit::command(std::string_view action, const Json& command) {
  if (finder_.command(action, command)) {
    lookedAt_ = finder_.answer();
  } else if (isOnTop(Panel::Reader) && reader_.command(action, command, outbox_)) {
    lookedAt_ = reader_.location();
  } else if (!commandPanels(action, command) && !commandTravel(action, command)) {
    return;
  }
  invalidate();
}

bool Visit::commandPanels(std::string_view action, const Json& command) {
  const double index = command["index"].isNull() ? 0 : command["index"].number();
  const std::optional<Location> answer = finder_.answer(static_cast<size_t>(std::clamp(index, 0.0, 1e6)));
  if (action == "search") {
    if (answer) lookedAt_ = answer;
    show(Panel::Search);
  } else if (action == "inspect") {
    show(Panel::Inspect);
  } else if (action == "close" && isOnTop(Panel::Reader)) {
    panels_.pop_back();
    ++steps_;
  } else if (action == "close" || action == "bookmarks") {
    closeSheet();
  } else if (action == "readAnswer" && answer) {
    read(*answer);
  } else if (action == "shareAnswer" && answer) {
    share(*answer);
  } else if (action == "copyStep") {
    const Location page = inspected();
    for (babel::Step& step : babel::explain(*page.book(), *page.page())) {
      if (step.name == command["name"].text()) outbox_.send({CopyText, std::move(step.value)});
    }
  } else {
    return false;
  }
  return true;
}

bool Visit::commandTravel(std::string_view action, const Json& command) {
  if (action == "goThere" && isOnTop(Panel::Reader)) {
    arrive(withoutPage(reader_.location()));
  } else if (action == "goThere" && finder_.answer()) {
    arrive(withoutPage(*finder_.answer()));
  } else if (action == "goTo") {
    goTo(command["location"].text());
  } else if (action == "randomJump") {
    jump();
  } else {
    return false;
  }
  return true;
}

Location Visit::standing() const { return lit_ && lit_->place() == place_ ? Location(*lit_) : Location(place_); }

Location Visit::inspected() const {
  if (isOpen(Panel::Reader)) return reader_.location();
  if (isOpen(Panel::Search) && finder_.answer()) return *finder_.answer();
  if (const std::optional<Book> lit = present().book()) return {*lit, firstPageOfMatch(*lit)};
  if (place_.hasLectern()) return {Book::lectern(), 0};
  return {Book(place_.room() ? place_ : place_.moved(1, 0, 0), {}), 0};
}

void Visit::writePlace(app::Destination& place) const {
  Json::Array open;
  for (const Panel panel : panels_) open.emplace_back(kPanelNames.at(static_cast<size_t>(panel)));
  Json panels = Json().set("open", std::move(open)).set("question", finder_.question());
  const Location location = present();
  if (location.place() != place_) {
    standingWriter_.write(standing(), place);
    if (!place.file) panels.set("standing", place.toJson());
  }
  if (location.place() != place_ || !hasPicture_) erasePose(place);
  presentWriter_.write(location, place);
  place.panels = std::move(panels);
}

app::Subject Visit::subject(const app::Destination& present) const {
  const Location location = isOpen(Panel::Reader) ? reader_.location() : lookedAt_.value_or(standing());
  if (!subject_)
    subject_ = {{}, fmt::format("{:016x}", fingerprintOf(location)), suggestName(location), detailOf(location)};
  subject_->place = present;
  if (location != this->present()) subjectWriter_.write(location, subject_->place);
  if (location.place() != place_) erasePose(subject_->place);
  return *subject_;
}

void Visit::describe(Json& state) const {
  if (placeLabel_.empty()) placeLabel_ = labelOf(place_);
  if (panel_.isNull()) panel_ = describePanel();
  Json library = panel_;
  if (pointed_ && !panelOpen()) {
    library.set("pointed", Json().set("title", pointed_->title()).set("slot", babel::describeSlot(*pointed_)));
  }
  state.set("place", placeLabel_).set("library", std::move(library));
}

Json Visit::describePanel() const {
  Json library = Json().set("canWalk", hasPicture_);
  if (isOnTop(Panel::Reader)) {
    library.set("reader", reader_.describe().set("elsewhere", hasPicture_ && reader_.location().place() != place_));
  } else if (isOnTop(Panel::Search)) {
    library.set("search", finder_.describe());
  } else if (isOnTop(Panel::Inspect)) {
    library.set("inspect", describeInspection());
  }
  return library;
}

Json Visit::describeInspection() const {
  const Location page = inspected();
  Json::Array steps;
  for (const babel::Step& step : babel::explain(*page.book(), *page.page())) {
    steps.push_back(Json().set("name", step.name).set("rule", step.rule).set("value", step.brief));
  }
  Json inspection = Json().set("steps", std::move(steps));
  inspection.set("subject", fmt::format("Page {} of the book {}{}", *page.page() + 1, page.book()->slot() ? "at " : "",
                                        babel::describeSlot(*page.book())));
  if (!locationError_.empty()) inspection.set("error", locationError_);
  return inspection;
}

}  // namespace aleph::library
