#include "core/hash.h"
#include "support/driver.h"
#include "support/memory.h"
#include "support/shared_cache.h"

namespace aleph::test {
namespace {

/// A restless visitor: fast travel, jumps, resizes, and switches of scale and world. `Driver` fails on a GPU error.
void wander(Driver& driver, const std::string& link, std::span<const char* const> actions, Random& random) {
  for (int round = 0; round < 12; ++round) {
    // The same sizes on each tour: with lavapipe, the heap grows by 0.25 MB for each one that it has not had before.
    driver.resize({64 + round * 67 % 200, 36 + round * 41 % 100});
    const double speed = round % 4 == 3 ? 1e7 : 6;
    const dvec3 step(random.between(-1, 1) * speed, 0, random.between(-1, 1) * speed);
    for (int frame = 0; frame < 8; ++frame) {
      driver.app().world().shift(step);
      driver.frame();
    }
    driver.send(actions[round % actions.size()]);
    if (round % 3 == 0) driver.settle();
  }
  driver.send("nextWorld");
  driver.frame();
  driver.resize({160, 90});
  driver.app().command(Json().set("action", "link").set("link", link));
  driver.stillPicture();
  driver.app().takeEffects();
}

void expectNoGrowth(const std::string& link, std::initializer_list<const char*> actions) {
  Driver driver(link, {160, 90}, withSharedCache());
  Random random(3);
  for (int tour = 0; tour < 2; ++tour) wander(driver, link, actions, random);  // Fills the caches.
  const double heap = heapMegabytes();
  const auto scene = static_cast<double>(driver.sceneBytes());
  for (int tour = 0; tour < 6; ++tour) wander(driver, link, actions, random);
  EXPECT_LT(heapMegabytes(), heap + 24);  // lavapipe keeps up to 22 MB of its last passes' triangle bins.
  EXPECT_LT(driver.sceneBytes(), scene * 1.05);
}

TEST(Soak, SlowLibrary) { expectNoGrowth("world=library", {"randomJump", "goBack", "inspect", "close"}); }
TEST(Soak, SlowTerrain) { expectNoGrowth("world=terrain", {"camera", "night"}); }
TEST(Soak, SlowValley) {
  expectNoGrowth("world=valley&variants=1", {"weather", "voxelSize", "camera", "otherScale", "otherScale", "night"});
}
TEST(Soak, SlowValleyOnTheGpuTracer) {
  expectNoGrowth("world=valley&profile=phone&tracer=gpu", {"weather", "voxelSize", "camera"});
}

TEST(Soak, SlowAHundredKilometresInFlight) {
  Driver driver("world=valley&camera=fly", {1280, 720}, withSharedCache());
  std::vector<double> heaps;
  for (int leg = 0; leg < 50; ++leg) {
    driver.app().world().shift({1600, -1e4, 1200});  // The ground stops the fall.
    driver.settle();
    driver.update();
    ASSERT_LT(driver.sceneBytes(), 120e6) << leg;
    heaps.push_back(heapMegabytes() - static_cast<double>(driver.sceneBytes()) / 1e6);
  }
  EXPECT_LT(heaps.back(), heaps[9] + 12);
}

TEST(Soak, SlowTenKilometresOnFoot) {
  Driver driver("world=valley&camera=walk", {320, 180}, withSharedCache());
  const auto walk = [&](int metres) {
    for (int leg = 0; leg < metres / 20; ++leg) {
      driver.app().world().shift({16, 0, 12});
      driver.settle();
      driver.frame();
      ASSERT_LT(driver.sceneBytes(), 70e6);
    }
  };
  walk(2000);
  const double heap = heapMegabytes();
  const double start = driver.app().place().options.numbers("at")[0];
  walk(10'000);
  EXPECT_NEAR(driver.app().place().options.numbers("at")[0] - start, 8000, 1);
  EXPECT_LT(heapMegabytes(), heap + 12);
}

}  // namespace
}  // namespace aleph::test
