#include "desktop/restart.h"

#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>

#include "core/files.h"
#include "core/text.h"

namespace aleph::desktop {
namespace {

/// The descriptor of a file in memory: a line of JSON, and then the bytes of the place's own file.
constexpr const char* kHandover = "ALEPH_RESUME";

std::string pathOf(std::string_view descriptor) { return fmt::format("/proc/self/fd/{}", descriptor); }

}  // namespace

void restart(const app::Destination& place, ivec2 windowSize, app::Setback setback) {
  Json state;
  state.set("place", place.toJson()).set("width", windowSize.x).set("height", windowSize.y);
  state.set("path", place.file ? place.file->path : "");
  state.set("losses", setback.losses).set("quality", static_cast<int>(setback.quality));
  const std::string descriptor = std::to_string(memfd_create("aleph", 0));
  std::ofstream handover(pathOf(descriptor), std::ios::binary);
  handover << state.dump() << '\n' << (place.file ? std::string_view(place.file->bytes) : "") << std::flush;
  if (!handover) return;
  setenv(kHandover, descriptor.c_str(), 1);

  std::string line = readFile("/proc/self/cmdline", SIZE_MAX);
  std::vector<char*> words;
  for (size_t start = 0; start < line.size(); start = line.find('\0', start) + 1) words.push_back(&line[start]);
  words.push_back(nullptr);
  execv("/proc/self/exe", words.data());
}

std::optional<app::Setback> resume(cli::Launch& launch) {
  const char* descriptor = std::getenv(kHandover);
  if (descriptor == nullptr) return std::nullopt;
  const std::string handover = readFile(pathOf(descriptor), SIZE_MAX);
  close(static_cast<int>(parseNumber(descriptor).value_or(-1)));
  unsetenv(kHandover);

  const size_t lineEnd = handover.find('\n');
  const Json state = Json::parse(handover.substr(0, lineEnd));
  app::Destination place =
      app::Destination::fromJson(state["place"], handover.substr(lineEnd + 1)).seenBy(launch.place.options);
  place.imported = launch.place.imported;
  if (const std::string& path = state["path"].text(); !path.empty())
    place.file = std::make_shared<app::OpenedFile>(cli::readOpenedFile(path));
  launch = {std::move(place), ivec2(state["width"].number(), state["height"].number())};
  return app::Setback{static_cast<int>(state["losses"].number()), static_cast<Quality>(state["quality"].number())};
}

}  // namespace aleph::desktop
