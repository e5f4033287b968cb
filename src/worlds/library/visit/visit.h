#pragma once

#include "app/world.h"
#include "worlds/library/visit/bookmarks.h"
#include "worlds/library/visit/finder.h"
#include "worlds/library/visit/reader.h"

namespace aleph::library {

/// Where the visitor is in the Library, and all that they do there but look and walk: the panels, links and files.
/// It needs no GPU. docs/library.md lists its commands and its state.
class Visit {
 public:
  /// The place has changed by other means than walking.
  struct Arrival {
    std::optional<babel::Book> facing;
  };

  /// `storage` keeps the bookmarks, and may be null. Without a picture to walk in, the visit starts at a panel.
  /// Throws InputError for a bad link or file.
  Visit(const app::Place& start, app::Outbox& outbox, Storage* storage, bool hasPicture);
  Visit(const Visit&) = delete;
  Visit& operator=(const Visit&) = delete;

  const babel::Place& place() const { return place_; }
  /// The book that was sought. It stays so while one walks away and back.
  const std::optional<babel::Book>& lit() const { return lit_; }
  bool panelOpen() const { return !panels_.empty(); }
  /// Given once after each jump, and at the start.
  std::optional<Arrival> takeArrival() { return std::exchange(arrival_, std::nullopt); }

  void step(int64_t q, int64_t r, int64_t levels);
  /// The book under the pointer.
  void point(std::optional<babel::Book> book) { pointed_ = std::move(book); }
  /// At the text that was sought in it, if there is one.
  void open(const babel::Book& book);

  // As in app::World. `writePlace` comes after the walker's pose is written: that goes if the open book is elsewhere.
  void command(std::string_view action, const Json& command);
  void takeFile(const app::OpenedFile& file);
  void writePlace(app::Place& place) const;
  void describe(Json& state) const;

 private:
  enum class Panel { Reader, Search, Inspect, Bookmarks };

  /// What takes too long to work out every frame.
  struct Written {
    babel::Location location;
    Query link;
    std::shared_ptr<const app::OpenedFile> file;
  };

  bool isOpen(Panel panel) const;
  bool isOnTop(Panel panel) const { return panelOpen() && panels_.back() == panel; }
  void show(Panel panel);
  void read(const babel::Location& location);
  void arrive(const babel::Location& location);
  void travel(const babel::Location& location);
  void jump();
  void goBack();
  void goTo(std::string_view location);
  void share(const babel::Location& location);
  bool commandPanels(std::string_view action, const Json& command);
  bool commandTravel(std::string_view action, const Json& command);
  bool commandBookmarks(std::string_view action, const Json& command);

  /// The open page, or else the place and its lit book.
  babel::Location present() const;
  babel::Location inspected() const;
  Json describePanel() const;
  Json describeInspection() const;

  app::Outbox& outbox_;
  bool hasPicture_;
  babel::Place place_;
  std::optional<babel::Book> lit_;
  std::optional<babel::Book> pointed_;
  std::optional<Arrival> arrival_;
  std::vector<babel::Location> trail_;  ///< Where each jump started.
  std::vector<Panel> panels_;           ///< Only the last is shown. The reader closes to the one before it.
  Reader reader_;
  Finder finder_;
  Bookmarks bookmarks_;
  std::string locationError_;

  mutable std::optional<Written> written_;
  mutable std::string placeLabel_;  ///< Empty when stale.
  mutable Json panel_;              ///< Null when stale.
  mutable int revision_ = 0;
};

}  // namespace aleph::library
