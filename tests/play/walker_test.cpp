#include "play/walker.h"

#include "support/nbt_bytes.h"
#include "voxel/blocks.h"
#include "voxel/dense_scene.h"
#include "voxel/model_file.h"

namespace aleph::play {
namespace {

using namespace aleph::test;

constexpr float kGround = 5;

/// A plain, with blocks of 10 cm voxels on it.
struct Yard {
  void add(ivec3 low, ivec3 high, float yaw = 0, voxel::Stuff stuff = voxel::Stuff::Rock, vec3 position = {}) {
    voxel::Instance instance = instanceOf(block(low, high), {.stuff = stuff}, {.hasCore = true});
    instance.position = position + vec3(0, kGround, 0);
    instance.axes = voxel::turned(yaw);
    instance.voxelSize = 0.1f;
    scene.add(instance);
  }

  Walker walkerAt(vec3 feet) const { return {queries, WorldPosition{} + dvec3(feet + vec3(0, kGround, 0))}; }

  /// From a point, at 2 m a second. Returns each place that the feet were in, from the ground's height.
  std::vector<vec3> walk(vec3 from, vec3 direction, double metres, double step = 1.0 / 60) const {
    Walker walker = walkerAt(from);
    std::vector<vec3> trail;
    for (int taken = 0; taken * step < metres / 2; ++taken) {
      walker.step(dvec3(direction) * (2 * step), false, step);
      EXPECT_FALSE(walker.isInsideSomething());
      trail.push_back(vec3(walker.feet() - WorldPosition{}) - vec3(0, kGround, 0));
    }
    return trail;
  }

  voxel::Scene scene;
  Queries queries{scene,
                  scene::GroundVolume(scenery::Layout::bare(land::Land("", [](double, double) { return kGround; })))};
};

float highestOf(const std::vector<vec3>& trail) {
  return std::ranges::max(trail, {}, [](vec3 feet) { return feet.y; }).y;
}

TEST(Walker, StepsOverWhatIsUnderTheKneeAndClimbsStairs) {
  Yard yard;
  yard.add({0, 0, -50}, {10, 5, 50});
  for (int stair = 0; stair < 8; ++stair) yard.add({40 + 3 * stair, 0, -50}, {100, 2 * stair + 2, 50});
  for (const double step : {1.0 / 144, 1.0 / 8}) {
    EXPECT_NEAR(highestOf(yard.walk({-2, 0, 0}, {1, 0, 0}, 5, step)), 0.5f, 0.01f);
    const vec3 end = yard.walk({-2, 0, 0}, {1, 0, 0}, 11, step).back();
    EXPECT_GT(end.x, 7.5f);
    EXPECT_NEAR(end.y, 1.6f, 0.01f);
  }
}

TEST(Walker, ClimbsAMinecraftStairAndGoesInAtTheDoorAsFarAsTheBackWall) {
  const nbt::Blocks house{{6, 4, 5},
                          {"air", "stone", "oak_stairs[facing=east]", "oak_door[facing=east,half=lower]",
                           "oak_door[facing=east,half=upper]"},
                          [](ivec3 cell) {
                            if (cell.x == 0) return cell.y == 0 ? 2 : 0;
                            if (cell.x == 1 && cell.z == 2 && cell.y % 3 != 0) return 2 + cell.y;
                            return cell.x % 4 == 1 || cell.y % 3 == 0 || cell.z % 4 == 0 ? 1 : 0;
                          }};
  Yard yard;
  for (const voxel::Instance& part : voxel::ModelFile::read(house.sponge(), "house").instances(1))
    yard.scene.add(part, WorldPosition{} + dvec3(0, kGround, 0));
  const std::vector<vec3> trail = yard.walk({-5, 0, 0}, {1, 0, 0}, 7);
  EXPECT_NEAR(trail.back().x, 1.6f, 0.3f);
  EXPECT_NEAR(trail.back().y, 1, 0.01f);
}

TEST(Walker, GoesRoundWhatIsNarrowHoweverItIsTurned) {
  Random random(1);
  for (int round = 0; round < 40; ++round) {
    Yard yard;
    const int half = 1 + static_cast<int>(random.below(8));
    yard.add({-half, 0, -half}, {half, 9, half}, random.between(0, 6));
    const auto trail =
        yard.walk({-3, 0, random.between(-0.5f, 0.5f)}, {1, 0, 0}, 9, round % 2 == 0 ? 1.0 / 60 : 1.0 / 8);
    EXPECT_GT(trail.back().x, 3) << round;
    EXPECT_EQ(highestOf(trail), 0) << round;
  }
}

TEST(Walker, StopsAtAWallThatItFacesAndSlidesAlongOneThatItGrazes) {
  Yard yard;
  yard.add({0, 0, -200}, {1, 30, 200});
  EXPECT_LT(distance(yard.walk({-2, 0, 0}, {1, 0, 0}, 6).back(), vec3(-0.23f, 0, 0)), 0.02f);
  const vec3 end = yard.walk({-1, 0, 0}, normalize(vec3(1, 0, 1)), 10).back();
  EXPECT_LT(end.x, -0.2f);
  EXPECT_GT(end.z, 6);
}

TEST(Walker, PassesThroughLeavesAndADoorAndNotUnderALowBeam) {
  Yard yard;
  yard.add({0, 0, -50}, {5, 30, 50}, 0, voxel::Stuff::Leaves);
  yard.add({20, 0, -50}, {22, 30, 2});
  yard.add({20, 0, 10}, {22, 30, 50});
  yard.add({50, 14, -50}, {52, 16, 50});
  EXPECT_NEAR(yard.walk({-2, 0, 0}, {1, 0, 0}, 12).back().x, 4.77f, 0.02f);
}

TEST(Walker, NeverEntersAnythingInACrowdedYard) {
  Random random(2);
  Yard yard;
  for (int index = 0; index < 150; ++index) {
    const ivec3 size = randomVector(random, 1, 16);
    const float yaw = random.between(0, 6);
    const vec3 position = randomVector(random, -12, 12) * vec3(1, 0, 1);
    if (length(position) > 3) yard.add(ivec3(0), size, yaw, voxel::Stuff::Rock, position);
  }
  for (int round = 0; round < 300; ++round) {
    EXPECT_GT(length(yard.walk({}, voxel::turned(random.between(0, 6))[0], 16, 1.0 / 20).back()), 1);
  }
}

TEST(Walker, FindsFreeGroundOutsideAHouseAndItsBushes) {
  Yard yard;
  yard.add({-30, 25, -30}, {30, 26, 30});
  yard.add({-50, 0, -50}, {50, 20, 50}, 0, voxel::Stuff::Leaves);
  Walker walker = yard.walkerAt({0, 40, 0});
  walker.findFreeGround({1, 0, 0});
  const vec3 feet = walker.feet() - WorldPosition{};
  EXPECT_EQ(feet.y, kGround);
  EXPECT_NEAR(std::max(std::abs(feet.x), std::abs(feet.z)), 6, 0.6f);
}

}  // namespace
}  // namespace aleph::play
