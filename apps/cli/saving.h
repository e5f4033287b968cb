#pragma once

#include <string>

#include "core/image.h"

namespace aleph::cli {

/// Without its alpha.
void savePng(const std::string& path, const Image& image);

/// `name` in the current folder, or "name-2.png" and so on where that is taken.
std::string unusedPath(const std::string& name);

}  // namespace aleph::cli
