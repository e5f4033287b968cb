#include "babel/place.h"

#include <cassert>

#include "babel/mapping.h"
#include "babel/symbols.h"
#include "core/hash.h"

namespace aleph::babel {
namespace {

static_assert(kWalls == hex::kWallsPerRoom);

constexpr Limb kOriginHeight = 13;  // In units of W levels: half of the every-page floors.

const Place& origin() {
  static const Place place = [] {
    Limbs firstBook = originBlock();
    multiplyAdd(firstBook, kLimbBase, kBlockBooks, 0);
    return Place({.firstBook = BookNumber(kLibrary, firstBook)});
  }();
  return place;
}

void stepBlocks(BookNumber& book, size_t axis, int64_t blocks) {
  if (blocks == 0) return;
  const int64_t sign = blocks < 0 ? -1 : 1;
  std::array<Limb, 3> size{};  // Three limbs hold any 64-bit number.
  for (Limb& limb : size) {
    limb = static_cast<Limb>(sign * (blocks % kLimbBase));
    blocks /= kLimbBase;
  }
  book.add(size, sign * kBlockBooks, axis * kAxisLimbs);
}

}  // namespace

Limbs originBlock() {
  Limbs block(2 * kAxisLimbs, (kLimbBase - 1) / 2);  // Every limb of (W - 1) / 2 is the middle one.
  block.resize(3 * kAxisLimbs);
  block.push_back(kOriginHeight);
  return block;
}

Place::Place() : Place(origin()) {}

Place::Place(State state) : state_(std::make_shared<const State>(std::move(state))) {}

Place Place::moved(int64_t q, int64_t r, int64_t levels) const {
  State next = state();
  // Whole blocks are taken out first, so that no sum overflows.
  const hex::Axial whole = hex::blockOf({q, r});
  const hex::Axial cell = next.cell + (hex::Axial{q, r} - hex::vestibuleOf(whole));
  const hex::Axial blocks = whole + hex::blockOf(cell);
  next.cell = cell - hex::vestibuleOf(hex::blockOf(cell));
  stepBlocks(next.firstBook, 0, blocks.q);
  stepBlocks(next.firstBook, 1, blocks.r);
  stepBlocks(next.firstBook, 2, levels);

  const Walk step{q, r, levels};
  for (size_t axis = 0; axis < step.size(); ++axis) {
    if (__builtin_add_overflow(next.walk[axis], step[axis], &next.walk[axis])) next.recipe = nullptr;
  }
  return Place(std::move(next));
}

std::optional<int> Place::room() const { return hex::roomOf(state().cell); }

bool Place::hasLectern() const { return *this == origin(); }

bool Place::operator==(const Place& other) const {
  return state().cell == other.state().cell && state().firstBook == other.state().firstBook;
}

BookNumber numberOf(const Book& book) {
  if (!book.slot()) {
    static const BookNumber last = BookNumber::last(kLibrary);
    return last;
  }
  const auto [wall, shelf, volume] = *book.slot();
  BookNumber number = book.place().state().firstBook;
  number.add(*book.place().room() * kRoomBooks + (wall * kShelves + shelf) * kVolumes + volume);
  return number;
}

Book bookWithNumber(BookNumber number, std::optional<Recipe> recipe) {
  if (number.isLast()) return Book::lectern();
  const auto index = static_cast<int>(number.remainder(kBlockBooks));
  const Slot slot{index / (kShelves * kVolumes) % kWalls, index / kVolumes % kShelves, index % kVolumes};
  number.add(-index);
  Place::State state{.firstBook = std::move(number), .cell = hex::kRoomOffsets[index / kRoomBooks]};
  if (recipe) {
    recipe->slot = slot;
    state.recipe = std::make_shared<const Recipe>(std::move(*recipe));
  }
  return {Place(std::move(state)), slot};
}

std::optional<Book> foundBook(const Place& place) {
  const auto& [firstBook, cell, recipe, walk] = place.state();
  if (!recipe || !recipe->isSearch || std::ranges::min(walk) == INT64_MIN) return std::nullopt;
  return Book(place.moved(-walk[0], -walk[1], -walk[2]), recipe->slot);
}

Book::Book(Place room, Slot slot) : place_(std::move(room)), slot_(slot) {
  assert(place_.room());
  assert(slot.wall >= 0 && slot.wall < kWalls);
  assert(slot.shelf >= 0 && slot.shelf < kShelves);
  assert(slot.volume >= 0 && slot.volume < kVolumes);
}

Book Book::lectern() { return {}; }

std::string Book::title() const {
  std::string title(kTitleSymbols, ' ');
  spell(readTitle(numberOf(*this)), title);
  return title;
}

uint64_t Book::hash() const {
  const BookNumber number = numberOf(*this);
  return hashRange(number.low(), number.highHash());
}

std::string Book::page(int page) const {
  std::array<Limb, kPageLimbs> limbs;
  PageReader(numberOf(*this)).read(page, limbs);
  std::string text(kPageSymbols, ' ');
  spell(limbs, text);
  return text;
}

std::string Book::text() const {
  const PageReader reader(numberOf(*this));
  std::array<Limb, kPageLimbs> limbs;
  std::string text(kBookSymbols, ' ');
  for (int page = 0; page < kPages; ++page) {
    reader.read(page, limbs);
    spell(limbs, std::span(text).subspan(page * kPageSymbols, kPageSymbols));
  }
  return text;
}

std::optional<Span> Book::match() const {
  const Place::State& state = place_.state();
  return state.recipe && state.walk == Walk{} && state.recipe->slot == slot_ ? state.recipe->match : std::nullopt;
}

}  // namespace aleph::babel
