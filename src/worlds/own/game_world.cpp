#include "worlds/own/game_world.h"

#include "core/hash.h"
#include "outdoors/countryside.h"
#include "runtime/prefetcher.h"
#include "worlds/own/cells.h"
#include "worlds/own/sitting.h"

namespace aleph::own {
namespace {

using runtime::toEngine;
using runtime::unchecked;

constexpr double kLeap = 4;  // Metres in one step. Farther than that is a cut.

scene::VoxelLandSettings settingsOf(const app::WorldContext& context, const Options& options, const Sitting& sitting) {
  // A volume has many times the surface of plain land.
  auto settings = scene::VoxelLandSettings::usual(context.phone || sitting.layout.sculpture() != nullptr);
  settings.season = scenery::seasonNamed(options.text("season"));
  return settings;
}

Json describe(const runtime::Screen& screen) {
  Json::Array lines;
  for (const auto& [text, share] : screen.lines) {
    Json& line = lines.emplace_back(Json().set("text", text));
    if (share) line.set("share", std::round(*share * 200) / 200.0);
  }
  return Json()
      .set("lines", std::move(lines))
      .set("buttons", Json::Array(screen.buttons.begin(), screen.buttons.end()));
}

Json describeCompass(float yaw) {
  constexpr const char* kPoints[] = {"North", "North-east", "East", "South-east",
                                     "South", "South-west", "West", "North-west"};
  return Json().set("locality", kPoints[floorMod(std::lround(yaw / 45), 8)]).set("north", -std::lround(yaw));
}

/// Lets a sitting outlive the base that refers to it.
struct Seat {
  std::shared_ptr<Sitting> sitting;
};

class GameWorld final : private Seat, public outdoors::Countryside {
 public:
  GameWorld(const app::WorldContext& context, const Options& options, const game::Rules& rules, const Seat& seat,
            const scene::VoxelLandSettings& settings)
      : Seat(seat),
        Countryside(
            context, options, {sitting->layout, settings, sitting->playthrough.world()},
            {.at = unchecked(sitting->playthrough.simulation().now.camera.eye), .look = sitting->playthrough.look()}),
        rules_(rules),
        playthrough_(sitting->playthrough),
        simulation_(playthrough_.simulation()),
        cells_(context.loader(), entities(), sitting->game, sitting->setting, hashRange(options.text("seed"))),
        presenter_(context.loader(), entities(), simulation_, settings.ground.voxelsPerMetre),
        prefetcher_(context.streamer, simulation_),
        look_(isLed() ? playthrough_.look() : camera().look()) {
    if (rules.stepsASecond == 0) simulation_.pointing = std::bind_front(&GameWorld::pointAt, this);
  }

  void update(const app::Controls& controls, const app::Tick& tick) override {
    sitting->keepsake.update(outbox());
    if (!playthrough_.isOpen() && !sitting->keepsake.found()) return;
    isPosing_ = tick.isPosing;
    beginFrame(tick);
    advance(controls, tick);
    updateLand();
    for (const auto& [column, row] : std::exchange(simulation_.requests.refills, {})) cells_.refill(column, row);
    cells_.update(land::Point::under(camera().eye()), tick.seconds);
    prefetcher_.update(focus_);
    hasBegun_ = hasBegun_ || (cells_.hasAll() && prefetcher_.hasAll());

    live(focus_, !isLed() && camera().mode() == app::CameraMode::Walk);
    play::Step step = sceneStep();
    outdoors::poseDoors(step, simulation_.doors);
    runtime::Presenter::Moment now = moment();
    now.share = share();
    constexpr double kInsideIt = 0.6;  // Metres.
    if (length(focus_ - now.eye) < kInsideIt) now.unseen = simulation_.rig.followed;
    presenter_.present(now, output());
    endFrame();
  }

  // Its step comes early, so that the shell knows at once whether the click was wanted.
  bool click(const app::Click& click) override {
    if (sitting->replay) return false;
    runtime::Input input = nextInput();
    input.pointer = toEngine(rayThrough(click.point).direction);
    input.clicks = click.isSecond ? 2 : 1;
    takeStep(input, 0);
    stepsOwed_ = std::max(stepsOwed_ - 1, -1.0);
    return simulation_.requests.tookPointer;
  }

