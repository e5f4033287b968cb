#include "worlds/library/visit/reader.h"

#include <fmt/format.h>

#include <algorithm>

#include "babel/babel_file.h"
#include "babel/describe.h"
#include "babel/words.h"
#include "worlds/library/visit/labels.h"

namespace aleph::library {

void Reader::open(babel::Book book, std::optional<int> page) {
  page_ = page.value_or(firstPageOfMatch(book));
  book_ = std::move(book);
}

void Reader::turnTo(double page) { page_ = static_cast<int>(std::clamp(page, 0.0, babel::kPages - 1.0)); }

bool Reader::command(std::string_view action, const Json& command, app::Outbox& outbox) {
  using enum app::Effect::Kind;
  if (action == "nextPage") {
    turnTo(page_ + 1);
  } else if (action == "previousPage") {
    turnTo(page_ - 1);
  } else if (action == "page") {
    turnTo(command["page"].number() - 1);
  } else if (action == "markWords") {
    markWords_ = !markWords_;
  } else if (action == "copyPage") {
    outbox.send({CopyText, babel::inLines(book_.page(page_))});
  } else if (action == "savePage") {
    outbox.send({SaveFile, babel::inLines(book_.page(page_)), fmt::format("{}-p{}.txt", fileStem(book_), page_ + 1)});
  } else if (action == "saveBook") {
    outbox.send({SaveFile, babel::inLines(book_.text()), fileStem(book_) + ".txt"});
  } else if (action == "savePlace") {
    outbox.send({SaveFile, location().file(), fileStem(book_).append(babel::kFileEnding)});
  } else {
    return false;
  }
  return true;
}

Json Reader::describe() const {
  const std::string text = book_.page(page_);
  const std::optional<babel::Span> match = matchOn(book_, page_);
  Json reader;
  reader.set("title", book_.title()).set("hexagon", describeHexagon(book_.place()));
  reader.set("shelfMark", describeShelfMark(book_)).set("page", page_ + 1).set("pages", babel::kPages);
  reader.set("runs", describeRuns(text, match, markWords_ ? babel::findWords(text) : std::vector<babel::Span>()));
  reader.set("markWords", markWords_);
  if (book_.match() && !match) reader.set("matchPage", firstPageOfMatch(book_) + 1);
  return reader;
}

}  // namespace aleph::library
