#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

namespace aleph {

/// The least value that this share of them, above 0, does not exceed.
inline double percentile(std::vector<double> values, double share) {
  std::ranges::sort(values);
  return values[static_cast<size_t>(std::ceil(share * static_cast<double>(values.size()))) - 1];
}

}  // namespace aleph
