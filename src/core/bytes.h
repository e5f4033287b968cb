#pragma once

#include <bit>
#include <span>
#include <string>
#include <string_view>

// For writing binary formats, all of which are little-endian.
namespace aleph {

static_assert(std::endian::native == std::endian::little);

template <typename Range>
std::string_view bytesOfRange(const Range& values) {
  return {reinterpret_cast<const char*>(std::data(values)), std::span(values).size_bytes()};
}

/// One after another, without padding.
template <typename... Values>
std::string bytesOf(const Values&... values) {
  std::string bytes;
  (bytes.append(reinterpret_cast<const char*>(&values), sizeof values), ...);
  return bytes;
}

}  // namespace aleph
