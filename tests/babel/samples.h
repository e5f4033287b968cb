#pragma once

#include <gmock/gmock.h>

#include "aleph/babel.h"
#include "core/hash.h"

namespace aleph::babel {

inline std::string randomSymbols(Random& random, size_t count) {
  std::string text(count, ' ');
  for (char& symbol : text) symbol = kSymbols[random.below(kSymbols.size())];
  return text;
}

inline auto isRefusedWith(const std::string& cause) {
  return testing::ThrowsMessage<InputError>(testing::HasSubstr(cause));
}

}  // namespace aleph::babel
