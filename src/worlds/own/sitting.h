#pragma once

#include "app/world.h"
#include "runtime/playthrough.h"
#include "worlds/own/keepsake.h"

namespace aleph::own {

/// A game as one visitor plays it. It goes on when its world is opened anew.
struct Sitting {
  /// The seed and the options that the game gets. Another link is another sitting.
  static std::string linkOf(const Options& options, const game::Rules& rules);

  /// Throws InputError for a bad setting or volume, and for the replay of another game.
  Sitting(const app::WorldContext& context, const app::Destination& place, const game::Rules& rules,
          const game::GameMaker& make);

  /// What the step has saved is stored, even if it throws.
  void step(const runtime::Input& input, float delta = 0);
  /// The replay's next step. Returns whether there was one.
  bool replayStep();

  std::shared_ptr<game::Game> game;
  Setting setting;
  scenery::Layout layout;
  Keepsake keepsake;
  runtime::Playthrough playthrough;
  std::shared_ptr<const runtime::Replay> replay;

 private:
  size_t run_ = 0;
  size_t stepsOfRun_ = 0;
};

}  // namespace aleph::own
