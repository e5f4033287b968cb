#include <cassert>

#include "babel/address.h"
#include "babel/link.h"
#include "babel/mapping.h"
#include "babel/place.h"
#include "core/error.h"
#include "core/text.h"

// Tells the written forms of a location apart, and holds the simplest of them: the identifier.
namespace aleph::babel {
namespace {

// RFC 4648, section 5.
constexpr std::string_view kBase64Url = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
constexpr Limb kIdentifierBase = kBase64Url.size();
constexpr size_t kIdentifierDigits = 2591;

Location parseIdentifier(std::string_view text) {
  Limbs digits;
  for (const char c : text) {
    if (c == '\r' || c == '\n') continue;  // Mail programs wrap long lines.
    const size_t digit = kBase64Url.find(c);
    if (digit == std::string_view::npos) {
      refuse("{} is not a location; give Q,R,LEVEL,WALL,SHELF,VOLUME,PAGE, an identifier or a link", excerpt(text));
    }
    digits.push_back(digit);
  }
  if (digits.size() != kIdentifierDigits) {
    refuse("{} has {} characters, but an identifier has {}; if it was cut off, copy it again, or give another location",
           excerpt(text), digits.size(), kIdentifierDigits);
  }
  std::ranges::reverse(digits);
  Limbs number = rebase(digits, kIdentifierBase, kLimbBase);
  if (number.size() > kPageLimbs) refuse("the identifier is past the last page's; check its first characters");
  auto [book, page] = pageWithNumber(kLibrary, std::move(number));
  return {bookWithNumber(std::move(book)), page};
}

}  // namespace

Location::Location(Place place) : place_(std::move(place)) {}

Location::Location(Book book, std::optional<int> page) : place_(book.place()), book_(std::move(book)), page_(page) {
  assert(!page || (*page >= 0 && *page < kPages));
}

Location Location::parse(std::string_view text) {
  if (text.size() > kMostLinkBytes) {
    refuse("the location is longer than the limit of {} bytes; name the place with a .babel file", kMostLinkBytes);
  }
  text = trim(text);
  if (text.find('=') != std::string_view::npos) return readLink(parseQuery(text));
  if (text.find(',') != std::string_view::npos || text == kLectern) return parseAddress(text);
  return parseIdentifier(text);
}

std::optional<std::string> Location::identifier() const {
  const std::optional<Limbs> number = page_ ? pageNumber(numberOf(*book_), *page_) : std::nullopt;
  if (!number) return std::nullopt;
  std::string text(kIdentifierDigits, kBase64Url[0]);
  std::ranges::transform(rebase(*number, kLimbBase, kIdentifierBase), text.rbegin(),
                         [](Limb digit) { return kBase64Url[digit]; });
  return text;
}

std::optional<std::string> Location::link() const {
  const std::optional<Query> query = writeLink(*this);
  if (!query) return std::nullopt;
  return formatQuery(*query);
}

}  // namespace aleph::babel
