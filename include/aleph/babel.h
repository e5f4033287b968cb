#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "aleph/error.h"

/// The Library of Babel, in which every book stands exactly once. docs/babel.md gives the mapping.
///
/// Places, books and locations are immutable values: cheap to copy, and safe to share between threads. Whatever takes
/// text or bytes is safe on untrusted input and throws InputError. Walls, shelves, volumes and pages count from 0
/// here, and from 1 wherever they are written as text; one that is out of range asserts.
namespace aleph::babel {

inline constexpr std::string_view kSymbols = "abcdefghijklmnopqrstuvwxyz,. ";
inline constexpr size_t kLineSymbols = 80;
inline constexpr size_t kPageSymbols = 40 * kLineSymbols;
inline constexpr int kPages = 410;
inline constexpr size_t kBookSymbols = kPages * kPageSymbols;
inline constexpr size_t kTitleSymbols = 25;
inline constexpr int kWalls = 4;
inline constexpr int kShelves = 5;
inline constexpr int kVolumes = 32;

/// Signed decimals. Most places that a search finds have about 1,558 digits in each.
struct Coordinates {
  std::string q;
  std::string r;
  std::string level;
};

/// One hexagon on one level: a room or a vestibule. It remembers the search or jump that led to it, and the walk
/// since, so that its link stays short.
class Place {
 public:
  /// The vestibule at 0,0,0.
  Place();
  static Place at(const Coordinates& coordinates);
  /// A room anywhere on the every-page floors. The seed is any text of up to 1,000 bytes.
  static Place jump(std::string_view seed);

  /// The place so many cells and levels away. It takes about a microsecond, wherever this one is.
  Place moved(int64_t q, int64_t r, int64_t levels) const;

  /// Which of its block's three rooms this is; nothing for a vestibule.
  std::optional<int> room() const;
  bool hasLectern() const;
  /// Nothing where the level has more than 20,000 digits, as it has for most whole books.
  std::optional<Coordinates> coordinates() const;

  /// The same hexagon, however each was reached.
  bool operator==(const Place& other) const;

  struct State;  ///< The engine's own.
  explicit Place(State state);
  const State& state() const { return *state_; }

 private:
  std::shared_ptr<const State> state_;
};

/// Where a book stands in its room. Shelves count from the top, and volumes from the left.
struct Slot {
  int wall = 0;
  int shelf = 0;
  int volume = 0;

  bool operator==(const Slot&) const = default;
};

/// A run of symbols.
struct Span {
  size_t start = 0;
  size_t length = 0;

  bool operator==(const Span&) const = default;
};

class Book {
 public:
  /// `room` is not a vestibule.
  Book(Place room, Slot slot);
  /// The one book that is left over when every shelf is full. It lies in the vestibule at 0,0,0.
  static Book lectern();

  const Place& place() const { return place_; }
  /// Nothing for the book on the lectern.
  const std::optional<Slot>& slot() const { return slot_; }

  /// `kTitleSymbols` symbols. It takes about a microsecond, as does `hash`.
  std::string title() const;
  /// Random bits that belong to this book, for its colour and wear.
  uint64_t hash() const;
  /// `kPageSymbols` symbols, without line breaks.
  std::string page(int page) const;
  /// `kBookSymbols` symbols, without line breaks.
  std::string text() const;
  /// Where in `text` the search that led here put its text; nothing for other books, and for a title.
  std::optional<Span> match() const;

  bool operator==(const Book&) const = default;

 private:
  Book() = default;

  Place place_;
  std::optional<Slot> slot_;
};

/// A place, a book in it, or a page of that book, and the forms in which it is written down. A form that cannot name
/// it gives nothing.
class Location {
 public:
  Location(Place place = {});
  Location(Book book, std::optional<int> page = std::nullopt);

  /// Reads what `address`, `identifier` or `link` wrote. A link's other parameters are ignored.
  static Location parse(std::string_view text);
  static Location fromFile(std::string_view bytes);

  const Place& place() const { return place_; }
  const std::optional<Book>& book() const { return book_; }
  const std::optional<int>& page() const { return page_; }

  /// "Q,R,LEVEL,WALL,SHELF,VOLUME,PAGE" or "lectern,PAGE", without the parts that it does not have.
  std::optional<std::string> address() const;
  /// 2,591 characters, for a page of the every-page floors.
  std::optional<std::string> identifier() const;
  /// A URL's query, "world=library&...": a recipe after a search or a jump, and coordinates otherwise.
  std::optional<std::string> link() const;
  /// The 820,020 bytes of a .babel file, which can name any location.
  std::string file() const;

  bool operator==(const Location&) const = default;

 private:
  Place place_;
  std::optional<Book> book_;
  std::optional<int> page_;
};

/// A text in the Library's symbols. Each list has a character once, in UTF-8, in order of appearance.
struct Folded {
  std::string text;
  std::vector<std::pair<std::string, std::string>> replaced;  ///< Characters beyond ASCII, and what each became.
  std::vector<std::string> dropped;
};

/// Turns UTF-8 into symbols, of which none may be left. Refuses to make more than `kBookSymbols`.
Folded fold(std::string_view text);

enum class Mode {
  Exact,  ///< The text, then spaces. There is one answer.
  Noise,  ///< Among random symbols.
  Words,  ///< Among English words.
  Title,  ///< On a spine.
};

struct Found {
  Location location;  ///< The page on which the text starts.
  size_t offset = 0;  ///< The symbols before it on that page, or on the spine.
  Folded folded;
};

/// Finds a text, which is folded first. One longer than a page runs on through a book, from its first page. The seed
/// is any text of up to 1,000 bytes, and picks among the answers.
Found search(std::string_view text, Mode mode = Mode::Exact, std::string_view seed = "0");

/// The location of a whole page or book, and its symbols. It may be unbroken or in lines of 80, with any line ends;
/// those lines may have lost their trailing spaces.
Found locate(std::string_view contents);

}  // namespace aleph::babel