  void command(std::string_view action, const Json& command) override {
    const std::vector<std::string>& buttons = simulation_.screen.buttons;
    if (action == "button") button_ = command["label"].text();
    if (action == "firstButton" && !buttons.empty()) button_ = buttons.front();
    if (action == "record" && playthrough_.isOpen()) {
      if (playthrough_.recorder().isFull())
        outbox().notice("The game has outgrown a recording, which has only its beginning.");
      outbox().send({app::Effect::Kind::SaveFile, playthrough_.recorder().text(), "aleph-replay.jsonl"});
    }
    if (!rules_.leadsCamera) Countryside::command(action, command);
  }

  app::Readiness readiness() const override {
    if (!hasBegun_) return app::Readiness::Holes;
    const bool isWhole = cells_.hasAll() && presenter_.isWhole() && prefetcher_.hasAll();
    return std::min(Countryside::readiness(), isWhole ? app::Readiness::Whole : app::Readiness::StandIns);
  }

  render::View view() const override {
    render::View view = Countryside::view();
    view.cut = view.cut || hasLeapt_;
    return view;
  }

  bool isAnimated() const override { return true; }
  app::Steering steering() const override { return isLed() ? app::Steering::FirstPerson : Countryside::steering(); }

  void writePlace(app::Destination& place) const override {
    if (!rules_.leadsCamera) Countryside::writePlace(place);
  }

  void describe(Json& state) const override {
    if (!rules_.leadsCamera) Countryside::describe(state);
    Json::Array actions;
    for (const game::Action& action : std::span(rules_.actions).first(isPosing_ ? 0 : rules_.actions.size()))
      actions.push_back(Json().set("code", codeOfAction(actions.size())).set("label", action.name));
    state.set("game", own::describe(isPosing_ ? runtime::Screen() : simulation_.screen)
                          .set("actions", std::move(actions))
                          .set("leads", rules_.leadsCamera));
    state.set("compass", describeCompass(camera().look().yaw));
  }

  void addStats(Json& stats) const override {
    Countryside::addStats(stats);
    Json::Array lines;
    for (const runtime::Screen::Line& line : simulation_.screen.lines) lines.emplace_back(line.text);
    stats.set("steps", playthrough_.steps()).set("text", std::move(lines));
  }

 private:
  bool isLed() const { return sitting->replay || simulation_.rig.followed || simulation_.rig.isPlaced; }
  float share() const {
    return rules_.stepsASecond == 0 || sitting->replay ? 1 : saturate(static_cast<float>(stepsOwed_));
  }
  game::Entity entityOf(voxel::EntityId part) const override { return presenter_.entityOf(part); }

  runtime::Input nextInput() {
    runtime::Input input{.look = vec2(look_.yaw, look_.pitch), .move = {controls_.move.x, controls_.move.z}};
    if (!isLed()) input.eye = camera().eye();
    if (std::exchange(hour_, time().hour()) != time().hour()) input.hour = hour_;
    for (size_t index = 0; index < rules_.actions.size(); ++index) {
      if (held_.contains(codeOfAction(index))) input.held.push_back(rules_.actions[index].name);
    }
    const std::optional<vec2> pointer = controls_.drag                                  ? controls_.drag->point
                                        : controls_.device == app::InputDevice::Gamepad ? vec2(0.5f)
                                                                                        : controls_.pointer;
    if (pointer) input.pointer = toEngine(rayThrough(*pointer).direction);
    if (controls_.drag) input.dragStart = toEngine(rayThrough(controls_.drag->start).direction);
    input.button = std::exchange(button_, {});
    held_ = controls_.held;
    return input;
  }

  void takeStep(const runtime::Input& input, float delta) {
    eyeBefore_ = unchecked(simulation_.now.camera.eye);
    lookBefore_ = playthrough_.look();
    simulation_.requests.tookPointer = false;
    sitting->replay ? void(sitting->replayStep()) : sitting->step(input.rounded(), delta);
    if (sitting->replay || simulation_.rig.isPlaced) look_ = playthrough_.look();
    followSky();
  }

