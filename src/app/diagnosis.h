#pragma once

#include "app/app.h"

namespace aleph::app {

/// What the program finds on this machine, as rows of a name and a value. `device` may be null.
std::vector<std::pair<std::string, std::string>> diagnose(const gpu::Device* device, const Platform& platform);

}  // namespace aleph::app
