#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace aleph::test {

/// A parser under test. It may refuse its input with InputError; anything else that escapes is a bug.
struct FuzzTarget {
  std::function<void(std::string_view)> parse;
  std::function<std::vector<std::string>()> seeds;  ///< Sound inputs to start from.

  /// Returns whether the input was accepted.
  bool run(std::string_view input) const;
};

const std::map<std::string, FuzzTarget>& fuzzTargets();

}  // namespace aleph::test
