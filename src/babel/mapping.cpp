#include "babel/mapping.h"

#include <algorithm>
#include <bit>
#include <cassert>

#include "core/hash.h"

namespace aleph::babel {
namespace {

static_assert(std::endian::native == std::endian::little, "Limbs are hashed as they lie in memory.");

constexpr int kPageRounds = 4;    // Luby and Rackoff, 1988: enough to look random in both directions.
constexpr int kTitleRounds = 10;  // Every limb twice.

enum class Way { Forward, Back };

/// Adds modulo `base`, or subtracts on the way back.
template <Way kWay>
Limb combine(Limb limb, Limb other, Limb base) {
  // Of the two candidates, the wrong one is the larger: it is past the base, or has wrapped below zero.
  if constexpr (kWay == Way::Forward) return std::min(limb + other, limb + other - base);
  return std::min(limb - other, limb - other + base);
}

template <Way kWay>
void combineLimbs(std::span<Limb> limbs, std::span<const Limb> others, Limb base) {
  for (size_t i = 0; i < limbs.size(); ++i) limbs[i] = combine<kWay>(limbs[i], others[i], base);
}

template <Way kWay>
void combineStream(std::span<Limb> limbs, uint64_t seed, Limb base) {
  Random stream(seed);
  for (Limb& limb : limbs) limb = combine<kWay>(limb, stream.below(base), base);
}

/// P: a Feistel network. A round leaves alone the half that it hashes, so it can be undone whatever the hash.
template <Way kWay>
void permutePage(std::span<Limb> page, Limb base) {
  const std::array halves{page.first(page.size() / 2), page.subspan(page.size() / 2)};
  for (int step = 0; step < kPageRounds; ++step) {
    const int round = kWay == Way::Forward ? step : kPageRounds - 1 - step;
    combineStream<kWay>(halves[1 - round % 2], hashRange(halves[round % 2], round), base);
  }
}

/// The same for a title: a round changes one limb by the hash of the others.
template <Way kWay>
void permuteTitle(TitleLimbs& title, std::span<const Limb> low, Limb base) {
  const uint64_t key = hashRange(low.subspan(title.size()));
  for (int step = 0; step < kTitleRounds; ++step) {
    const int round = kWay == Way::Forward ? step : kTitleRounds - 1 - step;
    Limb& limb = title[round % title.size()];
    const Limb before = std::exchange(limb, 0);
    limb = combine<kWay>(before, Random(hashRange(title, key + round)).below(base), base);
  }
}

/// Undoes a multiplication by `divisor` whose carry was lost, by finding the carry that makes the division exact.
void divideModulo(Limbs& number, Limb base, Limb divisor) {
  Limbs modulus(number.size() + 1);
  modulus.back() = 1;
  const Limb step = divide(modulus, base, divisor);
  Limbs scratch = number;
  Limb carry = 0;
  for (Limb left = divide(scratch, base, divisor); left != 0; left = (left + step) % divisor) ++carry;
  number.push_back(carry);
  divide(number, base, divisor);
  number.pop_back();
}

void permutedPage(std::span<const Limb> firstPage, int page, std::span<Limb> result, Limb base) {
  std::ranges::copy(firstPage, result.begin());
  add(result, base, page);
  permutePage<Way::Forward>(result, base);
}

}  // namespace

PageReader::PageReader(BookNumber book) : book_(std::move(book)), firstPage_(book_.low().begin(), book_.low().end()) {
  const Shape& shape = book_.shape();
  if (!book_.high().empty()) combineStream<Way::Forward>(firstPage_, book_.highHash(), shape.base);
  multiplyAdd(firstPage_, shape.base, shape.pages, 0);
}

void PageReader::read(int page, std::span<Limb> contents) const {
  const Shape& shape = book_.shape();
  assert(page >= 0 && page < shape.pages && contents.size() == shape.pageLimbs);
  permutedPage(firstPage_, page, contents, shape.base);
  if (page == 0 || book_.high().empty()) return;
  combineLimbs<Way::Forward>(contents, book_.high().subspan((page - 1) * shape.pageLimbs), shape.base);
}

BookNumber findBook(Shape shape, Limbs contents) {
  assert(contents.size() == shape.bookLimbs());
  const auto piece = [&](int page) { return std::span(contents).subspan(page * shape.pageLimbs, shape.pageLimbs); };
  permutePage<Way::Back>(piece(0), shape.base);
  Limbs scratch(shape.pageLimbs);
  for (int page = 1; page < shape.pages; ++page) {
    permutedPage(piece(0), page, scratch, shape.base);
    combineLimbs<Way::Back>(piece(page), scratch, shape.base);
  }
  Limbs low(piece(0).begin(), piece(0).end());
  divideModulo(low, shape.base, shape.pages);
  const std::span<const Limb> high = std::span(contents).subspan(shape.pageLimbs);
  if (!significant(high).empty()) combineStream<Way::Back>(low, hashRange(high), shape.base);
  std::ranges::copy(low, contents.begin());
  return {shape, std::move(contents)};
}

std::optional<Limbs> pageNumber(const BookNumber& book, int page) {
  Limbs number(book.low().begin(), book.low().end());
  if (!book.high().empty() || multiplyAdd(number, book.shape().base, book.shape().pages, page) != 0)
    return std::nullopt;
  return number;
}

BookAndPage pageWithNumber(Shape shape, Limbs number) {
  const auto page = static_cast<int>(divide(number, shape.base, shape.pages));
  return {BookNumber(shape, std::move(number)), page};
}

BookAndPage findPage(Shape shape, Limbs contents) {
  assert(contents.size() == shape.pageLimbs);
  permutePage<Way::Back>(contents, shape.base);
  return pageWithNumber(shape, std::move(contents));
}

TitleLimbs readTitle(const BookNumber& book) {
  TitleLimbs title;
  std::ranges::copy(book.low().first(title.size()), title.begin());
  permuteTitle<Way::Forward>(title, book.low(), book.shape().base);
  return title;
}

BookNumber findTitle(Shape shape, Limbs low, TitleLimbs title) {
  assert(low.size() == shape.pageLimbs);
  permuteTitle<Way::Back>(title, low, shape.base);
  std::ranges::copy(title, low.begin());
  return {shape, std::move(low)};
}

}  // namespace aleph::babel
