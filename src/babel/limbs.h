#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// The little big-number arithmetic that the Library needs. A number is its limbs in some base, lowest first.
namespace aleph::babel {

using Limb = uint32_t;
using Limbs = std::vector<Limb>;

inline constexpr Limb kDecimalBase = 1'000'000'000;

/// number += factor * amount, where `amount` has no more limbs. Returns the carry out of the top, or the borrow.
int64_t addMultiple(std::span<Limb> number, Limb base, std::span<const Limb> amount, int64_t factor);

/// number += addend. Returns the carry out of the top, or the borrow.
int64_t add(std::span<Limb> number, Limb base, int64_t addend);

/// number = number * factor + addend. Returns the carry out of the top.
int64_t multiplyAdd(std::span<Limb> number, Limb base, Limb factor, int64_t addend);

/// A step of Horner's rule: as `multiplyAdd`, but the number grows to hold the result, which is not negative.
void appendDigit(Limbs& number, Limb base, Limb factor, int64_t digit);

/// number /= divisor. Returns the remainder.
Limb divide(std::span<Limb> number, Limb base, Limb divisor);

/// Without the zero limbs at the top.
std::span<const Limb> significant(std::span<const Limb> number);

/// The same number in another base, in quadratic time.
Limbs rebase(std::span<const Limb> number, Limb from, Limb to);

/// `digits` holds nothing but 0 to 9.
Limbs parseDecimal(std::string_view digits, Limb base);

/// `number` is in `kDecimalBase`.
std::string formatDecimal(std::span<const Limb> number);

}  // namespace aleph::babel
