#pragma once

#include "aleph/babel.h"
#include "app/outbox.h"
#include "core/json.h"
#include "worlds/library/visit/book_search.h"

namespace aleph::library {

/// The open book.
class Reader {
 public:
  /// Without a page, it opens at the text that was sought in the book, or else at the start.
  void open(babel::Book book, std::optional<int> page);
  int page() const { return page_; }
  babel::Location location() const { return {book_, page_}; }

  /// Returns whether it knows the action.
  bool command(std::string_view action, const Json& command, app::Outbox& outbox);
  Json describe() const;

 private:
  void turnTo(double page);

  babel::Book book_ = babel::Book::lectern();
  int page_ = 0;
  bool markWords_ = false;
  BookSearch search_{book_};
  int soughtFrom_ = 0;  ///< The page at which the typing began, so that a shorter text leads back to earlier hits.
};

}  // namespace aleph::library
