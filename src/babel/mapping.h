#pragma once

#include <array>
#include <optional>

#include "babel/book_number.h"

// From a book's number to its contents and title, and back: docs/babel.md. Every link depends on it, so it is frozen.
namespace aleph::babel {

/// Gives the pages of one book.
class PageReader {
 public:
  explicit PageReader(BookNumber book);
  void read(int page, std::span<Limb> contents) const;

 private:
  BookNumber book_;
  Limbs firstPage_;  ///< What the permutation turns into page 0.
};

/// The one book with these contents.
BookNumber findBook(Shape shape, Limbs contents);

struct BookAndPage {
  BookNumber book;
  int page = 0;
};

/// pages * B + page; nothing outside the every-page floors.
std::optional<Limbs> pageNumber(const BookNumber& book, int page);
BookAndPage pageWithNumber(Shape shape, Limbs number);

/// The one page of the every-page floors with these contents.
BookAndPage findPage(Shape shape, Limbs contents);

using TitleLimbs = std::array<Limb, kTitleSymbols / kLimbSymbols>;

TitleLimbs readTitle(const BookNumber& book);

/// The book with this title whose number has the limbs of `low` above the title's, and no H.
BookNumber findTitle(Shape shape, Limbs low, TitleLimbs title);

}  // namespace aleph::babel
