#include <gmock/gmock.h>

#include "core/hash.h"
#include "support/driver.h"
#include "voxel/vox_bytes.h"
#include "worlds/vox/composition.h"

namespace aleph::test {
namespace {

app::OpenedFile cube(int side, const VoxPairs& properties = {}) { return {"Cube.VOX", redCube(side, properties)}; }

bool isRed(Rgba pixel) { return pixel.r > 2 * pixel.g && pixel.r > 40; }

TEST(VoxWorld, FramesADroppedFileWhateverItsSize) {
  Driver driver("world=terrain");
  for (const int side : {1, 7, 60}) {
    driver.app().openFile(cube(side));
    const Image picture = driver.stillPicture(2);
    const auto red = static_cast<double>(std::ranges::count_if(picture.pixels, isRed));
    EXPECT_NEAR(red / static_cast<double>(picture.pixels.size()), 0.35, 0.1) << side;
    for (int x = 0; x < picture.size.x; ++x)
      EXPECT_FALSE(isRed(picture.at(x, 0)) || isRed(picture.at(x, picture.size.y - 1)));
  }
}

TEST(VoxWorld, AnyPointsTouchTwoSidesOfThePictureAndLeaveNone) {
  Random random(3);
  for (int trial = 0; trial < 200; ++trial) {
    std::vector<vec3> points(9);
    for (vec3& point : points) point = {random.between(-6, 6), random.between(0, 9), random.between(-2, 2)};
    const Look look{random.between(-180, 180), random.between(-90, 30)};
    const vec2 spread(random.between(0.1f, 1), random.between(0.1f, 1));
    const bool isOrthographic = trial % 2 == 0;
    const auto [centre, distance] = vox::orbitAround(points, look, spread, isOrthographic);
    vec2 low(9), high(-9);
    for (const vec3 point : points) {
      const vec3 seen = (point - centre) * mat3(look.right(), look.up(), look.forward());
      const vec2 place = vec2(seen) / (spread * (distance + (isOrthographic ? 0 : seen.z)));
      low = glm::min(low, place), high = glm::max(high, place);
    }
    EXPECT_NEAR(std::min(low.x, low.y), -1, 1e-3);
    EXPECT_NEAR(std::max(high.x, high.y), 1, 1e-3);
  }
}

/// The effect of the first picture that is saved.
app::Effect awaitPicture(Driver& driver) {
  for (;; driver.frame()) {
    for (const app::Effect& effect : driver.app().takeEffects()) {
      if (effect.kind == app::Effect::Kind::SavePicture) return effect;
    }
  }
}

TEST(PhotoMode, SavesAtItsOwnSizeAndThePictureLeadsBackThere) {
  Driver driver("world=terrain&samples=2&photo-size=50,70", {80, 45}, {.cores = 2, .live = true});
  driver.app().openFile(cube(4));
  driver.settle();
  driver.send("photo");
  driver.app().command(Json().set("action", "exposure").set("value", 8));
  driver.send("stage");
  driver.frame();
  const std::string link = driver.app().link();
  EXPECT_THAT(link, testing::AllOf(testing::HasSubstr("exposure=-1"), testing::HasSubstr("stage=plinth")));
  driver.send("shoot");
  const app::Effect saved = awaitPicture(driver);
  EXPECT_EQ(saved.picture.size, ivec2(50, 70));
  EXPECT_TRUE(isRed(saved.picture.at(25, 35)));

  Driver other("world=terrain");
  other.app().openFile({"shot.png", std::string("\x89PNG\r\n\x1a\n") + std::string(25, ' ') + saved.text});
  EXPECT_THAT(other.app().takeEffects().at(0).text, testing::HasSubstr("Cube.VOX"));
  other.app().openFile(cube(4));
  other.settle();
  EXPECT_EQ(other.app().link(), link);
}

TEST(PhotoMode, AClickFocusesAndCancellingSavesNothing) {
  Driver driver("world=terrain&samples=100000", {80, 45}, {.cores = 2, .live = true});
  driver.app().openFile(cube(4));
  driver.app().restore({readLeniently("camera=fly&at=0,6,30&look=0,0").options, driver.app().place().file});
  driver.settle();
  driver.send("photo");
  driver.app().input().setSize({80, 45});
  for (const auto phase : {app::PointerEvent::Phase::Down, app::PointerEvent::Phase::Up})
    driver.app().input().pointer({phase, {44, 20}});
  driver.frame();
  EXPECT_NEAR(driver.app().view().lens.focus, 24, 0.01);  // The cube is 12 m deep.
  driver.send("shoot");
  for (int frame = 0; frame < 3; ++frame) driver.frame();
  EXPECT_LT(driver.app().state()["build"]["progress"].number(), 1);
  driver.send("cancel");
  driver.send("done");
  driver.frame();
  EXPECT_TRUE(driver.app().state()["build"].isNull());
  for (const app::Effect& effect : driver.app().takeEffects()) EXPECT_NE(effect.kind, app::Effect::Kind::SavePicture);
}

TEST(PhotoMode, WorksWhereNoPathsAreTraced) {
  for (const std::string world : {"library", "terrain&tiles=2&tile-segments=8"}) {
    Driver driver("photo-size=48,48&fov=20&world=" + world, {80, 45}, {.cores = 2, .live = true});
    driver.settle();
    driver.send("photo");
    driver.send("shoot");
    EXPECT_EQ(awaitPicture(driver).picture.size, ivec2(48));
    EXPECT_EQ(driver.app().view().fieldOfView, 20);
  }
}

TEST(PhotoMode, FocusesOnTheTerrainAndALinkKeepsTheScaleOfAViewWithoutPerspective) {
  const float ground = land::Land("aleph").at({}).footing();
  Driver driver(
      fmt::format("world=terrain&tiles=2&tile-segments=8&camera=fly&at=0,{},0&look=0,-90&aperture=2", ground + 300));
  driver.settle();
  EXPECT_NEAR(driver.app().view().lens.focus, 300, 1);
  driver.send("photo");
  driver.send("ortho");
  driver.frame();
  driver.app().world().shift({0, 200, 0});
  driver.frame();
  Driver other(driver.app().link());
  other.settle();
  for (Driver* each : {&driver, &other}) EXPECT_NEAR(each->app().view().parallelAt, 300, 1);
}

TEST(PhotoMode, HandsBackToTheGpuWhatHasChangedMeanwhile) {
  Driver driver("world=terrain&tracer=gpu&samples=1", {80, 45});
  driver.app().openFile(cube(4));
  const Image before = driver.stillPicture(8);
  for (const char* action : {"photo", "stage", "stage", "stage", "done"}) driver.send(action), driver.frame();
  EXPECT_FALSE(driver.app().drawer()->isOnCpu());
  EXPECT_LT(shareDiffering(before, driver.stillPicture(8), 12), 0.01);
}

TEST(VoxWorld, AGlowingMaterialShinesAtNight) {
  const auto rednessOf = [](const VoxPairs& properties) {
    Driver driver("world=terrain");
    driver.app().openFile(cube(4, properties));
    driver.send("night");
    driver.settle();
    for (int step = 0; step < 10; ++step) driver.update(0.2);
    return driver.stillPicture().at(80, 45).r;
  };
  EXPECT_GT(rednessOf({{"_type", "_emit"}, {"_emit", "0.5"}}), rednessOf({}) + 60);
}

TEST(VoxWorld, AnEmptyStageComesWithItsReason) {
  Driver driver("world=terrain");
  driver.app().openFile({"unpainted.vox", voxFile(voxModel({1, 1, 1}, {{0, 0, 0, 0}}))});
  EXPECT_THAT(driver.app().takeEffects().at(0).text, testing::HasSubstr("colour index 0"));
}

TEST(VoxWorld, ACutOffFileIsANoticeAndTheViewStays) {
  Driver driver("world=terrain");
  driver.app().openFile({"cut.vox", cube(4).bytes.substr(0, 90)});
  EXPECT_THAT(driver.app().takeEffects().at(0).text, testing::HasSubstr("cut.vox"));
  EXPECT_EQ(driver.app().state()["world"].text(), "terrain");
}

}  // namespace
}  // namespace aleph::test
