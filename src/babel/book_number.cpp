#include "babel/book_number.h"

#include <algorithm>
#include <array>
#include <cassert>

#include "core/hash.h"

namespace aleph::babel {
namespace {

bool allAre(std::span<const Limb> limbs, Limb value) {
  return std::ranges::all_of(limbs, [value](Limb limb) { return limb == value; });
}

}  // namespace

BookNumber::BookNumber(Shape shape, Limbs limbs) : shape_(shape) {
  assert(limbs.size() <= shape.bookLimbs());
  if (significant(limbs).size() <= shape.pageLimbs) {
    low_ = std::move(limbs);
    low_.resize(shape.pageLimbs);
    return;
  }
  limbs.resize(shape.bookLimbs());
  low_.assign(limbs.data(), limbs.data() + shape.pageLimbs);
  whole_ = std::make_shared<const Limbs>(std::move(limbs));
  highHash_ = hashRange(high());
}

BookNumber BookNumber::last(Shape shape) { return {shape, Limbs(shape.bookLimbs(), shape.base - 1)}; }

std::span<const Limb> BookNumber::high() const {
  return whole_ ? std::span(*whole_).subspan(shape_.pageLimbs) : std::span<const Limb>();
}

Limbs BookNumber::limbs() const {
  Limbs limbs = whole_ ? *whole_ : Limbs(shape_.bookLimbs());
  std::ranges::copy(low_, limbs.begin());
  return limbs;
}

bool BookNumber::isLast() const { return whole_ && allAre(low_, shape_.base - 1) && allAre(high(), shape_.base - 1); }

Limb BookNumber::remainder(Limb divisor) const {
  // Casting out nines, with pieces for digits: their sum leaves the same remainder, and takes no division.
  std::vector<uint64_t> sum(low_.begin(), low_.end());
  for (std::span rest = high(); !rest.empty(); rest = rest.subspan(sum.size())) {
    for (size_t i = 0; i < sum.size(); ++i) sum[i] += rest[i];
  }
  uint64_t remainder = 0;
  for (size_t i = sum.size(); i-- > 0;) remainder = (remainder * shape_.base + sum[i]) % divisor;
  return static_cast<Limb>(remainder);
}

void BookNumber::add(std::span<const Limb> amount, int64_t factor, size_t shift) {
  const Limb base = shape_.base;
  if (shift + amount.size() <= low_.size()) {
    const std::span part = std::span(low_).subspan(shift);
    if (addMultiple(part, base, amount, factor) == 0 && !isLast()) return;
    addMultiple(part, base, amount, -factor);  // H changes after all.
  }
  Limbs whole = limbs();
  // A carry out of the top is worth one more than the modulus, so it comes back in at the bottom.
  int64_t carry = addMultiple(std::span(whole).subspan(shift), base, amount, factor);
  while (carry != 0) carry = babel::add(whole, base, carry);
  if (allAre(whole, base - 1)) whole.clear();
  *this = BookNumber(shape_, std::move(whole));
}

void BookNumber::add(int64_t amount) { add(std::array<Limb, 1>{1}, amount, 0); }

bool BookNumber::operator==(const BookNumber& other) const {
  return low_ == other.low_ && (whole_ == other.whole_ || std::ranges::equal(high(), other.high()));
}

}  // namespace aleph::babel