  void followSky() {
    if (std::abs(simulation_.now.hour - time().hour()) > 1e-9) time().setHour(simulation_.now.hour);
    hour_ = time().hour();
    if (!simulation_.weather.empty()) weather().turnTo(simulation_.weather);
  }

  void begin() {
    if (!playthrough_.isOpen()) {
      playthrough_.open(sitting->keepsake.found().value());
      takeStep(nextInput(), 0);
    }
    followSky();
    time().arrive();
    weather().arrive();
    eyeBefore_ = unchecked(simulation_.now.camera.eye);
    lookBefore_ = playthrough_.look();
  }

  /// A key that is tapped between two steps counts in the next.
  void play(const app::Controls& controls, float seconds) {
    constexpr double kRounding = 1e-4;
    controls_ = controls;
    held_.insert(controls.held.begin(), controls.held.end());
    if (!std::exchange(hasStarted_, true)) return begin();
    if (rules_.stepsASecond == 0) return takeStep(nextInput(), seconds);
    for (stepsOwed_ += seconds * rules_.stepsASecond; stepsOwed_ > 1 - kRounding; --stepsOwed_)
      takeStep(nextInput(), 0);
  }

  void leadCamera() {
    const runtime::Rig& rig = simulation_.rig;
    const WorldPosition before = camera().eye();
    Look look = look_;
    if (rig.isPlaced) {
      const vec2 turn(std::remainder(look_.yaw - lookBefore_.yaw, 360.0f), look_.pitch - lookBefore_.pitch);
      look = lookBefore_.turned(turn * share());
    }
    if (rig.followed) {
      const runtime::Entities& all = simulation_.entities();
      focus_ = unchecked(all.placementAt(all[rig.followed], share()).position + rig.offset);
      camera().hold(focus_ + dvec3(look.forward() * -simulation_.roomBehind(focus_, look.forward())), look);
    } else {
      const WorldPosition eye = unchecked(simulation_.now.camera.eye);
      const dvec3 back = eyeBefore_ - eye;
      camera().hold(focus_ = length(back) > kLeap ? eye : eye + back * (1.0 - share()), look);
    }
    hasLeapt_ = length(camera().eye() - before) > 4 * kLeap;
  }

  void moveCamera(const app::Controls& controls, const app::Tick& tick) override {
    app::Controls steering = controls;
    if (simulation_.requests.tookPointer && controls.drag) steering.turn = vec2(0);
    if (isLed()) {
      if (!simulation_.rig.isPlaced) look_ = look_.turned(steering.turn);
    } else {
      camera().update(steering, tick.delta);
      look_ = camera().look();
      focus_ = camera().eye();
      hasLeapt_ = false;
    }
    if (!isPosing_ || !hasStarted_) play(controls, tick.delta);
    if (isLed()) leadCamera();
  }

  const game::Rules& rules_;
  runtime::Playthrough& playthrough_;
  runtime::Simulation& simulation_;
  Cells cells_;
  runtime::Presenter presenter_;
  runtime::Prefetcher prefetcher_;
  app::Controls controls_;
  std::set<std::string_view> held_;  ///< Since the last step.
  std::string button_;
  Look look_, lookBefore_;
  WorldPosition focus_, eyeBefore_;
  double hour_ = -1;  ///< As the game last knew it.
  double stepsOwed_ = 0;
  bool hasStarted_ = false;
  bool hasBegun_ = false;
  bool hasLeapt_ = false;
  bool isPosing_ = false;
};

}  // namespace

std::unique_ptr<app::World> openGame(const app::WorldContext& context, const app::Destination& place,
                                     const game::Rules& rules, const game::GameMaker& make) {
  Seat seat{std::static_pointer_cast<Sitting>(context.kept)};
  if (!seat.sitting || seat.sitting->playthrough.link() != Sitting::linkOf(place.options, rules)) {
    if (seat.sitting) seat.sitting->keepsake.flush();
    seat.sitting = std::make_shared<Sitting>(context, place, rules, make);
  }
  auto world = std::make_unique<GameWorld>(context, place.options, rules, seat,
                                           settingsOf(context, place.options, *seat.sitting));
  context.kept = seat.sitting;
  return world;
}

}  // namespace aleph::own
