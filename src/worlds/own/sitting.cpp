#include "worlds/own/sitting.h"

#include "core/hash.h"
#include "land/survey.h"
#include "scenery/layout/sculpture.h"
#include "worlds/own/cells.h"

namespace aleph::own {
namespace {

game::Options valuesOf(const Options& options, const game::Rules& rules) {
  game::Options values{{"seed", options.text("seed")}};
  for (const game::Option& option : rules.options)
    values[option.name] = options.text(std::string(Option::kOwn) + option.name);
  return values;
}

scenery::Layout layoutOf(const std::shared_ptr<game::Game>& game, const Setting& setting) {
  constexpr int kVariants = 3;  // On every device, or the same input would meet other trees.
  constexpr float kMostRange = 500;
  const land::Land& land = setting.land.state().land;
  scenery::Layout layout = setting.wooded ? scenery::Layout(land, kVariants) : scenery::Layout::bare(land);
  game::Volume volume = game->volume();
  if (!volume.depthAt) return layout;
  for (const float range : {volume.below, volume.above}) runtime::checked(range, 0, kMostRange, "a volume's range");
  // Workers may still ask it when the world has closed.
  volume.depthAt = [game, own = volume.depthAt](double x, double y, double z, double depth) {
    return own(x, y, z, depth);
  };
  return layout.sculpted(std::make_shared<scenery::Sculpture>(std::move(volume)));
}

runtime::CellSource cellsOf(const std::shared_ptr<game::Game>& game, const Setting& setting, uint64_t seed) {
  const int64_t units = cellUnitsOf(setting);
  return {units, [=](int64_t column, int64_t row) {
            return Converter().convert(game->fill(cellAt(column, row, units, seed))).instances;
          }};
}

std::shared_ptr<game::Game> made(const game::GameMaker& make, const game::Options& options) {
  std::shared_ptr<game::Game> game = make(options);
  if (!game) refuse("the function that makes the game has returned none");
  return game;
}

}  // namespace

std::string Sitting::linkOf(const Options& options, const game::Rules& rules) {
  Query query{{spellingOf("seed"), options.text("seed")}, {spellingOf("season"), options.text("season")}};
  for (const game::Option& option : rules.options)
    query.emplace_back(option.name, options.text(std::string(Option::kOwn) + option.name));
  return formatQuery(query);
}

Sitting::Sitting(const app::WorldContext& context, const app::Destination& place, const game::Rules& rules,
                 const game::GameMaker& make)
    : game(made(make, valuesOf(place.options, rules))),
      setting(game->setting()),
      layout(layoutOf(game, setting)),
      keepsake(place.replay ? nullptr : context.userData, rules.title),
      playthrough(rules, game, layout, scenery::seasonNamed(place.options.text("season")),
                  cellsOf(game, setting, hashRange(place.options.text("seed"))), linkOf(place.options, rules),
                  WorldPosition{} + dvec3(api::toEngine(setting.eye)), {setting.yaw, setting.pitch}),
      replay(place.replay) {
  if (!replay) return;
  const runtime::Opening& opening = replay->opening;
  if (!opening.title.empty() && opening.title != rules.title)
    refuse("the recording is of {}, and this game is {}", excerpt(opening.title), excerpt(rules.title));
  if (opening.stepsASecond != rules.stepsASecond)
    refuse("the recording has {} steps a second, and this game has {}", opening.stepsASecond, rules.stepsASecond);
  playthrough.open(opening.saved);
  const auto shown = static_cast<size_t>(place.replayedSeconds * rules.stepsASecond + 1e-3);
  while (replayStep() && playthrough.steps() + shown < replay->steps) {
  }
  playthrough.simulation().requests.cues.clear();
}

void Sitting::step(const runtime::Input& input, float delta) {
  runtime::Simulation& simulation = playthrough.simulation();
  const auto keep = [&] {
    if (std::exchange(simulation.requests.saves, false)) keepsake.set(simulation.keepsake);
  };
  try {
    playthrough.step(input, delta);
  } catch (...) {
    keep();
    keepsake.flush();
    throw;
  }
  keep();
}

bool Sitting::replayStep() {
  if (run_ == replay->runs.size()) return false;
  step(replay->runs[run_].input);
  if (++stepsOfRun_ == replay->runs[run_].steps) stepsOfRun_ = 0, ++run_;
  return true;
}

}  // namespace aleph::own
