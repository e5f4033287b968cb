// How soon the valley shows, cold and warm. Each figure is from a process of its own, since they count from its start.

#include <filesystem>

#include "measure.h"

int main() {
  using namespace aleph;
  namespace fs = std::filesystem;
  const fs::path folder = "build/loading";
  const auto render = [&](std::string_view options, std::string_view view) {
    return bench::jsonFrom(fmt::format(
        "MESA_SHADER_CACHE_DIR={0}/shaders build/release/bin/aleph-headless render valley {1} {2} --frames 1 "
        "--cache-dir {0}/cache -o {0}/picture.png --stats /dev/stdout 2>/dev/null",
        folder.string(), options, view));
  };
  fmt::print("\n{:<18}{:>16}{:>16}{:>16}{:>16}{:>16}{:>16}\n", "Opening the valley", "first, cold", "all, cold",
             "all, warm", "longest task", "scene at 720p", "cache");
  for (const auto& [name, options] :
       {std::pair{"2 cm", "--vpm 50"}, {"1 cm", "--vpm 100"}, {"phone", "--profile phone"}}) {
    fs::remove_all(folder);
    fs::create_directories(folder);
    const Json cold = render(options, "--size 320x180 --radius 16");
    const Json warm = render(options, "--size 320x180 --radius 16");
    const Json large = render(options, "--size 1280x720 --camera walk");
    double bytes = 0;
    for (const auto& entry : fs::directory_iterator(folder / "cache")) bytes += static_cast<double>(entry.file_size());
    fmt::print("  {:<16}{:>13.0f} ms{:>13.0f} ms{:>13.0f} ms{:>13.1f} ms{:>13.1f} MB{:>13.1f} MB\n", name,
               cold["first_frame_ms"].number(), cold["loaded_ms"].number(), warm["loaded_ms"].number(),
               cold["longest_main_task_ms"].number(), large["scene_mb"].number(), bytes / 1e6);
  }
  fs::remove_all(folder);
}
