#include <gmock/gmock.h>

#include "app/camera.h"
#include "app/input.h"
#include "catalogue/catalogue.h"
#include "core/text.h"

namespace aleph::app {
namespace {

using enum PointerEvent::Phase;
using testing::ElementsAre;

double slope(const WorldPosition& position) { return 100 + 0.3 * position.x.approximately(); }

/// Nothing but ground.
play::Queries groundOf(const land::HeightFunction& height) {
  static const voxel::Scene kEmpty;
  return {kEmpty, scene::GroundVolume(scenery::Layout::bare(land::Land("", height)))};
}

const play::Queries kSlope = groundOf([](double x, double) { return 100 + 0.3 * x; });

Situation roaming(std::string_view world, Steering steering = Steering::FirstPerson) {
  static std::map<std::string_view, std::vector<Control>> tables;
  return {tables.try_emplace(world, std::ranges::find(offeredWorlds(), world, &WorldKind::name)->controls.table())
              .first->second,
          steering};
}

TEST(Camera, AWalkerFollowsTheGroundAndLandsAfterAJump) {
  for (const float step : {1 / 144.0f, 1 / 10.0f}) {
    Camera camera(kSlope, {.mode = CameraMode::Walk, .look = {-90, 0}}, {});
    const auto aboveGround = [&] { return camera.eye().y.approximately() - slope(camera.eye()); };
    for (int frame = 0; frame < static_cast<int>(2 / step); ++frame) {
      camera.update({.move = {0, 0, 1}, .run = true}, step);
      EXPECT_NEAR(aboveGround(), Camera::kEyeHeight, 1e-3);
    }
    EXPECT_LT(camera.eye().x.approximately(), -15);
    camera.update({.jump = true}, step);
    EXPECT_GT(aboveGround(), Camera::kEyeHeight + 0.01);
    for (int frame = 0; frame < static_cast<int>(2 / step); ++frame) camera.update({}, step);
    EXPECT_NEAR(aboveGround(), Camera::kEyeHeight, 1e-3);
  }
}

TEST(Camera, MovesAsFinelyFarOutAsAtTheOrigin) {
  const play::Queries plain = groundOf([](double, double) { return 1.0; });
  Camera near(plain, {}, readLeniently("at=0,5,0").options);
  Camera far(plain, {}, readLeniently("at=1e12,5,-1e12").options);
  for (int frame = 0; frame < 500; ++frame) {
    for (Camera* camera : {&near, &far}) camera->update({.move = {0.3f, 0, 1}, .turn = {0.1f, 0}, .run = true}, 0.05f);
    ASSERT_EQ(near.view().eye, far.view().eye);
  }
  EXPECT_GT(glm::length(near.eye() - WorldPosition{}), 500);
}

TEST(Camera, AnOrbitKeepsItsZoomLimitsAndStaysOutOfTheGround) {
  const WorldPosition centre = WorldPosition{} + dvec3(0, 100, 0);
  Camera camera(kSlope, {.mode = CameraMode::Orbit, .at = centre, .leastDistance = 2, .mostDistance = 90}, {});
  camera.update({.zoom = 30}, 0.1f);
  EXPECT_NEAR(glm::length(camera.eye() - centre), 2, 0.1);
  camera.update({.turn = {-90, 40}, .zoom = -30}, 0.1f);
  EXPECT_GT(camera.eye().y.approximately(), slope(camera.eye()));
  EXPECT_LE(glm::length(camera.eye() - centre), 90.01);
  camera.update({.turn = {0, -80}}, 0.1f);
  EXPECT_NEAR(glm::length(camera.eye() - centre), 90, 0.01);
}

TEST(Camera, AnOrbitCirclesWhatWasInViewAndAWalkerLandsBeforeIt) {
  const WorldPosition eye = WorldPosition{} + dvec3(0, 400, 0), seen = WorldPosition{} + dvec3(0, 100, -300);
  Camera camera(kSlope, {.at = eye, .look = {0, -45}}, {});
  camera.nextMode();
  EXPECT_LT(glm::length(camera.eye() - eye), 0.01);
  EXPECT_LT(glm::length(camera.focus() - seen), 0.01);
  camera.nextMode();
  EXPECT_LT(glm::length(camera.eye() - seen - dvec3(0, Camera::kEyeHeight, 12)), 0.01);
}

TEST(Input, KeysAndAGamepadMoveAlike) {
  Input input;
  input.key("ArrowUp", true);
  input.key("ShiftLeft", true);
  const Controls byKeys = input.takeControls(roaming("terrain"), 0.1f);
  input.releaseAll();
  input.gamepad({.leftStick = {0, -1}, .run = true});
  const Controls byPad = input.takeControls(roaming("terrain"), 0.1f);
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
  EXPECT_EQ(input.takeClicks().size(), 1);
  touch(Down, 1, {200, 200});
  touch(Move, 1, {250, 200});
  EXPECT_GT(input.takeControls(roaming("terrain"), 0).turn.x, 0);
  touch(Down, 2, {150, 200});
  touch(Move, 2, {50, 200});
  EXPECT_NEAR(input.takeControls(roaming("terrain"), 0).zoom, 1, 0.02);
  touch(Down, 3, {60, 700});
  touch(Move, 3, {60, 600});
  EXPECT_EQ(input.takeControls(roaming("terrain"), 0).move, vec3(0, 0, 1));
}

std::vector<std::string_view> actionsOf(Input& input, const char* code, Situation situation = roaming("valley")) {
  input.key(code, true);
  input.key(code, false);
  return input.takeActions(situation);
}

TEST(Keyboard, OnAzertyMovementGoesByPositionAndShortcutsAndLabelsByLetter) {
  Input input;
  for (const auto& [code, typed] :
       {std::pair{"KeyW", "z"}, {"KeyZ", "w"}, {"KeyA", "q"}, {"KeyQ", "a"}, {"KeyM", ","}, {"Semicolon", "m"}}) {
    input.keyboard().learn(code, typed);
  }
  EXPECT_THAT(actionsOf(input, "KeyW"), ElementsAre("forward"));
  EXPECT_THAT(actionsOf(input, "Semicolon"), ElementsAre("nextWorld"));
  EXPECT_THAT(actionsOf(input, "KeyM"), ElementsAre());
  EXPECT_EQ(input.keyboard().letterOf("KeyQ"), "a");
  EXPECT_EQ(input.keyboard().label("{KeyW} {KeyA} {KeyS} {KeyD}, {m}"), "Z Q S D, M");
}

TEST(Keyboard, AnotherScriptGetsTheLatinShortcutsUnderItsOwnLabels) {
  Input input;
  input.keyboard().learn("KeyB", "и");
  EXPECT_THAT(actionsOf(input, "KeyB"), ElementsAre("bookmarks"));
  EXPECT_EQ(input.keyboard().label("{b}"), "и");
}

TEST(Keyboard, OnColemakAKeyThatMovesIsNoShortcut) {
  Input input;
  input.keyboard().learn("KeyE", "f");
  input.keyboard().learn("KeyF", "t");
  EXPECT_THAT(actionsOf(input, "KeyE"), ElementsAre("up"));
  EXPECT_EQ(input.keyboard().label("{f}, F11"), "F11");
}

TEST(Controls, NoKeyHasTwoMeaningsAtOnce) {
  for (const char* world : {"library", "terrain", "valley", "vox"}) {
    for (const Steering steering : {Steering::FirstPerson, Steering::Orbit, Steering::None, Steering::Map}) {
      std::set<std::string> bound;
      std::set<std::string> listed;
      for (const Control& control : roaming(world).controls) {
        if (!control.appliesIn(roaming(world, steering))) continue;
        for (const std::string_view binding : split(control.bindings, ' ')) {
          EXPECT_TRUE(binding.empty() || bound.emplace(binding).second) << binding << " in " << world;
        }
        const std::string label = replaceAll(lowerCase(Keyboard().label(control.keys)), ",", "");
        for (const std::string_view word : split(label, ' ')) {
          const bool namesAKey = word.size() == 1 || word == "arrows" || word == "wheel";
          EXPECT_TRUE(!namesAKey || control.bindings.empty() || listed.emplace(word).second) << word << " in " << world;
        }
      }
    }
  }
}

}  // namespace
}  // namespace aleph::app
