#pragma once

#include <map>
#include <type_traits>

#include "aleph/step.h"

// A world that acts. docs/tutorial.md builds a game step by step.
namespace aleph::game {

/// It is listed in Help, and has a button on a phone's screen.
struct Action {
  std::string name;
  /// Between spaces: A to Z, 0 to 9, Space, Enter, Shift, Click, PadA, PadX, PadY, PadL, PadR, PadUp, PadDown, PadLeft
  /// and PadRight. The engine gives up its own use of them.
  std::string keys;
  std::string help;
};

/// A flag and a URL parameter. Where the engine has one of that name, the engine's becomes "aleph-NAME".
struct Option {
  std::string name;  ///< Of a-z, 0-9 and hyphens.
  std::string help;
  std::string fallback;
  double least = 0;  ///< Unless they are equal, it must be a number between these.
  double most = 0;
};

struct Rules {
  std::string title;
  std::vector<Action> actions;  ///< Up to 32.
  std::vector<Option> options;
  /// Up to 240. With 0 it is updated once a frame and after each click, and cannot be replayed.
  int stepsASecond = 60;
  /// Whether the camera and the hour are the game's, so that the visitor has no buttons for them.
  bool leadsCamera = false;
};

/// The value of each of the game's options, and of "seed".
using Options = std::map<std::string, std::string, std::less<>>;

/// Reshapes the ground, for caves, arches and floating islands.
struct Volume {
  /// Gets how deep a point is under the land, which is negative above it, and returns how deep it is in the ground that
  /// you want. Return `depth` itself to leave it be. The result should change by no more than 1.5 for each metre. It is
  /// called from several threads at once, and always gives the same answer.
  std::function<double(double x, double y, double z, double depth)> depthAt;
  float below = 40;  ///< It is asked this far under the land,
  float above = 40;  ///< and this far over it. Each is at most 500 m.
};

/// The same input gives the same game, if it takes nothing from the clock, from `std::random_device` or from `animate`.
/// An exception from any of its functions ends the program with one message.
class Game : public World {
 public:
  /// Is asked once.
  virtual Volume volume() const { return {}; }
  /// It runs on other threads beside `update`, so guard what they share.
  Contents fill(const Cell& /*cell*/) const override { return {}; }

  /// Before the first picture.
  virtual void start(Step& /*step*/) {}
  virtual void update(Step& /*step*/) {}
};

using GameMaker = std::function<std::unique_ptr<Game>(const Options&)>;

/// As `aleph::run`.
int run(int argc, char** argv, Rules rules, GameMaker makeGame);

/// The same for a game that is made from its `Options`, or from nothing.
template <typename Own>
int run(int argc, char** argv, Rules rules) {
  return run(argc, argv, std::move(rules), [](const Options& options) -> std::unique_ptr<Game> {
    if constexpr (std::is_constructible_v<Own, const Options&>) {
      return std::make_unique<Own>(options);
    } else {
      return std::make_unique<Own>();
    }
  });
}

}  // namespace aleph::game
