#pragma once

#include "cli/command.h"
#include "cli/launch.h"

namespace aleph::cli {

struct RenderJob {
  std::string output;
  std::string stats;  ///< Empty for none.
  int frames = 24;
  dvec3 move{0};
  bool everyFrame = false;
};

void renderPicture(Launch launch, const RenderJob& job);

Command renderCommand();

}  // namespace aleph::cli
