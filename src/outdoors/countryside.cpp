#include "outdoors/countryside.h"

#include "outdoors/shelter.h"

namespace aleph::outdoors {

using runtime::toPublic;

Countryside::Countryside(const app::WorldContext& context, const Options& options, const Grounds& grounds,
                         const app::CameraSetup& camera)
    : TracedWorld(context, options, grounds.layout, camera, grounds.world.strokes()),
      world_(grounds.world),
      outbox_(context.outbox),
      land_(context.loader(), entities(), grounds.layout, grounds.settings),
      weather_(options, context.prefersStillness),
      listener_(grounds.layout, grounds.settings.season),
      breeze_(grounds.settings.season),
      households_(grounds.layout, grounds.offersBooks),
      simulation_(grounds.layout, grounds.settings.season, world_),
      presenter_(context.loader(), entities(), simulation_, grounds.settings.ground.voxelsPerMetre) {
  simulation_.pointing = std::bind_front(&Countryside::pointAt, this);
  world_.takeChanges();
  restroke({});
}

void Countryside::restroke(const edit::Strokes& changes) {
  queries().restroke(world_.strokes(), changes);
  simulation_.restroke(changes);
  land_.restroke(world_.strokes(), changes, {world_.files().begin(), world_.files().end()});
}

void Countryside::beginFrame(const app::Tick& tick) {
  tick_ = tick;
  weather_.update(tick.delta);
  output_.motes.clear();
  output_.emitters.clear();
  frameStep(0).beginStep(false);
}

void Countryside::updateLand() {
  if (const edit::Strokes changes = world_.takeChanges(); !changes.empty()) restroke(changes);
  land_.update(outlook(tick_, darkness()));
}

void Countryside::listen(play::Step& step, bool isWalking) {
  shelter_ = shelterAt(step);
  isIndoors_ = isIndoors(step, shelter_);
  const std::optional<render::Shelter> cover = isIndoors_ ? std::nullopt : madeShelterAt(step, step.camera.eye);
  const bool isFalling = weather_[Weather::Rain] + weather_[Weather::Snowfall] > 0;
  shelter_ = (cover || isIndoors_ || !isFalling ? cover : madeShelterInSight(step)).value_or(shelter_);
  heard_ = listener_.listen(step, weather_, {camera().look().right(), time().hour(), isWalking, isIndoors_ || cover});
}

// It follows the land's update, which may have replaced the entities that it moves.
void Countryside::live(const WorldPosition& visitor, bool isWalking) {
  play::Step step = sceneStep();
  listen(step, isWalking);
  if (step.wind.strength == 0) step.seconds = 0;
  households_.update(step);
  breeze_.update(step);

  frameStep(tick_.delta).now.seconds = step.seconds;  // A door opens even in a view that had come to rest.
  doors_.update(simulation_, toPublic(visitor));
  animals_.update(simulation_);
  poseDoors(step, simulation_.doors);
}

void Countryside::endFrame() {
  presenter_.present(moment(), output_);
  secondsSinceStirred_ = presenter_.hasStirred() ? 0 : secondsSinceStirred_ + tick_.delta;
  for (std::string& notice : std::exchange(output_.notices, {})) outbox_.notice(std::move(notice));
}

runtime::Simulation& Countryside::frameStep(float delta, const game::Pointer& pointer) {
  const game::Camera view{toPublic(camera().eye()), toPublic(camera().focus()), toPublic(camera().look().forward())};
  simulation_.now = {tick_.seconds, delta, time().hour(), darkness(), view, pointer};
  simulation_.requests.tookPointer = false;
  return simulation_;
}

game::Ray Countryside::rayThrough(vec2 point) const {
  return {toPublic(camera().eye()), toPublic(camera().view().rayThrough(point, tick_.pictureSize))};
}

std::optional<game::Sight> Countryside::pointAt(const WorldPosition& origin, vec3 direction, float reach,
                                                const game::Filter& filter) const {
  const play::Filter drawn{filter.ground, filter.things, filter.soft, true};
  const std::optional<play::Touch> touch = filter.strokes < world_.strokes().size()
                                               ? queries().after(filter.strokes).ray(origin, direction, reach, drawn)
                                               : queries().ray(origin, direction, reach, drawn);
  if (!touch) return std::nullopt;
  game::Sight sight{toPublic(*touch, origin, direction)};
  sight.fill = runtime::fillAt(queries().ground(), runtime::unchecked(sight.point), *touch);
  if (!touch->entity) return sight;
  if (const std::optional<scene::Identity> identity = land_.identify(touch->entity)) sight.thing = toPublic(*identity);
  sight.entity = entityOf(touch->entity);
  return sight;
}

play::Step Countryside::sceneStep() {
  const auto directionThrough = [this](vec2 point) { return camera().view().rayThrough(point, tick_.pictureSize); };
  return {.scene = entities(),
          .queries = queries(),
          .output = output_,
          .camera = {camera().eye(), camera().focus(), pixelAngle(tick_), directionThrough},
          .seconds = tick_.seconds,
          .delta = tick_.delta,
          .darkness = darkness(),
          .wind = {weather_.windStrength()},
          .fixtures = land_.fixtures()};
}

app::Readiness Countryside::readiness() const {
  if (land_.hasHoles()) return app::Readiness::Holes;
  const bool isWhole = land_.isWhole() && presenter_.isWhole() && simulation_.errands().empty();
  return isWhole ? app::Readiness::Whole : app::Readiness::StandIns;
}

render::View Countryside::view() const {
  render::View view = TracedWorld::view();
  view.exposure = 0.84f;  // Walls face the sun, which the land seldom does.
  weather_.applyTo(view, tick_.seconds);
  return view;
}

render::Conditions Countryside::conditions() const {
  render::Conditions conditions = TracedWorld::conditions();
  weather_.applyTo(conditions);
  conditions.downfall.shelter = shelter_;
  conditions.motes = output_.motes;
  return conditions;
}

sound::Soundscape Countryside::takeSound() {
  sound::Soundscape heard = heard_;
  heard.cues = std::exchange(output_.cues, {});
  heard.emitters = output_.emitters;
  return heard;
}

bool Countryside::isAnimated() const {
  constexpr float kLongestPause = 0.3f;  // Seconds, from one frame of an animal that stands to the next.
  return TracedWorld::isAnimated() || weather_.isAnimated() || breeze_.isAnimated() ||
         secondsSinceStirred_ < kLongestPause;
}

void Countryside::addStats(Json& stats) const {
  TracedWorld::addStats(stats);
  stats.set("model_vpm", land_.voxelsPerMetre()).set("strokes", world_.strokes().size());
  stats.set("strokes_shown", land_.showsAllStrokes() ? 1 : 0).set("animals", animals_.size());
}

}  // namespace aleph::outdoors
