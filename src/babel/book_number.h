#pragma once

#include <memory>

#include "aleph/babel.h"
#include "babel/limbs.h"

namespace aleph::babel {

/// The size of a library. Tests run the same code on libraries small enough to read through.
struct Shape {
  Limb base = 0;
  size_t pageLimbs = 0;
  int pages = 0;  ///< Shares no factor with `base`.

  constexpr size_t bookLimbs() const { return pageLimbs * pages; }
};

inline constexpr size_t kLimbSymbols = 5;
inline constexpr Limb kLimbBase = 29 * 29 * 29 * 29 * 29;
inline constexpr size_t kPageLimbs = kPageSymbols / kLimbSymbols;
inline constexpr Shape kLibrary{kLimbBase, kPageLimbs, kPages};

/// A book's number B, in pieces the size of a page: L, then H1, H2 and so on. Copies share H, which is a megabyte
/// that walking almost never changes.
class BookNumber {
 public:
  /// Missing limbs are zeros.
  BookNumber(Shape shape, Limbs limbs);
  /// The highest number, which no step reaches.
  static BookNumber last(Shape shape);

  const Shape& shape() const { return shape_; }
  std::span<const Limb> low() const { return low_; }
  /// All of H; empty if it is zero.
  std::span<const Limb> high() const;
  /// Zero if H is.
  uint64_t highHash() const { return highHash_; }
  Limbs limbs() const;

  bool isLast() const;
  /// `divisor` divides one less than the number of pages.
  Limb remainder(Limb divisor) const;

  /// Adds factor * amount * base^shift, modulo the last number.
  void add(std::span<const Limb> amount, int64_t factor, size_t shift);
  void add(int64_t amount);

  bool operator==(const BookNumber& other) const;

 private:
  Shape shape_;
  Limbs low_;
  std::shared_ptr<const Limbs> whole_;  ///< Holds H behind a stale copy of L, so that making it moves no memory.
  uint64_t highHash_ = 0;
};

}  // namespace aleph::babel
