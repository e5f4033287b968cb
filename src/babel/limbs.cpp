#include "babel/limbs.h"

#include <fmt/format.h>

#include <cassert>
#include <ranges>

#include "core/math.h"

namespace aleph::babel {
namespace {

/// Leaves what fits in the limb, and returns the carry.
int64_t store(Limb& limb, Limb base, int64_t value) {
  const int64_t carry = floorDiv(value, base);
  limb = static_cast<Limb>(value - carry * base);
  return carry;
}

}  // namespace

int64_t addMultiple(std::span<Limb> number, Limb base, std::span<const Limb> amount, int64_t factor) {
  assert(amount.size() <= number.size());
  int64_t carry = 0;
  for (size_t i = 0; i < amount.size(); ++i) carry = store(number[i], base, number[i] + factor * amount[i] + carry);
  return add(number.subspan(amount.size()), base, carry);
}

int64_t add(std::span<Limb> number, Limb base, int64_t addend) {
  for (size_t i = 0; i < number.size() && addend != 0; ++i) addend = store(number[i], base, number[i] + addend);
  return addend;
}

int64_t multiplyAdd(std::span<Limb> number, Limb base, Limb factor, int64_t addend) {
  for (Limb& limb : number) addend = store(limb, base, int64_t{limb} * factor + addend);
  return addend;
}

void appendDigit(Limbs& number, Limb base, Limb factor, int64_t digit) {
  int64_t carry = multiplyAdd(number, base, factor, digit);
  assert(carry >= 0);
  while (carry != 0) carry = store(number.emplace_back(), base, carry);
}

Limb divide(std::span<Limb> number, Limb base, Limb divisor) {
  uint64_t remainder = 0;
  for (Limb& limb : std::views::reverse(number)) {
    const uint64_t value = remainder * base + limb;
    limb = static_cast<Limb>(value / divisor);
    remainder = value % divisor;
  }
  return static_cast<Limb>(remainder);
}

std::span<const Limb> significant(std::span<const Limb> number) {
  while (!number.empty() && number.back() == 0) number = number.first(number.size() - 1);
  return number;
}

Limbs rebase(std::span<const Limb> number, Limb from, Limb to) {
  Limbs result;
  for (const Limb limb : std::views::reverse(number)) appendDigit(result, to, from, limb);
  return result;
}

Limbs parseDecimal(std::string_view digits, Limb base) {
  Limbs number;
  while (!digits.empty()) {
    Limb group = 0;
    Limb scale = 1;
    for (; !digits.empty() && scale < kDecimalBase; digits.remove_prefix(1), scale *= 10) {
      group = group * 10 + (digits.front() - '0');
    }
    appendDigit(number, base, scale, group);
  }
  return number;
}

std::string formatDecimal(std::span<const Limb> number) {
  std::string digits;
  for (const Limb limb : std::views::reverse(significant(number))) {
    digits += fmt::format("{:0{}}", limb, digits.empty() ? 1 : 9);
  }
  return digits.empty() ? "0" : digits;
}

}  // namespace aleph::babel
