#pragma once

#include <array>

#include "aleph/babel.h"
#include "babel/book_number.h"
#include "core/query.h"
#include "hex/plan.h"

// What lies behind Place and Book.
namespace aleph::babel {

inline constexpr int kRoomBooks = kWalls * kShelves * kVolumes;
inline constexpr int kBlockBooks = hex::kRoomsPerBlock * kRoomBooks;

/// W, the blocks along one edge of a floor, is the limb base to this power.
inline constexpr size_t kAxisLimbs = 213;

/// Cells along q and r, and levels.
using Walk = std::array<int64_t, 3>;

/// A search or a jump.
struct Recipe {
  Query parameters;  ///< What a link needs to repeat it; empty if the text is too long for one.
  bool isSearch = true;
  Slot slot;
  std::optional<Span> match;
};

struct Place::State {
  BookNumber firstBook;  ///< Of the block.
  hex::Axial cell;       ///< From the block's vestibule.
  std::shared_ptr<const Recipe> recipe;
  Walk walk{};  ///< From the room that the recipe leads to.
};

/// S of the block at 0,0,0.
Limbs originBlock();

/// q and r, which are never too long to write, and the level unless it is.
Coordinates writableCoordinates(const Place& place);

/// To within one, for a level that is too long to write.
size_t levelDigits(const Place& place);

BookNumber numberOf(const Book& book);

/// The book with this number. Given a recipe, its place remembers that.
Book bookWithNumber(BookNumber number, std::optional<Recipe> recipe = std::nullopt);

/// The book that a search found, if one led to this place or to the start of the walk to it.
std::optional<Book> foundBook(const Place& place);

/// From the vestibule of its block: the parity of its q and r.
inline hex::Axial cellInBlock(const Place& place) { return place.state().cell; }

}  // namespace aleph::babel
