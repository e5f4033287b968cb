#include "babel/words.h"

#include <algorithm>

#include "core/text.h"

namespace aleph {
std::string_view babelData(std::string_view fileName);
}

namespace aleph::babel {
namespace {

constexpr size_t kShortestHiddenWord = 4;  // Random letters are thick with shorter ones.

/// The length of the longest word with which the letters start, or 0.
size_t longestWord(std::string_view letters) {
  const std::span words = englishWords();
  size_t longest = 0;
  auto next = words.begin();
  for (size_t length = 1; length <= letters.size(); ++length) {
    const std::string_view start = letters.substr(0, length);
    next = std::lower_bound(next, words.end(), start);
    if (next == words.end() || !next->starts_with(start)) break;
    if (*next == start) longest = length;
  }
  return longest;
}

}  // namespace

std::span<const std::string_view> englishWords() {
  static const std::vector<std::string_view> words = split(trim(babelData("words.txt")), '\n');
  return words;
}

std::vector<Span> findWords(std::string_view page) {
  std::vector<Span> spans;
  for (size_t start = 0; start < page.size(); ++start) {
    const size_t end = std::min(page.find_first_of(",. ", start), page.size());
    const size_t runLength = end - start;
    while (start < end) {
      const size_t length = longestWord(page.substr(start, end - start));
      const bool marked = length == runLength || length >= kShortestHiddenWord;
      if (marked) spans.push_back({start, length});
      start += marked ? length : 1;
    }
  }
  return spans;
}

}  // namespace aleph::babel
