#include "cli/root_command.h"

#include <fmt/format.h>

#include "app/diagnosis.h"
#include "cli/babel_command.h"
#include "cli/cache_command.h"
#include "cli/convert_command.h"
#include "cli/edit_command.h"
#include "cli/export_command.h"
#include "cli/host.h"
#include "cli/places_command.h"
#include "cli/render_command.h"
#include "cli/saving.h"
#include "cli/vox_command.h"

namespace aleph::cli {
namespace {

void doctor(const Arguments& /*arguments*/) {
  std::unique_ptr<gpu::Device> device;
  gpu::Device::request([&](std::unique_ptr<gpu::Device> found, const std::string&) { device = std::move(found); });
  auto rows = app::diagnose(device.get(), {.cores = coreCount()});
  rows.emplace_back("cache", userCacheFolder());
  for (const auto& [name, value] : rows) fmt::print("{:<17}{}\n", name, value);
}

}  // namespace

Command rootCommand(WindowShell window) {
  const auto open = [window](const Arguments& arguments) {
    const Launch launch = launchFrom(arguments);
    if (window != nullptr && window(launch)) return;
    const std::string path = unusedPath("aleph.png");
    renderPicture(launch, {.output = path});
    fmt::print(stderr, "aleph: there is no display, so the view is saved as {}\n", path);
  };
  Command root{"aleph",          "Endless worlds that are computed, never stored.", launchParameters(false), open, {},
               kViewMemoryAdvice};
  root.subcommands.push_back(renderCommand());
  root.subcommands.push_back(babelCommand());
  root.subcommands.push_back(placesCommand());
  root.subcommands.push_back(editCommand());
  root.subcommands.push_back(exportCommand());
  root.subcommands.push_back(convertCommand());
  root.subcommands.push_back(voxCommand());
  root.subcommands.push_back(cacheCommand());
  root.subcommands.push_back(
      {"doctor", "Show the adapter, its limits, threads, instruction set and cache", {}, doctor});
  return root;
}

}  // namespace aleph::cli
