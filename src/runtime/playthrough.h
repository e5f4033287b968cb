#pragma once

#include "aleph/game.h"
#include "runtime/recording.h"
#include "runtime/simulation.h"

namespace aleph::runtime {

/// One game from its start on: its input, step by step, decides all of it.
class Playthrough {
 public:
  /// The camera is at `eye` until an input or a step says otherwise.
  Playthrough(const game::Rules& rules, std::shared_ptr<game::Game> game, const scenery::Layout& layout,
              scenery::Season season, CellSource cells, std::string link, const WorldPosition& eye, Look look);

  /// Before the first step.
  void open(std::string saved);
  bool isOpen() const { return recorder_.has_value(); }
  /// The first is the game's start. `delta` counts only for a game without a fixed step. What the game throws comes out
  /// as one message, and so does an action that it lacks.
  void step(const Input& input, float delta = 0);

  size_t steps() const { return steps_; }
  Look look() const { return look_; }
  const std::string& link() const { return opening_.link; }
  const std::shared_ptr<game::Game>& game() const { return game_; }
  edit::SavedWorld& world() { return world_; }
  Simulation& simulation() { return simulation_; }
  const Simulation& simulation() const { return simulation_; }
  const Recorder& recorder() const { return recorder_.value(); }

 private:
  void tell(const Input& input);
  void aimCamera();

  Opening opening_;
  std::vector<std::string> actions_;
  std::shared_ptr<game::Game> game_;
  edit::SavedWorld world_;
  Simulation simulation_;
  std::optional<Recorder> recorder_;
  Look look_;
  size_t steps_ = 0;
};

}  // namespace aleph::runtime
