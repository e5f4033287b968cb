#pragma once

#include "app/world.h"
#include "worlds/library/visit/finder.h"
#include "worlds/library/visit/places.h"
#include "worlds/library/visit/reader.h"

namespace aleph::library {

/// Where the visitor is in the Library, and all that they do there but look and walk: the panels, links and files.
/// It needs no GPU. docs/library.md lists its commands and its state.
class Visit {
 public:
  /// The place has changed by other means than walking.
  struct Arrival {
    std::optional<babel::Book> facing;
    std::optional<Options> pose;  ///< For the walker, where a link or an earlier visit says more.
  };

  /// Without a picture to walk in, the visit starts at a panel. Throws InputError for a bad link or file.
  Visit(const app::Destination& start, app::Outbox& outbox, bool hasPicture);

  const babel::Place& place() const { return place_; }
  /// The book that was sought. It stays so while one walks away and back.
  const std::optional<babel::Book>& lit() const { return lit_; }
  std::optional<int> openPage() const { return isOpen(Panel::Reader) ? std::optional(reader_.page()) : std::nullopt; }
  bool panelOpen() const { return !panels_.empty(); }
  /// Given once after each jump, and at the start.
  std::optional<Arrival> takeArrival() { return std::exchange(arrival_, std::nullopt); }

  void step(int64_t q, int64_t r, int64_t levels);
  /// The visitor walks or turns, so the room is what they last looked at.
  void lookAround();
  /// The book under the pointer.
  void point(std::optional<babel::Book> book) { pointed_ = std::move(book); }
  /// At the text that was sought in it, if there is one.
  void open(const babel::Book& book) { read(book); }

  // As in app::World. `writePlace` comes after the walker's pose is written: that goes if the open book is elsewhere.
  void moveTo(const app::Destination& place);
  int steps() const { return steps_; }
  void command(std::string_view action, const Json& command);
  void takeFile(const app::OpenedFile& file);
  void takeText(std::string_view text) { arrive(babel::Location::parse(text)); }
  void writePlace(app::Destination& place) const;
  app::Subject subject(const app::Destination& present) const;
  void describe(Json& state) const;

 private:
  enum class Panel { Reader, Search, Inspect };

  bool isOpen(Panel panel) const;
  bool isOnTop(Panel panel) const { return panelOpen() && panels_.back() == panel; }
  void show(Panel panel);
  void closeSheet();
  void read(const babel::Location& location);
  void arrive(const babel::Location& location);
  void jump();
  void goTo(std::string_view location);
  void share(const babel::Location& location);
  bool commandPanels(std::string_view action, const Json& command);
  bool commandTravel(std::string_view action, const Json& command);
  void invalidate();

  /// The place and its lit book.
  babel::Location standing() const;
  /// The open page, or else that.
  babel::Location present() const { return isOpen(Panel::Reader) ? reader_.location() : standing(); }
  babel::Location inspected() const;
  Json describePanel() const;
  Json describeInspection() const;

  app::Outbox& outbox_;
  bool hasPicture_;
  babel::Place place_;
  std::optional<babel::Book> lit_;
  std::optional<babel::Book> pointed_;
  std::optional<babel::Location> lookedAt_;  ///< The last page or answer, until the visitor looks around again.
  std::optional<Arrival> arrival_;
  std::vector<Panel> panels_;  ///< Only the last is shown. The reader closes to the one before it.
  int steps_ = 0;
  Reader reader_;
  Finder finder_;
  std::string locationError_;

  // What takes too long to work out every frame. The last three are empty when stale.
  PlaceWriter presentWriter_;
  PlaceWriter standingWriter_;
  PlaceWriter subjectWriter_;
  mutable std::string placeLabel_;
  mutable Json panel_;
  mutable std::optional<app::Subject> subject_;
};

}  // namespace aleph::library
