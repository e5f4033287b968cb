#include "worlds/library/visit/visit.h"

#include <random>

#include "babel/babel_file.h"
#include "babel/describe.h"
#include "babel/link.h"
#include "babel/place.h"
#include "core/error.h"
#include "worlds/library/visit/labels.h"

namespace aleph::library {
namespace {

using babel::Book;
using babel::Location;
using enum app::Effect::Kind;

constexpr size_t kLongestTrail = 32;  // A place that only a file can name holds a megabyte.

Location startOf(const app::Place& start) {
  return start.file ? Location::fromFile(start.file->bytes) : babel::readLink(start.options.query(OptionScope::Place));
}

app::OpenedFile fileFor(const Location& location) {
  return {fileStem(location).append(babel::kFileEnding), location.file()};
}

Location withoutPage(const Location& location) { return location.book() ? Location(*location.book()) : location; }

}  // namespace

Visit::Visit(const app::Place& start, app::Outbox& outbox, Storage* storage, bool hasPicture)
    : outbox_(outbox), hasPicture_(hasPicture), bookmarks_(storage, outbox, [this] { panel_ = {}; }) {
  arrive(startOf(start));
  bookmarks_.refresh();
}

void Visit::step(int64_t q, int64_t r, int64_t levels) {
  place_ = place_.moved(q, r, levels);
  placeLabel_.clear();
  panel_ = {};
}

void Visit::open(const Book& book) { read(book); }

bool Visit::isOpen(Panel panel) const { return std::ranges::count(panels_, panel) > 0; }

void Visit::show(Panel panel) {
  std::erase(panels_, panel);
  panels_.push_back(panel);
  locationError_.clear();
  panel_ = {};
}

void Visit::read(const Location& location) {
  reader_.open(*location.book(), location.page());
  show(Panel::Reader);
}

void Visit::arrive(const Location& location) {
  place_ = location.place();
  lit_ = location.book() ? location.book() : babel::foundBook(place_);
  arrival_ = Arrival{lit_ && lit_->place() == place_ ? lit_ : std::nullopt};
  pointed_.reset();
  placeLabel_.clear();
  written_.reset();
  panels_.clear();
  panel_ = {};
  if (!hasPicture_) show(Panel::Search);
  if (location.page() || (location.book() && !hasPicture_)) read(location);
}

void Visit::travel(const Location& location) {
  if (trail_.size() == kLongestTrail) trail_.erase(trail_.begin());
  const Location from = present();
  trail_.push_back(from.place() == place_ ? from : place_);
  arrive(location);
}

void Visit::jump() {
  const babel::Place room = babel::Place::jump(fmt::format("{:08x}", std::random_device{}()));
  travel(hasPicture_ ? Location(room) : Location(Book(room, {})));
}

void Visit::goBack() {
  if (trail_.empty()) return;
  arrive(trail_.back());
  trail_.pop_back();
}

void Visit::goTo(std::string_view location) {
  try {
    travel(Location::parse(location));
  } catch (const InputError& error) {
    locationError_ = error.what();
  }
}

void Visit::share(const Location& location) {
  if (const std::optional<std::string> link = location.link()) {
    outbox_.send({ShareLink, *link});
    return;
  }
  auto [name, bytes] = fileFor(location);
  outbox_.notice("No link can name this book, but a file can.");
  outbox_.send({SaveFile, std::move(bytes), std::move(name)});
}

void Visit::takeFile(const app::OpenedFile& file) {
  if (babel::isBabelFile(file.name, file.bytes)) {
    travel(Location::fromFile(file.bytes));
  } else {
    finder_.takeFile(file.name, file.bytes);
    show(Panel::Search);
  }
}

void Visit::command(std::string_view action, const Json& command) {
  const bool known = commandPanels(action, command) || commandTravel(action, command) ||
                     commandBookmarks(action, command) || finder_.command(action, command) ||
                     (isOnTop(Panel::Reader) && reader_.command(action, command, outbox_));
  if (known) panel_ = {};
}

bool Visit::commandPanels(std::string_view action, const Json& command) {
  if (action == "search") {
    show(Panel::Search);
  } else if (action == "inspect") {
    show(Panel::Inspect);
  } else if (action == "close" && isOnTop(Panel::Reader)) {
    panels_.pop_back();
  } else if (action == "close") {
    while (panelOpen() && !isOnTop(Panel::Reader)) panels_.pop_back();
  } else if (action == "readAnswer" && finder_.answer()) {
    read(*finder_.answer());
  } else if (action == "shareAnswer" && finder_.answer()) {
    share(*finder_.answer());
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
    travel(withoutPage(reader_.location()));
  } else if (action == "goThere" && finder_.answer()) {
    travel(withoutPage(*finder_.answer()));
  } else if (action == "goTo") {
    goTo(command["location"].text());
  } else if (action == "randomJump") {
    jump();
  } else if (action == "goBack") {
    goBack();
  } else {
    return false;
  }
  return true;
}

bool Visit::commandBookmarks(std::string_view action, const Json& command) {
  if (action == "bookmarks") {
    bookmarks_.refresh();
    show(Panel::Bookmarks);
  } else if (action == "addBookmark") {
    bookmarks_.add(present(), command["name"].isNull() ? "" : command["name"].text());
  } else if (action == "removeBookmark") {
    bookmarks_.remove(command["id"].isNull() ? Bookmarks::idOf(present()) : command["id"].text());
  } else if (action == "openBookmark") {
    bookmarks_.open(command["id"].text(), [this](const Location& location) { travel(location); });
  } else {
    return false;
  }
  return true;
}

Location Visit::present() const {
  if (isOpen(Panel::Reader)) return reader_.location();
  return lit_ && lit_->place() == place_ ? Location(*lit_) : Location(place_);
}

Location Visit::inspected() const {
  if (isOpen(Panel::Reader)) return reader_.location();
  if (isOpen(Panel::Search) && finder_.answer()) return *finder_.answer();
  if (const std::optional<Book> lit = present().book()) return {*lit, firstPageOfMatch(*lit)};
  if (place_.hasLectern()) return {Book::lectern(), 0};
  return {Book(place_.room() ? place_ : place_.moved(1, 0, 0), {}), 0};
}

void Visit::writePlace(app::Place& place) const {
  const Location location = present();
  // Equal places may have been reached by different recipes, which make different links.
  if (!written_ || written_->location != location || &written_->location.place().state() != &location.place().state()) {
    const std::optional<Query> link = babel::writeLink(location);
    written_ = {location, link.value_or(Query{}),
                link ? nullptr : std::make_shared<app::OpenedFile>(fileFor(location))};
  }
  place.options.erase("at");
  for (const std::string_view name : babel::kLinkParameters) place.options.erase(name);
  for (const auto& [name, value] : written_->link) place.options.set(name, value);
  place.file = written_->file;
  if (location.place() != place_ || !hasPicture_) {
    place.options.erase("offset");
    place.options.erase("look");
  }
}

void Visit::describe(Json& state) const {
  if (placeLabel_.empty()) placeLabel_ = labelOf(place_);
  if (panel_.isNull()) panel_ = describePanel().set("revision", ++revision_);
  Json library = panel_;
  if (pointed_ && !panelOpen()) {
    library.set("pointed", Json().set("title", pointed_->title()).set("slot", babel::describeSlot(*pointed_)));
  }
  state.set("place", placeLabel_).set("library", std::move(library));
}

Json Visit::describePanel() const {
  Json library = Json().set("canWalk", hasPicture_);
  if (isOnTop(Panel::Reader)) {
    Json reader = reader_.describe();
    reader.set("elsewhere", hasPicture_ && reader_.location().place() != place_);
    library.set("reader", reader.set("bookmarked", bookmarks_.has(Bookmarks::idOf(present()))));
  } else if (isOnTop(Panel::Search)) {
    library.set("search", finder_.describe());
  } else if (isOnTop(Panel::Inspect)) {
    library.set("inspect", describeInspection());
  } else if (isOnTop(Panel::Bookmarks)) {
    Json bookmarks = Json().set("items", bookmarks_.describe()).set("canGoBack", !trail_.empty());
    library.set("bookmarks", bookmarks.set("suggestion", Bookmarks::suggestName(present())));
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
