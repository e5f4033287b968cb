#pragma once

#include <span>

#include "aleph/babel.h"

namespace aleph::babel {

/// The frozen list in words.txt, which is sorted.
std::span<const std::string_view> englishWords();

/// The English words on a page, in order and without overlap: each that stands alone, and the longest of four letters
/// or more inside other runs of letters.
std::vector<Span> findWords(std::string_view page);

}  // namespace aleph::babel
