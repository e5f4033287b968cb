#include "worlds/library/visit/finder.h"

#include "babel/describe.h"
#include "babel/search.h"
#include "core/error.h"
#include "worlds/library/visit/labels.h"

namespace aleph::library {
namespace {

using babel::Mode;

constexpr size_t kMostFieldBytes = 16384;  // A text field crawls with a novel in it.

struct ModeLabel {
  Mode mode;
  std::string_view label;
  std::string_view hint;
};

constexpr ModeLabel kModeLabels[] = {
    {Mode::Words, "Among words", "A page of English words that has your text somewhere."},
    {Mode::Noise, "Among noise", "A page of random letters that has your text somewhere."},
    {Mode::Exact, "Alone", "The one page that has your text and nothing else."},
    {Mode::Title, "On a spine", "A book that has your text as its title, of up to 25 symbols."},
};

/// The start of the match, with a little on either side.
Json describeExcerpt(const babel::Book& book, int page) {
  constexpr size_t kBefore = 90;
  constexpr size_t kLength = 240;
  const babel::Span match = matchOn(book, page).value_or(babel::Span{});
  const size_t start = match.start - std::min(match.start, kBefore);
  const std::string text = book.page(page).substr(start, kLength);
  const size_t before = match.start - start;
  return describeRuns(text, babel::Span{before, std::min(match.length, text.size() - before)});
}

}  // namespace

void Finder::takeFile(std::string name, std::string bytes) {
  mode_ = Mode::Exact;
  ask(std::move(name), std::move(bytes));
}

bool Finder::command(std::string_view action, const Json& command) {
  if (action == "find") {
    const std::string& text = command["text"].text();
    ask(text.size() > kMostFieldBytes ? "The pasted text" : "", text);
  } else if (action == "mode") {
    mode_ = babel::parseMode(command["mode"].text());
    pick_ = 0;
    find();
  } else if (action == "another") {
    ++pick_;
    find();
  } else {
    return false;
  }
  return true;
}

void Finder::ask(std::string source, std::string text) {
  source_ = std::move(source);
  text_ = std::move(text);
  pick_ = 0;
  find();
}

bool Finder::locate() {
  try {
    const babel::Found found = babel::locate(text_);
    answer_ = found.location;
    length_ = found.folded.text.size();
    return true;
  } catch (const InputError&) {
    return false;
  }
}

void Finder::find() {
  answer_.reset();
  notices_.clear();
  error_.clear();
  if ((text_.empty() && source_.empty()) || (mode_ == Mode::Exact && locate())) return;
  try {
    const babel::Found found = babel::search(text_, mode_, fmt::to_string(pick_));
    answer_ = found.location;
    length_ = found.folded.text.size();
    notices_ = babel::foldingNotices(found.folded);
  } catch (const InputError& error) {
    error_ = error.what();
  }
}

Json Finder::describe() const {
  Json search;
  Json::Array modes;
  for (const auto& [mode, label, hint] : kModeLabels) {
    modes.push_back(Json().set("name", babel::nameOf(mode)).set("label", label).set("chosen", mode == mode_));
    if (mode == mode_) search.set("hint", hint);
  }
  search.set("modes", std::move(modes)).set("text", source_.empty() ? text_ : "");
  search.set("notices", Json::Array(notices_.begin(), notices_.end()));
  if (!source_.empty()) search.set("source", answer_ ? fmt::format("{}: {} symbols", source_, length_) : source_);
  if (!error_.empty()) search.set("error", error_);
  if (!answer_) return search;

  const babel::Book& book = *answer_->book();
  Json answer;
  answer.set("title", book.title()).set("hexagon", describeHexagon(book.place()));
  answer.set("shelfMark", describeShelfMark(*answer_)).set("hasOthers", mode_ != Mode::Exact);
  answer.set("runs", mode_ == Mode::Title ? describeRuns(book.title(), babel::Span{0, length_})
                                          : describeExcerpt(book, *answer_->page()));
  return search.set("answer", std::move(answer));
}

}  // namespace aleph::library
