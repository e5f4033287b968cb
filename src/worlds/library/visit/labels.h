#pragma once

#include <span>

#include "aleph/babel.h"
#include "core/json.h"

// Places and texts as the panels show them.
namespace aleph::library {

/// One short line: "Room 198…4799, -730…5826 · level 761…0331".
std::string labelOf(const babel::Place& place);

/// [{name, value}]: q, r and level, shortened.
Json describeHexagon(const babel::Place& place);

/// [{name, value}]: wall, shelf, volume and page, as far as the location has them.
Json describeShelfMark(const babel::Location& location);

/// [{text, mark}]: the whole text in order, where the mark is "match", "word" or "". The match covers words.
Json describeRuns(std::string_view text, std::optional<babel::Span> match, std::span<const babel::Span> words = {});

/// 0 for a book without one.
int firstPageOfMatch(const babel::Book& book);

/// The part of a book's match that lies on a page, counted from the top of that page.
std::optional<babel::Span> matchOn(const babel::Book& book, int page);

/// A name for a saved file, without its ending: "babel-1f3a9c-w2-s5-v17".
std::string fileStem(const babel::Location& location);

/// The same for the same location, however it was reached. Bookmarks are stored under it.
uint64_t fingerprintOf(const babel::Location& location);

}  // namespace aleph::library
