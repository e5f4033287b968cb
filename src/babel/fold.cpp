#include <algorithm>
#include <bit>
#include <set>

#include "babel/search.h"
#include "core/error.h"

namespace aleph::babel {
namespace {

/// A run of characters that all become the same symbols: none, for marks. Characters in no run are dropped.
struct Folding {
  char32_t first;
  char32_t last;
  char symbols[8];
};

constexpr Folding kFoldings[] = {
#include "folding_table.inc"  // Written by tools/folding_table.cpp.
};

struct Character {
  char32_t code;
  std::string_view bytes;
};

/// The first character of a text, unless it is ill-formed (RFC 3629).
std::optional<Character> decodeUtf8(std::string_view text) {
  const auto lead = static_cast<uint8_t>(text[0]);
  const size_t length = std::countl_one(lead);
  if (length == 0) return Character{lead, text.substr(0, 1)};
  if (length == 1 || length > 4 || length > text.size()) return std::nullopt;
  char32_t code = lead & (0x7F >> length);
  for (const char next : text.substr(1, length - 1)) {
    if ((next & 0xC0) != 0x80) return std::nullopt;
    code = code << 6 | (next & 0x3F);
  }
  constexpr std::array<char32_t, 3> kLeastOfLength{0x80, 0x800, 0x10000};
  const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
  if (code < kLeastOfLength[length - 2] || surrogate || code > 0x10FFFF) return std::nullopt;
  return Character{code, text.substr(0, length)};
}

std::optional<std::string_view> symbolsFor(char32_t code) {
  const Folding* run = std::ranges::lower_bound(kFoldings, code, {}, &Folding::last);
  if (run == std::end(kFoldings) || run->first > code) return std::nullopt;
  return run->symbols;
}

}  // namespace

Folded fold(std::string_view text) {
  if (text.size() > kMostTextBytes) refuse("the text is too long: the limit is {} bytes; split it", kMostTextBytes);
  text = text.substr(0, text.find_last_not_of("\r\n") + 1);  // Editors add a last line end unasked.
  Folded folded;
  std::set<char32_t> listed;
  for (size_t at = 0; at < text.size();) {
    if (text.substr(at).starts_with("\r\n")) ++at;
    const std::optional<Character> character = decodeUtf8(text.substr(at));
    if (!character) refuse("the text is not valid UTF-8 at byte {}; save it as UTF-8", at + 1);
    at += character->bytes.size();

    const std::optional<std::string_view> symbols = symbolsFor(character->code);
    if (!symbols) {
      if (listed.insert(character->code).second) folded.dropped.emplace_back(character->bytes);
      continue;
    }
    if (character->bytes.size() > 1 && !symbols->empty() && listed.insert(character->code).second) {
      folded.replaced.emplace_back(character->bytes, *symbols);
    }
    folded.text += *symbols;
    if (folded.text.size() > kBookSymbols) {
      refuse("the text is too long: the limit is one book, {} symbols; split it", kBookSymbols);
    }
  }
  return folded;
}

}  // namespace aleph::babel
