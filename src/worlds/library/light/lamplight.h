#pragma once

#include "render/mesh_pass.h"
#include "worlds/library/cell.h"

namespace aleph::library {

/// Warm lamps, a bounce that the wood has reddened, and a faint cool fill.
inline const render::Lamplight kLamplight{.lamp = {3.1f, 2.05f, 1.1f},
                                          .bounce = {2.0f, 1.12f, 0.55f},
                                          .ambient = {0.022f, 0.028f, 0.045f},
                                          .haze = {0.03f, 0.018f, 0.008f},
                                          .highlight = {0.16f, 0.1f, 0.025f},
                                          .darkAt = kDarkAt};

}  // namespace aleph::library
