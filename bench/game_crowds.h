#pragma once

#include "valley.h"

// What a game pays for a crowd, through the calls that it makes itself. All are at the village that the valley opens
// at.
namespace aleph::bench {

void timeEntities(Valley& valley);
void timeWalkers(const scenery::Layout& layout);
/// Throws if Embree meets other things than we do.
void compareSingleRays(Valley& valley);

}  // namespace aleph::bench
