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

std::string ends(std::string_view text, std::string_view unit) {
  constexpr size_t kEnd = 18;
  if (text.size() <= 2 * kEnd) return std::string(text);
  return fmt::format("{}…{} ({} {})", text.substr(0, kEnd), text.substr(text.size() - kEnd), text.size(), unit);
}

Step textStep(std::string name, std::string rule, const std::string& text, std::string_view unit) {
  return {std::move(name), std::move(rule), text, ends(text, unit)};
}

Step numberStep(std::string name, std::string rule, std::span<const Limb> number) {
  return textStep(std::move(name), std::move(rule), formatDecimal(rebase(number, kLimbBase, kDecimalBase)), "digits");
}

std::vector<Step> stepsToBook(const Book& book, const BookNumber& number) {
  if (!book.slot()) return {{"Book", "B = 29^1312000 - 1: the one book for which no shelf is left"}};
  const auto [q, r, level] = shortCoordinates(book.place());
  const auto [wall, shelf, volume] = *book.slot();
  Step hexagon{"Hexagon", "Its coordinates: q, r and level", formatPlace(book.place()).value_or("")};
  if (!hexagon.value.empty()) hexagon.brief = fmt::format("{}\n{}\n{}", q, r, level);
  const std::string blockRule =
      "S = x + W·y + W²·z numbers each vestibule with its three rooms, where W = 29^1065,\n"
      "x = floor(q/2) + (W - 1)/2,  y = floor(r/2) + (W - 1)/2,  z = level + 13·W";
  const std::string bookRule =
      fmt::format("B = 1920·S + 640·{} + 160·{} + 32·{} + {}: its room, wall, shelf and volume, counted from 0",
                  *book.place().room(), wall, shelf, volume);
  if (!number.high().empty()) return {hexagon, {"Block", blockRule}, {"Book", bookRule}};
  Limbs block(number.low().begin(), number.low().end());
  divide(block, kLimbBase, kBlockBooks);
  return {hexagon, numberStep("Block", blockRule, block), numberStep("Book", bookRule, number.low())};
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
  const std::optional<Limbs> onFloors = pageNumber(number, page);
  if (onFloors) {
    steps.push_back(numberStep("Page", fmt::format("n = 410·B + {}: its page, counted from 0", page), *onFloors));
    steps.push_back(textStep("Identifier", "n in base 64", *Location(book, page).identifier(), "characters"));
  }
  const char* rule = onFloors ? "n in base 29, through a shuffle of all pages that can be undone"
                              : "A shuffle of B's lowest 3200 digits in base 29, added to the 3200 digits of B that "
                                "belong to this page. Beyond the every-page floors, a page has no identifier";
  steps.push_back(textStep("Text", rule, book.page(page), "symbols"));
  return steps;
}

}  // namespace aleph::babel
