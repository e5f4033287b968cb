#pragma once

#include "cli/camera_path.h"
#include "cli/command.h"
#include "cli/launch.h"

namespace aleph::cli {

struct RenderJob {
  std::string output;
  std::string stats;          ///< Empty for none.
  std::string sound;          ///< The same.
  std::optional<int> frames;  ///< By default, enough for the picture to converge.
  dvec3 move{0};
  std::optional<float> turn;  ///< Degrees a frame.
  std::vector<Waypoint> path;
  bool everyFrame = false;
};

void renderPicture(Launch launch, const RenderJob& job);

Command renderCommand();

}  // namespace aleph::cli
