#pragma once

#include "app/world.h"
#include "cli/command.h"

namespace aleph::cli {

inline constexpr const char* kTarget = "WORLD|LINK|FILE";
inline constexpr const char* kViewMemoryAdvice = "lower --size, --quality, --vpm or --threads";

/// What the window and `render` are asked to show.
struct Launch {
  app::Destination place;
  ivec2 size{1280, 720};
};

/// The world, link or file, the size, and a flag for each option.
std::vector<Parameter> launchParameters(bool takesMany);

/// Flags override a link, and that overrides `start`. Warns of what it ignores, and throws InputError for what is
/// wrong.
Launch launchFrom(const Arguments& arguments, const Options& start = {});

/// A .txt file comes as UTF-8. Throws InputError for a file that cannot be read or is too large.
app::OpenedFile readOpenedFile(const std::string& path);

}  // namespace aleph::cli
