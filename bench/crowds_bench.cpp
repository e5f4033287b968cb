// What more of everything costs in the valley: instances in range, and rats.

#include "core/percentile.h"
#include "measure.h"
#include "scene.h"
#include "valley.h"

namespace aleph::bench {
namespace {

constexpr ivec2 kSize{640, 360};

void compareRanges() {
  std::array valleys{Valley({.coarseFirst = false}), Valley({.coarseFirst = false, .things = {110, 60}})};
  printHeading("Tracing with sun shadows, 640 x 360", "a short range");
  for (const Camera& camera : std::span(kCameras).first(3)) {
    std::array<double, 2> best{INFINITY, INFINITY};
    const std::array views{valleys[0].visit(camera, kSize), valleys[1].visit(camera, kSize)};
    voxel::TileLists tiles;
    voxel::Picture picture;
    for (int round = 0; round < 20; ++round) {
      Valley& valley = valleys[round % 2];
      best[round % 2] = std::min(
          best[round % 2], bestOf(1, [&] {
            tiles.build(valley.scene(), views[round % 2]);
            tracePicture(valley.scene(), {.view = views[round % 2], .toSun = normalize(vec3(-0.7f, 0.55f, 0.45f))},
                         tiles, valley.jobs(), picture);
          }));
    }
    const auto instancesOf = [&](int which) {
      return valleys[which].scene().sets[voxel::Scene::Static]->placements().size();
    };
    fmt::print("  {:<46}{:>12.4g} ms {:>12.4g} ms {:>8.2f}x the cost\n",
               fmt::format("{}, {} and {} instances", camera.name, instancesOf(0), instancesOf(1)), best[0], best[1],
               best[0] / best[1]);
  }
}

void compareRats() {
  constexpr ivec2 kWindow{1280, 720};
  std::array scenes{Scene("world=valley&camera=walk&vpm=20&rats=0", kWindow),
                    Scene("world=valley&camera=walk&vpm=20&rats=1000", kWindow)};
  std::array<std::vector<double>, 2> times;
  for (int frame = 0; frame < 2000; ++frame) {
    times[frame % 2].push_back(bestOf(1, [&] { scenes[frame % 2].app().update(1.0 / 60, kWindow); }));
  }
  const double without = percentile(times[0], 0.5);
  fmt::print("\n1,000 rats add {:.2f} ms to the main thread's {:.2f} ms\n", percentile(times[1], 0.5) - without,
             without);
}

}  // namespace
}  // namespace aleph::bench

int main() {
  aleph::bench::compareRanges();
  aleph::bench::compareRats();
}
