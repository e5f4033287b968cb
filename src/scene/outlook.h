#pragma once

#include "land/grid.h"

namespace aleph::scene {

/// What decides which parts of the land are resident, how finely, and which are made first.
struct Outlook {
  land::Point eye;
  float aboveGround = 0;  ///< Counts toward every chunk's distance, so from high up the finest rings are left out.
  land::Point focus;      ///< What is looked at, if that is not what is near the eye.
  float pixelAngle = 0;   ///< Radians.
  float glow = 0;         ///< Of windows, from 0 to 1.
  double eyeHeight = 0;
};

/// From 0 by day to 1, for what lights up at dusk.
inline float darknessAt(float hour) { return smoothstep(5, 6.2f, std::abs(hour - 12)); }

/// The order of the land's pieces among the streams'. Within a stage, metres from the focus decide.
namespace turn {

inline constexpr double kEdits = -1;
inline constexpr double kFirstPicture = 0;
inline constexpr double kDrafts = 1;
inline constexpr double kThings = 2;
inline constexpr double kGround = 3;
inline constexpr double kFineModels = 1000;  ///< After the ground of the nearest kilometre.

}  // namespace turn

}  // namespace aleph::scene
