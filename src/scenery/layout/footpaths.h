#pragma once

#include "scenery/layout/village.h"

namespace aleph::scenery {

/// A lane around the green, one over the bridge, and a path from each door to the nearest path that was there before.
/// Nothing if some door cannot be reached. `site` has a sample at each whole metre from the village's centre.
std::optional<std::vector<Footpath>> treadFootpaths(const Village& village, const Survey& site, uint64_t seed);

}  // namespace aleph::scenery
