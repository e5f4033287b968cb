#pragma once

#include "app/world.h"
#include "cli/command.h"

namespace aleph::cli {

/// What the window and `render` are asked to show.
struct Launch {
  app::Place place;
  ivec2 size{1280, 720};
};

/// The world, link or file, the size, and a flag for each option.
std::vector<Parameter> launchParameters(bool targetRequired);

/// Flags override a link. Warns of what it ignores, and throws InputError for what is wrong.
Launch launchFrom(const Arguments& arguments);

/// Throws InputError for a file that cannot be read or is too large.
app::OpenedFile readOpenedFile(const std::string& path);

}  // namespace aleph::cli
