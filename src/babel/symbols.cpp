#include "babel/symbols.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <cstring>

#include "babel/book_number.h"

namespace aleph::babel {
namespace {

constexpr Limb kRadix = kSymbols.size();
constexpr Limb kPairRadix = kRadix * kRadix;

constexpr auto kDigitOfByte = [] {
  std::array<uint8_t, 256> digits{};
  for (Limb digit = 0; digit < kRadix; ++digit) digits[static_cast<uint8_t>(kSymbols[digit])] = digit;
  return digits;
}();

/// Spelling two symbols at a time halves the divisions.
constexpr auto kPairs = [] {
  std::array<std::array<char, 2>, kPairRadix> pairs{};
  for (Limb pair = 0; pair < kPairRadix; ++pair) pairs[pair] = {kSymbols[pair / kRadix], kSymbols[pair % kRadix]};
  return pairs;
}();

/// Without branches, so that a loop over it becomes SIMD.
constexpr uint8_t isForeign(char c) {
  return static_cast<uint8_t>(static_cast<uint8_t>(c - 'a') > 'z' - 'a') & static_cast<uint8_t>(c != ',') &
         static_cast<uint8_t>(c != '.') & static_cast<uint8_t>(c != ' ');
}

}  // namespace

size_t findForeign(std::string_view text) {
  uint8_t any = 0;
  for (const char c : text) any |= isForeign(c);
  return any == 0 ? std::string_view::npos : std::ranges::find_if(text, isForeign) - text.begin();
}

Limbs limbsOf(std::string_view text) {
  assert(text.size() % kLimbSymbols == 0);
  Limbs limbs(text.size() / kLimbSymbols);
  for (size_t i = 0; i < limbs.size(); ++i) {
    const auto digit = [&](size_t k) -> Limb { return kDigitOfByte[static_cast<uint8_t>(text[i * kLimbSymbols + k])]; };
    limbs[i] = (digit(0) * kPairRadix + digit(1) * kRadix + digit(2)) * kPairRadix + digit(3) * kRadix + digit(4);
  }
  return limbs;
}

void spell(std::span<const Limb> limbs, std::span<char> text) {
  assert(text.size() == limbs.size() * kLimbSymbols);
  char* next = text.data();
  for (const Limb limb : limbs) {
    next[0] = kSymbols[limb / (kPairRadix * kPairRadix)];
    std::memcpy(next + 1, &kPairs[limb / kPairRadix % kPairRadix], 2);
    std::memcpy(next + 3, &kPairs[limb % kPairRadix], 2);
    next += kLimbSymbols;
  }
}

}  // namespace aleph::babel
