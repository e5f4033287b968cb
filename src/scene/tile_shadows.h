#pragma once

#include "land/land.h"

namespace aleph::scene {

/// The grid with the samples that `lightOn` reads around it: one on every side, and more toward the light.
land::Grid withShadowApron(const land::Grid& grid, vec3 toLight);

/// The share of the light that other land leaves to each sample. The grid starts at its corner and covers its span.
land::Field lightOn(const land::Land& land, const land::Grid& grid, const land::Shape& shape, vec3 toLight);

}  // namespace aleph::scene
