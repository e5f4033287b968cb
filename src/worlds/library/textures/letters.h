#pragma once

#include "core/image.h"

namespace aleph::library {

inline constexpr int kLetterSlots = 32;

/// The Library's symbols as Roman capitals, side by side in the order of `babel::kSymbols`, with the first row at
/// their feet. Red is the coverage.
Image drawLetters();

}  // namespace aleph::library
