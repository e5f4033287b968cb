// Writes the rows of the table in src/babel/fold.cpp, so that no shell needs utf8proc when it runs.

#include <fmt/format.h>
#include <utf8proc.h>

#include <array>
#include <optional>
#include <span>
#include <string>

#include "aleph/babel.h"
#include "core/files.h"

namespace {

constexpr char32_t kLastCode = 0x10FFFF;
constexpr char32_t kByteOrderMark = 0xFEFF;

/// Tab, line ends, and the two dashes that Unicode files under other categories.
constexpr std::u32string_view kOtherSpaces = U"\t\n\v\f\r\u0085\u2053\u2212";

struct Spelling {
  std::u32string_view letters;
  std::string_view symbols;
};

/// The lower-case Latin letters that Unicode does not decompose.
constexpr Spelling kSpellings[] = {
    {U"ⱥɑɐ", "a"},  {U"æ", "ae"},   {U"ƀɓƃ", "b"},   {U"ƈȼɕ", "c"},  {U"ðđɖɗƌ", "d"}, {U"ǝəɛɇ", "e"}, {U"ƒ", "f"},
    {U"ǥɠɡɣ", "g"}, {U"ħɦⱨ", "h"},  {U"ƕ", "hv"},    {U"ıɨɩɪ", "i"}, {U"ȷɉ", "j"},    {U"ĸƙⱪ", "k"},  {U"łƚɫɬⱡ", "l"},
    {U"ɱ", "m"},    {U"ŋɲƞꞑ", "n"}, {U"øɔɵ", "o"},   {U"œ", "oe"},   {U"ȣ", "ou"},    {U"ƥᵽ", "p"},   {U"ɋ", "q"},
    {U"ɍɽ", "r"},   {U"ȿʂ", "s"},   {U"ʃ", "sh"},    {U"ŧƭʈⱦ", "t"}, {U"þ", "th"},    {U"ʉʊ", "u"},   {U"ʋʌⱱ", "v"},
    {U"ƿⱳ", "w"},   {U"ƴɏȝ", "y"},  {U"ƶȥʒɀⱬ", "z"},
};

/// What one character of a decomposed, case-folded text becomes; nothing if it is dropped.
std::optional<std::string> foldPart(char32_t code) {
  std::string ascii(1, static_cast<char>(code));
  if (code < 0x80 && aleph::babel::kSymbols.find(ascii) != std::string_view::npos) return ascii;
  if (kOtherSpaces.find(code) != std::u32string_view::npos) return " ";
  for (const auto& [letters, symbols] : kSpellings) {
    if (letters.find(code) != std::u32string_view::npos) return std::string(symbols);
  }
  switch (utf8proc_category(static_cast<utf8proc_int32_t>(code))) {
    case UTF8PROC_CATEGORY_PD:
    case UTF8PROC_CATEGORY_ZS:
    case UTF8PROC_CATEGORY_ZL:
    case UTF8PROC_CATEGORY_ZP:
      return " ";
    default:
      return std::nullopt;
  }
}

std::optional<std::string> foldCharacter(char32_t code) {
  if (code == kByteOrderMark) return "";
  constexpr int kOptions = UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK;
  std::array<utf8proc_int32_t, 32> parts{};  // The longest decomposition has 18.
  const auto count = utf8proc_decompose_char(static_cast<utf8proc_int32_t>(code), parts.data(), parts.size(),
                                             static_cast<utf8proc_option_t>(kOptions), nullptr);
  std::string symbols;
  bool lostPart = false;
  for (const utf8proc_int32_t part : std::span(parts).first(count)) {
    const std::optional<std::string> folded = foldPart(part);
    symbols += folded.value_or("");
    lostPart = lostPart || !folded;
  }
  // What is left of "⒜" is worth keeping. What is left of "⒈", or of an Arabic phrase, is not.
  if (lostPart && symbols.find_first_not_of(",. ") == std::string::npos) return std::nullopt;
  return symbols;
}

}  // namespace

int main(int count, char** arguments) {
  if (count != 2) {
    fmt::print(stderr, "usage: folding_table OUTPUT\n");
    return 2;
  }
  std::string rows;
  for (uint32_t first = 0, last = 0; first <= kLastCode; first = ++last) {
    const std::optional<std::string> symbols = foldCharacter(first);
    while (last < kLastCode && foldCharacter(last + 1) == symbols) ++last;
    if (symbols) rows += fmt::format("{{{:#x}, {:#x}, \"{}\"}},\n", first, last, *symbols);
  }
  aleph::writeFile(arguments[1], rows);
}
