#pragma once

#include "aleph/babel.h"
#include "app/destination.h"
#include "worlds/library/cell.h"

// Between the Library's locations and the app's places.
namespace aleph::library {

/// Throws InputError for a bad link or file.
babel::Location locationOf(const app::Destination& place);

/// Throws InputError unless both were reached alike, and are within a thousand cells and levels of each other.
Cell stepBetween(const babel::Place& from, const babel::Place& to);

app::OpenedFile fileFor(const babel::Location& location);

/// Writes locations into places. That takes too long for every frame, so it remembers the last.
class PlaceWriter {
 public:
  /// As a link, or else as a file and the text that is marked in its book.
  void write(const babel::Location& location, app::Destination& place) const;

 private:
  mutable std::optional<babel::Location> location_;
  mutable Query link_;
  mutable std::shared_ptr<const app::OpenedFile> file_;
};

}  // namespace aleph::library
