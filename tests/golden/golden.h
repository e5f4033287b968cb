#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <string_view>

namespace aleph::test {

/// Compares hashes with the pinned ones, which every platform must reproduce.
class Golden {
 public:
  void expect(std::string_view name, uint64_t actual, uint64_t pinned) {
    fmt::print("{} {}: {:#018x}\n", actual == pinned ? "same   " : "CHANGED", name, actual);
    changed_ = changed_ || actual != pinned;
  }

  int exitStatus() const { return changed_ ? 1 : 0; }

 private:
  bool changed_ = false;
};

}  // namespace aleph::test
