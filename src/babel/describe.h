#pragma once

#include "aleph/babel.h"

// The Library in words for people, shared by the command line and the shells.
namespace aleph::babel {

/// Long ones as their ends and a digit count: "-123456…654321 (1558 digits)". Any place has these.
Coordinates shortCoordinates(const Place& place);

/// "wall 2, shelf 5, volume 17", or "on the lectern".
std::string describeSlot(const Book& book);

/// "line 3, column 41", for so many symbols into a page.
std::string describeOffset(size_t offset);

/// A sentence on what was replaced and one on what was dropped, where something was.
std::vector<std::string> foldingNotices(const Folded& folded);

/// The first few in quotes, with invisible ones escaped, and how many more there are.
std::string listCharacters(const std::vector<std::string>& characters);

/// In lines of 80, each with its line end: a page or a book as it is printed and saved.
std::string inLines(std::string_view symbols);

struct Step {
  std::string name;
  std::string rule;   ///< How it follows from the steps before.
  std::string value;  ///< In full; empty where it is too long to write down.
  std::string brief;  ///< A few lines of the value.
};

/// From a page's place to its number, its identifier and its text.
std::vector<Step> explain(const Book& book, int page);

}  // namespace aleph::babel
