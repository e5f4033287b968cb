#include "core/error.h"

namespace aleph {

std::string excerpt(std::string_view text) {
  constexpr size_t kMostBytes = 120;
  return fmt::format("{:?}{}", text.substr(0, kMostBytes), text.size() > kMostBytes ? "..." : "");
}

}  // namespace aleph
