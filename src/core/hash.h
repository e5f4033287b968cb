#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace aleph {

inline constexpr uint64_t kGoldenRatio64 = 0x9e3779b97f4a7c15;

/// SplitMix64's finaliser (Steele, Lea and Flood, 2014): a bijection that scatters every bit.
constexpr uint64_t mix64(uint64_t value) {
  value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
  value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
  return value ^ (value >> 31);
}

/// A hash of a seed and any number of integers, such as coordinates.
template <typename... Integers>
constexpr uint64_t hashOf(uint64_t seed, Integers... values) {
  ((seed = mix64(mix64(seed) + kGoldenRatio64 + static_cast<uint64_t>(values))), ...);
  return seed;
}

/// XXH3, 64 bits.
uint64_t hashBytes(std::span<const std::byte> bytes, uint64_t seed = 0);

template <typename Range>
uint64_t hashRange(const Range& values, uint64_t seed = 0) {
  return hashBytes(std::as_bytes(std::span(values)), seed);
}

/// A hash's top bits as a number in [0, 1).
constexpr float unitFloat(uint64_t hash) { return static_cast<float>(hash >> 40) * 0x1p-24f; }

/// SplitMix64. Unlike the distributions of <random>, it gives the same numbers with every standard library.
/// Draw once a statement: compilers evaluate a call's arguments in different orders.
class Random {
 public:
  explicit constexpr Random(uint64_t seed) : state_(seed) {}

  constexpr uint64_t next() { return mix64(state_ += kGoldenRatio64); }
  constexpr float unit() { return unitFloat(next()); }
  constexpr float between(float low, float high) { return low + (high - low) * unit(); }
  constexpr uint32_t below(uint32_t count) { return static_cast<uint32_t>(((next() >> 32) * count) >> 32); }

 private:
  uint64_t state_;
};

}  // namespace aleph
