#include "babel/describe.h"

#include <fmt/ranges.h>

#include "babel/address.h"
#include "babel/mapping.h"
#include "babel/place.h"
#include "core/error.h"

namespace aleph::babel {
namespace {

constexpr size_t kEndDigits = 6;
constexpr size_t kMostPlainDigits = 24;
constexpr size_t kMostListedCharacters = 40;

std::string shortened(std::string_view decimal) {
  const size_t sign = decimal.starts_with('-') ? 1 : 0;
  const size_t digits = decimal.size() - sign;
  if (digits <= kMostPlainDigits) return std::string(decimal);
  return fmt::format("{}…{} ({} digits)", decimal.substr(0, sign + kEndDigits),
                     decimal.substr(decimal.size() - kEndDigits), digits);
}

std::string listFirst(std::span<const std::string> items, std::string_view separator) {
  const size_t listed = std::min(items.size(), kMostListedCharacters);
  const std::string list = fmt::to_string(fmt::join(items.first(listed), separator));
  return listed == items.size() ? list : fmt::format("{} and {} more", list, items.size() - listed);
}

std::string decimalOf(std::span<const Limb> number) { return formatDecimal(rebase(number, kLimbBase, kDecimalBase)); }

std::vector<Step> stepsToBook(const Book& book, const BookNumber& number) {
  if (!book.slot()) return {{"Book", "B = 29^1312000 - 1: the one book for which no shelf is left", ""}};
  const bool isShort = number.high().empty();
  Limbs block(number.low().begin(), number.low().end());
  divide(block, kLimbBase, kBlockBooks);
  const auto [wall, shelf, volume] = *book.slot();
  return {
      {"Hexagon", "q, r, level", formatPlace(book.place()).value_or("")},
      {"Block",
       "S = x + W·y + W²·z, where W = 29^1065, x = floor(q / 2) + (W - 1) / 2, y = floor(r / 2) + (W - 1) / 2 and "
       "z = level + 13·W",
       isShort ? decimalOf(block) : ""},
      {"Book",
       fmt::format("B = 1920·S + 640·{} + 160·{} + 32·{} + {}: its room, wall, shelf and volume, counted from 0",
                   *book.place().room(), wall, shelf, volume),
       isShort ? decimalOf(number.low()) : ""},
  };
}

}  // namespace

Coordinates shortCoordinates(const Place& place) {
  const Coordinates at = writableCoordinates(place);
  return {shortened(at.q), shortened(at.r),
          at.level.empty() ? fmt::format("a number of about {} digits", levelDigits(place)) : shortened(at.level)};
}

std::string describeSlot(const Book& book) {
  const std::optional<Slot>& slot = book.slot();
  if (!slot) return "on the lectern";
  return fmt::format("wall {}, shelf {}, volume {}", slot->wall + 1, slot->shelf + 1, slot->volume + 1);
}

std::string describeOffset(size_t offset) {
  return fmt::format("line {}, column {}", offset / kLineSymbols + 1, offset % kLineSymbols + 1);
}

std::vector<std::string> foldingNotices(const Folded& folded) {
  std::vector<std::string> notices;
  std::vector<std::string> changes;
  changes.reserve(folded.replaced.size());
  for (const auto& [from, to] : folded.replaced) changes.push_back(fmt::format("{} as \"{}\"", excerpt(from), to));
  if (!changes.empty()) notices.push_back(fmt::format("Read {}.", listFirst(changes, ", ")));
  if (!folded.dropped.empty()) {
    notices.push_back(fmt::format("Dropped {}, which the Library does not have.", listCharacters(folded.dropped)));
  }
  return notices;
}

std::string listCharacters(const std::vector<std::string>& characters) {
  std::vector<std::string> quoted(characters.size());
  std::ranges::transform(characters, quoted.begin(), excerpt);
  return listFirst(quoted, " ");
}

std::string inLines(std::string_view symbols) {
  std::string lines;
  for (size_t start = 0; start < symbols.size(); start += kLineSymbols) {
    lines.append(symbols.substr(start, kLineSymbols)) += '\n';
  }
  return lines;
}

std::vector<Step> explain(const Book& book, int page) {
  const BookNumber number = numberOf(book);
  std::vector<Step> steps = stepsToBook(book, number);
  if (const std::optional<Limbs> onFloors = pageNumber(number, page)) {
    steps.push_back({"Page", fmt::format("n = 410·B + {}", page), decimalOf(*onFloors)});
    steps.push_back({"Identifier", "n in base 64", *Location(book, page).identifier()});
    steps.push_back({"Text", "n in base 29, through a shuffle of all pages that can be undone", book.page(page)});
  } else {
    steps.push_back({"Text",
                     "Beyond the every-page floors: a shuffle of B's lowest 3200 digits in base 29, added to the 3200 "
                     "digits of B that belong to this page",
                     book.page(page)});
  }
  return steps;
}

}  // namespace aleph::babel
