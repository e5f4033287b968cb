#include <gtest/gtest.h>

#include "app/camera.h"
#include "app/input.h"
#include "app/render_scale.h"

namespace aleph::app {
namespace {

using enum PointerEvent::Phase;

double slope(const WorldPosition& position) { return 0.3 * position.x.approximately(); }

TEST(Camera, AWalkerFollowsTheGroundAndLandsAfterAJump) {
  for (const float step : {1 / 144.0f, 1 / 10.0f}) {
    Camera camera({.mode = CameraMode::Walk, .look = {-90, 0}, .ground = slope}, {});
    const auto aboveGround = [&] { return camera.eye().y.approximately() - slope(camera.eye()); };
    for (int frame = 0; frame < static_cast<int>(2 / step); ++frame) {
      camera.update({.move = {0, 0, 1}, .run = true}, step);
      EXPECT_NEAR(aboveGround(), Camera::kEyeHeight, 1e-6);
    }
    EXPECT_LT(camera.eye().x.approximately(), -15);
    camera.update({.jump = true}, step);
    EXPECT_GT(aboveGround(), Camera::kEyeHeight + 0.01);
    for (int frame = 0; frame < static_cast<int>(2 / step); ++frame) camera.update({}, step);
    EXPECT_NEAR(aboveGround(), Camera::kEyeHeight, 1e-6);
  }
}

TEST(Camera, MovesAsFinelyFarOutAsAtTheOrigin) {
  Camera near({}, readLeniently("at=0,5,0").options);
  Camera far({}, readLeniently("at=1e12,5,-1e12").options);
  for (int frame = 0; frame < 500; ++frame) {
    for (Camera* camera : {&near, &far}) camera->update({.move = {0.3f, 0, 1}, .turn = {0.1f, 0}, .run = true}, 0.05f);
    ASSERT_EQ(near.view().eye, far.view().eye);
  }
}

TEST(Camera, AnOrbitKeepsItsZoomLimitsAndStaysOutOfTheGround) {
  Camera camera({.mode = CameraMode::Orbit, .leastDistance = 2, .mostDistance = 90, .ground = slope}, {});
  camera.update({.zoom = 30}, 0.1f);
  EXPECT_NEAR(glm::length(camera.eye() - WorldPosition{}), 2, 0.1);
  camera.update({.turn = {-90, 40}, .zoom = -30}, 0.1f);
  EXPECT_GT(camera.eye().y.approximately(), slope(camera.eye()));
  EXPECT_LE(glm::length(camera.eye() - WorldPosition{}), 90.01);
}

TEST(Input, KeysAndAGamepadMoveAlike) {
  Input input;
  input.key("ArrowUp", true);
  input.key("ShiftLeft", true);
  const Controls byKeys = input.take("terrain", 0.1f).controls;
  input.releaseAll();
  input.gamepad({.leftStick = {0, -1}, .run = true});
  const Controls byPad = input.take("terrain", 0.1f).controls;
  EXPECT_EQ(byKeys.move, vec3(0, 0, 1));
  EXPECT_EQ(byPad.move, byKeys.move);
  EXPECT_TRUE(byKeys.run && byPad.run);
}

TEST(Input, TellsATapFromADragAPinchAndTheStick) {
  Input input;
  input.setSize({400, 800});
  const auto touch = [&](PointerEvent::Phase phase, int id, vec2 at) { input.pointer({phase, at, {}, true, id}); };
  touch(Down, 1, {200, 200});
  touch(Up, 1, {200, 200});
  EXPECT_EQ(input.take("terrain", 0).clicks.size(), 1);
  touch(Down, 1, {200, 200});
  touch(Move, 1, {250, 200});
  EXPECT_GT(input.take("terrain", 0).controls.turn.x, 0);
  touch(Down, 2, {150, 200});
  touch(Move, 2, {50, 200});
  EXPECT_NEAR(input.take("terrain", 0).controls.zoom, 1, 0.02);
  touch(Down, 3, {60, 700});
  touch(Move, 3, {60, 600});
  EXPECT_EQ(input.take("terrain", 0).controls.move, vec3(0, 0, 1));
}

TEST(RenderScale, SettlesWhereFramesKeepUp) {
  RenderScale scale;
  const auto cost = [&] { return 30.0 * square(scale.value()); };
  for (int frame = 0; frame < 3000; ++frame) scale.observe(std::max(cost(), 1000.0 / 60));
  EXPECT_NEAR(cost(), 1000.0 / 60, 3.5);
}

}  // namespace
}  // namespace aleph::app
