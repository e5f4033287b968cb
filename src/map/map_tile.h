#pragma once

#include "core/image.h"
#include "scenery/layout/layout.h"

namespace aleph::map {

/// A piece of the map without its words: shaded relief, water, woods, fields, roads and buildings.
struct MapTile {
  Image picture;
  std::vector<scenery::Site> sites;  ///< Those to be named. From far above, only a few of them.
};

/// A pixel for each sample. The grid's first sample is its corner. Stops early, with no picture, once `proceed` says
/// no.
MapTile paintTile(const scenery::Layout& layout, const land::Grid& grid, const scenery::Proceed& proceed);

}  // namespace aleph::map
