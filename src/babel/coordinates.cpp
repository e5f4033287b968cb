#include <algorithm>
#include <cassert>
#include <ranges>

#include "babel/place.h"
#include "core/error.h"
#include "core/text.h"

// Between a place and its decimal coordinates.
namespace aleph::babel {
namespace {

constexpr size_t kMostDigits = 20'000;  // Three of them fit in a link, and convert in milliseconds.
constexpr size_t kLeastDigitsPerLimb = 7;

/// Limbs that may be negative.
using SignedLimbs = std::vector<int64_t>;

struct Integer {
  int64_t sign = 1;
  Limbs size;
};

Integer parseCoordinate(std::string_view name, std::string_view text) {
  std::string_view digits = trim(text);
  const int64_t sign = digits.starts_with('-') ? -1 : 1;
  if (digits.starts_with('-') || digits.starts_with('+')) digits.remove_prefix(1);
  if (digits.empty() || digits.find_first_not_of("0123456789") != std::string_view::npos) {
    refuse("{} is {}; give a whole number with all its digits, such as -12", name, excerpt(text));
  }
  if (digits.size() > kMostDigits) {
    refuse("{} has more than the limit of {} digits; name the place with a .babel file", name, kMostDigits);
  }
  return {sign, parseDecimal(digits, kLimbBase)};
}

/// The book's number as the nearest to zero of those that are equal to it modulo the last.
Integer signedNumber(const BookNumber& book) {
  if (book.high().empty()) return {1, Limbs(book.low().begin(), book.low().end())};
  Integer number{1, book.limbs()};
  if (number.size.back() > kLimbBase / 2) {
    number.sign = -1;
    for (Limb& limb : number.size) limb = kLimbBase - 1 - limb;
  }
  number.size.resize(significant(number.size).size());
  return number;
}

/// The block's number less the origin's, in limbs centred on zero. Any run of such limbs is itself centred on zero,
/// so the three coordinates are simply slices.
SignedLimbs balancedOffset(const Integer& block) {
  const Limbs origin = originBlock();
  SignedLimbs limbs(std::max(block.size.size(), origin.size()) + 1);
  for (size_t i = 0; i < block.size.size(); ++i) limbs[i] = block.sign * block.size[i];
  for (size_t i = 0; i < origin.size(); ++i) limbs[i] -= origin[i];
  for (size_t i = 0; i + 1 < limbs.size(); ++i) {
    const int64_t carry = floorDiv(limbs[i] + kLimbBase / 2, kLimbBase);
    limbs[i] -= carry * kLimbBase;
    limbs[i + 1] += carry;
  }
  return limbs;
}

/// factor * balanced + addend, where the addend is too small to change the sign.
std::string formatCoordinate(std::span<const int64_t> balanced, Limb factor, int64_t addend) {
  int64_t sign = 1;
  for (const int64_t limb : balanced) {
    if (limb != 0) sign = limb < 0 ? -1 : 1;
  }
  Limbs size;
  for (const int64_t limb : std::views::reverse(balanced)) appendDigit(size, kDecimalBase, kLimbBase, sign * limb);
  appendDigit(size, kDecimalBase, factor, sign * addend);
  return (sign < 0 ? "-" : "") + formatDecimal(size);
}

}  // namespace

Place Place::at(const Coordinates& coordinates) {
  std::array axes{parseCoordinate("Q", coordinates.q), parseCoordinate("R", coordinates.r),
                  parseCoordinate("LEVEL", coordinates.level)};
  const int64_t oddQ = axes[0].sign * divide(axes[0].size, kLimbBase, hex::kBlockCells);
  const int64_t oddR = axes[1].sign * divide(axes[1].size, kLimbBase, hex::kBlockCells);
  State state = Place().state();
  for (size_t axis = 0; axis < axes.size(); ++axis) {
    state.firstBook.add(axes[axis].size, axes[axis].sign * kBlockBooks, axis * kAxisLimbs);
  }
  return Place(std::move(state)).moved(oddQ, oddR, 0);
}

Coordinates writableCoordinates(const Place& place) {
  const Place::State& state = place.state();
  Integer block = signedNumber(state.firstBook);
  const bool levelFits = block.size.size() <= 2 * kAxisLimbs + kMostDigits / kLeastDigitsPerLimb;
  divide(block.size, kLimbBase, kBlockBooks);
  if (!levelFits) block.size.resize(2 * kAxisLimbs);
  const SignedLimbs offset = balancedOffset(block);
  const std::span limbs(offset);
  Coordinates result{formatCoordinate(limbs.first(kAxisLimbs), hex::kBlockCells, state.cell.q),
                     formatCoordinate(limbs.subspan(kAxisLimbs, kAxisLimbs), hex::kBlockCells, state.cell.r)};
  if (levelFits) result.level = formatCoordinate(limbs.subspan(2 * kAxisLimbs), 1, 0);
  if (result.level.size() - (result.level.starts_with('-') ? 1 : 0) > kMostDigits) result.level.clear();
  return result;
}

size_t levelDigits(const Place& place) {
  const Limbs number = signedNumber(place.state().firstBook).size;
  assert(number.size() > 2 * kAxisLimbs);
  const auto lowerLimbs = static_cast<double>(number.size() - 1 - 2 * kAxisLimbs);
  return static_cast<size_t>(lowerLimbs * std::log10(kLimbBase) + std::log10((number.back() + 0.5) / kBlockBooks)) + 1;
}

std::optional<Coordinates> Place::coordinates() const {
  Coordinates result = writableCoordinates(*this);
  return result.level.empty() ? std::nullopt : std::optional(std::move(result));
}

}  // namespace aleph::babel
