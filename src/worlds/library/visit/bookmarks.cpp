#include "worlds/library/visit/bookmarks.h"

#include <algorithm>
#include <chrono>

#include "babel/babel_file.h"
#include "babel/describe.h"
#include "core/error.h"
#include "core/text.h"
#include "worlds/library/visit/labels.h"

// The stored form is in docs/library.md.
namespace aleph::library {
namespace {

constexpr int kVersion = 1;
constexpr std::string_view kPrefix = "bookmark-";
constexpr std::string_view kEnding = ".json";
constexpr size_t kMostNameBytes = 400;
constexpr size_t kSuggestedSymbols = 48;
constexpr const char* kNotSaved = "The bookmark could not be saved. Copy a link instead.";

std::string entryName(const std::string& id) { return fmt::format("{}{}{}", kPrefix, id, kEnding); }
std::string fileName(const std::string& id) { return fmt::format("{}{}{}", kPrefix, id, babel::kFileEnding); }

std::string detailOf(const babel::Location& location) {
  std::string detail = labelOf(location.place());
  if (location.book()) detail += " · " + babel::describeSlot(*location.book());
  if (location.page()) detail += fmt::format(", page {}", *location.page() + 1);
  return detail;
}

double secondsSince1970() {
  return std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
}

}  // namespace

template <typename Callback>
auto Bookmarks::whileAlive(Callback callback) const {
  return [alive = std::weak_ptr(alive_), callback = std::move(callback)](const auto& result) {
    if (!alive.expired()) callback(result);
  };
}

Bookmarks::Bookmarks(Storage* storage, app::Outbox& outbox, std::function<void()> changed)
    : storage_(storage), outbox_(outbox), changed_(std::move(changed)) {}

std::string Bookmarks::idOf(const babel::Location& location) { return fmt::format("{:016x}", fingerprintOf(location)); }

std::string Bookmarks::suggestName(const babel::Location& location) {
  if (!location.book()) return location.place().room() ? "A room" : "A vestibule";
  const babel::Book& book = *location.book();
  const int page = location.page().value_or(0);
  const std::optional<babel::Span> match = matchOn(book, page);
  const std::string text = match ? book.page(page).substr(match->start, match->length) : book.title();
  return trim(text).empty() ? "A blank" : std::string(trim(trim(text).substr(0, kSuggestedSymbols)));
}

bool Bookmarks::has(const std::string& id) const { return std::ranges::count(bookmarks_, id, &Bookmark::id) > 0; }

void Bookmarks::refresh() {
  if (storage_ == nullptr) return;
  storage_->list(whileAlive([this](const std::vector<StoredItem>& items) {
    std::erase_if(bookmarks_, [&](const Bookmark& bookmark) {
      return std::ranges::count(items, entryName(bookmark.id), &StoredItem::name) == 0;
    });
    changed_();
    for (const StoredItem& item : items) {
      if (!item.name.starts_with(kPrefix) || !item.name.ends_with(kEnding)) continue;
      load(item.name.substr(kPrefix.size(), item.name.size() - kPrefix.size() - kEnding.size()));
    }
  }));
}

void Bookmarks::load(const std::string& id) {
  storage_->read(
      entryName(id), whileAlive([this, id](const std::optional<std::string>& bytes) {
        if (!bytes) return;
        try {
          const Json entry = Json::parse(*bytes);
          if (entry["version"].number() != kVersion) refuse("it is from a newer Aleph");
          list({id, entry["name"].text(), entry["detail"].text(), entry["link"].text(), entry["added"].number()});
        } catch (const InputError& error) {
          outbox_.send({app::Effect::Kind::Log, fmt::format("passed over {}: {}", entryName(id), error.what())});
        }
      }));
}

void Bookmarks::list(Bookmark bookmark) {
  std::erase_if(bookmarks_, [&](const Bookmark& other) { return other.id == bookmark.id; });
  const auto later = std::ranges::upper_bound(bookmarks_, bookmark.addedAt, std::greater(), &Bookmark::addedAt);
  bookmarks_.insert(later, std::move(bookmark));
  changed_();
}

void Bookmarks::add(const babel::Location& location, std::string_view name) {
  if (storage_ == nullptr) refuse("{}", kNotSaved);
  if (name.size() > kMostNameBytes) refuse("the name is longer than the limit of {} bytes; shorten it", kMostNameBytes);
  const Bookmark bookmark{idOf(location), trim(name).empty() ? suggestName(location) : std::string(trim(name)),
                          detailOf(location), location.link().value_or(""), secondsSince1970()};
  if (!bookmark.link.empty()) {
    store(bookmark);
    return;
  }
  // The file goes first, so that no entry is ever without it.
  storage_->write(fileName(bookmark.id), location.file(), whileAlive([this, bookmark](bool written) {
                    written ? store(bookmark) : outbox_.notice(kNotSaved);
                  }));
}

void Bookmarks::store(const Bookmark& bookmark) {
  Json entry;
  entry.set("version", kVersion).set("name", bookmark.name).set("detail", bookmark.detail);
  entry.set("link", bookmark.link).set("added", bookmark.addedAt);
  storage_->write(entryName(bookmark.id), entry.dump(),
                  whileAlive([this, bookmark](bool written) { written ? list(bookmark) : outbox_.notice(kNotSaved); }));
}

void Bookmarks::remove(const std::string& id) {
  if (!has(id)) return;
  storage_->remove(entryName(id), whileAlive([this, id](bool removed) {
                     if (removed) {
                       storage_->remove(fileName(id), [](bool) {});
                     } else {
                       outbox_.notice("The bookmark could not be removed.");
                     }
                     refresh();
                   }));
}

void Bookmarks::open(const std::string& id, std::function<void(const babel::Location&)> opened) {
  const auto bookmark = std::ranges::find(bookmarks_, id, &Bookmark::id);
  if (bookmark == bookmarks_.end()) return;
  if (!bookmark->link.empty()) {
    opened(babel::Location::parse(bookmark->link));
    return;
  }
  storage_->read(fileName(id), whileAlive([this, opened = std::move(opened)](const std::optional<std::string>& bytes) {
                   try {
                     if (!bytes) refuse("the bookmark's .babel file is missing");
                     opened(babel::Location::fromFile(*bytes));
                   } catch (const InputError& error) {
                     outbox_.notice(error.what());
                   }
                 }));
}

Json Bookmarks::describe() const {
  Json::Array items;
  items.reserve(bookmarks_.size());
  for (const Bookmark& bookmark : bookmarks_) {
    items.push_back(Json().set("id", bookmark.id).set("name", bookmark.name).set("detail", bookmark.detail));
  }
  return items;
}

}  // namespace aleph::library
