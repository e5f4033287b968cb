#pragma once

#include <array>

#include "aleph/babel.h"

namespace aleph::babel {

/// In the order of `Mode`.
inline constexpr std::array<std::string_view, 4> kModeNames{"exact", "noise", "words", "title"};
inline constexpr std::string_view kDefaultSeed = "0";

/// What `search` and `locate` take at most, and so the most of a file that is worth reading for them.
inline constexpr size_t kMostTextBytes = size_t{8} << 20;

constexpr std::string_view nameOf(Mode mode) { return kModeNames[static_cast<size_t>(mode)]; }

/// Throws InputError.
Mode parseMode(std::string_view name);

/// `search`, for a text that is known to be from one symbol to a book of them.
Found searchFolded(Folded folded, Mode mode, std::string_view seed);

}  // namespace aleph::babel
