#include "runtime/playthrough.h"

namespace aleph::runtime {
namespace {

std::vector<std::string> actionsOf(const game::Rules& rules) {
  std::vector<std::string> names;
  for (const game::Action& action : rules.actions) names.push_back(action.name);
  return names;
}

}  // namespace

Playthrough::Playthrough(const game::Rules& rules, std::shared_ptr<game::Game> game, const scenery::Layout& layout,
                         scenery::Season season, CellSource cells, std::string link, const WorldPosition& eye,
                         Look look)
    : opening_{rules.title, std::move(link), rules.stepsASecond},
      actions_(actionsOf(rules)),
      game_(std::move(game)),
      world_({"", std::max(layout.variants(), 1)}),
      simulation_(layout, season, world_, std::move(cells), actions_),
      look_(look) {
  simulation_.now.camera.eye = toPublic(eye);
}

void Playthrough::open(std::string saved) {
  simulation_.keepsake = opening_.saved = std::move(saved);
  recorder_.emplace(opening_);
}

void Playthrough::aimCamera() {
  game::Camera& camera = simulation_.now.camera;
  const Rig& rig = simulation_.rig;
  camera.forward = toPublic(look_.forward());
  camera.focus = rig.followed ? simulation_.placementOf(rig.followed).position + rig.offset : camera.eye;
  if (rig.followed)
    camera.eye = camera.focus - camera.forward * simulation_.roomBehind(unchecked(camera.focus), look_.forward());
}

void Playthrough::tell(const Input& input) {
  Circumstances& now = simulation_.now;
  if (input.look) look_ = Look().turned(*input.look);
  if (input.eye) now.camera.eye = toPublic(*input.eye);
  if (input.hour) simulation_.setHour(*input.hour);
  aimCamera();
  const vec2 move = input.move / std::max(length(input.move), 1.0f);
  now.steering = toPublic(look_.right() * move.x + look_.ahead() * move.y);
  const uint32_t before = std::exchange(now.held, 0);
  for (const std::string& name : input.held) {
    const auto action = std::ranges::find(actions_, name);
    if (action == actions_.end())
      refuse("the recording holds the action {}, which this game does not have", excerpt(name));
    now.held |= 1U << (action - actions_.begin());
  }
  now.pressed = now.held & ~before;
  const auto rayAlong = [&](const std::optional<vec3>& direction) {
    return direction ? std::optional(game::Ray{now.camera.eye, toPublic(normalize(*direction))}) : std::nullopt;
  };
  now.pointer = {rayAlong(input.pointer), input.clicks, rayAlong(input.dragStart)};
  now.button = input.button;
}

void Playthrough::step(const Input& input, float delta) {
  const int pace = opening_.stepsASecond;
  if (pace > 0) recorder_.value().add(input);
  Circumstances& now = simulation_.now;
  now.delta = pace > 0 ? 1 / static_cast<float>(pace) : delta;
  now.seconds = pace > 0 ? static_cast<double>(steps_) / pace : now.seconds + delta;
  tell(input);
  const auto stop = [&](std::string_view cause) {
    throw std::runtime_error(fmt::format("{} stopped in {}: {}", opening_.title,
                                         steps_ == 0 ? "its start" : fmt::format("step {}", steps_), cause));
  };
  try {
    simulation_.beginStep(pace > 0);
    steps_ == 0 ? game_->start(simulation_) : game_->update(simulation_);
  } catch (const std::exception& error) {
    stop(error.what());
  } catch (...) {
    stop("it threw something that is no std::exception");
  }
  if (simulation_.rig.isPlaced) look_ = lookAlong(toEngine(now.camera.forward));
  ++steps_;
}

}  // namespace aleph::runtime
