#pragma once

#include "land/land.h"

namespace aleph::terrain {

struct StartView {
  WorldPosition eye;
  Look look;
};

/// The finest view near the origin: over water, along a valley, to high mountains that are lit from the side.
StartView startViewOf(const land::Land& land);

}  // namespace aleph::terrain
