#pragma once

#include "scenery/layout/survey.h"

namespace aleph::scenery {

/// Cuts a river's banks on some stretches, and lays bars of gravel on others. Neither moves the ground by half a metre.
void shapeBanks(uint64_t seed, const land::Grid& grid, land::Shape& shape);
/// Leaves gravel only on the bars, and bares the earth of the cuts.
void coverBanks(uint64_t seed, Survey& survey);

}  // namespace aleph::scenery
