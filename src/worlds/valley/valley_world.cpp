#include "worlds/valley/valley_world.h"

#include <fmt/format.h>

#include "app/shared_options.h"
#include "app/traced_world.h"
#include "app/wayfinder.h"
#include "voxel/magica/scene.h"
#include "worlds/valley/animals.h"
#include "worlds/valley/breeze.h"
#include "worlds/valley/building/builder.h"
#include "worlds/valley/households.h"
#include "worlds/valley/imported_model.h"
#include "worlds/valley/lamp.h"
#include "worlds/valley/listener.h"
#include "worlds/valley/profile.h"
#include "worlds/valley/rats.h"
#include "worlds/valley/shelter.h"
#include "worlds/valley/weather.h"

namespace aleph::valley {
namespace {

using enum Option::Kind;
using enum OptionScope;
using enum app::Control::When;

// clang-format off
constexpr Option kOptions[] = {
  // name, kind, value, help, fallback, least, most, scope, needs
  {"vpm", Choice, "20|50|100", "Voxels a metre; 50 by default, and 20 on a phone"},
  {"variants", Integer, "N", "Models of each kind of plant and rock; 3 by default, and 1 on a phone", "", 1, 10},
  {"season", Choice, "spring|summer|autumn|winter", "The leaves and the ground", "summer"},
  {"weather", Choice, "clear|cloudy|rain|storm|snow|fog", "The weather", "clear"},
  {"wind", Number, "TIMES", "The weather's wind, times this; 0 also stills smoke, animals and the mill. By default 1, or 0 where a browser asks for reduced motion", "", 0, 3},
  {"indoors", Switch, "", "Keep an eye that starts inside a building there", "0"},
  {"rats", Integer, "N", "Rats in the village; 60 by default, and 20 on a phone", "", 0, 1000},
  {"lamp", Text, "X,Z", "Where the lamp stands, in metres; by default on the village green"},
  {"place", Text, "FILE.vox", "Stand a MagicaVoxel file in the valley", "", 0, 0, Local},
  {"place-at", Text, "X,Z", "Where it stands, in metres; by default on the village green", "", 0, 0, Local, "place"},
  {"place-size", Number, "METRES", "Its longest side; by default 10 cm a voxel, up to 9 m", "", 0.01, 1000, Local, "place"},
  {"save", Text, "NAME", "One of your saved worlds; by default a window opens your own for the seed"},
  {"edits", Text, "TEXT", "A small world's strokes, as the Link button writes them"},
  {"radius", Number, "METRES", "How far the finest ground reaches; by default until a voxel is under a pixel", "", 2, 64, Viewer},
  {"near", Number, "METRES", "The ground that the first picture waits for", "18", 0, 400, Viewer},
  {"coarse", Choice, "0|1", "Show coarse models until the fine ones are ready; by default at 50 and 100 vpm on a desktop", "", 0, 0, Viewer},
};

constexpr app::Control kControls[] = {
  {"forward", "ArrowUp", "{KeyA} {KeyS} {KeyD}, arrows", "Move and turn", Orbiting},
  {"weather", "r", "{r}", "The next weather", FirstPerson | InPanel, "Weather"},
  {"weather", "r KeyW", "{r}, {KeyW}", "The next weather", Orbiting, "Weather"},
  {"voxelSize", "g", "{g}", "Finer voxels, and back", WithPicture, "Voxels"},
  app::kOtherScaleControl,
  {"", "", "Click or tap a door", "Open or shut it; it also opens as one walks up", Roaming},
  {"", "", "Double-click, double-tap", "Put the lamp there; it can also be dragged", Roaming},
};
// clang-format on

/// The river village nearest the origin, or the origin itself on a land without any.
struct Home {
  Home(const Options& options, int variants)
      : layout(land::Land(options.text("seed")), variants), village(layout.riverVillageNearest({})) {
    if (!village) return;
    centre = village->centre;
    toRiver = village->toWater;
  }

  /// A place that names no view gets the village's best.
  app::Destination composed(const app::Destination& place) const {
    const Options& options = place.options;
    if (!village || !orbits(options) || options.has("at") || options.has("look")) return place;
    const app::Destination view = app::viewOf(layout, *village, place);
    return options.has("distance") ? view.with("distance", options.text("distance")) : view;
  }

  /// Over the crossing toward the centre, or from the crossing's end for one who walks or flies.
  app::CameraSetup camera(const Options& options) const {
    const land::Point at = centre + toRiver * (orbits(options) ? 6.0f : 24.0f);
    const float yaw = degrees(std::atan2(-toRiver.x, toRiver.y));
    return {.mode = orbits(options) ? app::CameraMode::Orbit : app::CameraMode::Fly,
            .at = at.at(layout.spotAt(at).height + app::Camera::kEyeHeight),
            .look = orbits(options) ? Look{yaw + 24, -19} : Look{yaw, 0},
            .distance = 62,
            .leastDistance = 0.5,
            .mostDistance = 400,
            .flyingSpeed = 6};
  }

  static bool orbits(const Options& options) { return !options.has("camera") || options.text("camera") == "orbit"; }

  scenery::Layout layout;
  std::shared_ptr<const scenery::Village> village;
  land::Point centre;
  vec2 toRiver{0, 1};
};

class ValleyWorld final : public app::TracedWorld {
 public:
  ValleyWorld(const app::WorldContext& context, const app::Destination& place, const Profile& profile, const Home& home)
      : TracedWorld(context, place.options, home.layout, home.camera(place.options), context.save->world().strokes()),
        layout_(home.layout),
        profile_(profile),
        land_(context.loader(), entities(), home.layout, profile.land),
        weather_(place.options, context.prefersStillness),
        listener_(home.layout, profile.land.season),
        outbox_(context.outbox),
        save_(*context.save),
        builder_(save_.world(), [this](voxel::EntityId entity) { return land_.pivotsOf(entity); }),
        mayStartIndoors_(place.options.isOn("indoors")) {
    constexpr float kBesideAModel = 6;  // Metres.
    save_.world().takeChanges();
    restroke({});
    const land::Point lamp = home.centre + home.toRiver * (place.imported ? kBesideAModel : 0);
    behaviours_.push_back(std::make_unique<Lamp>(context.loader(), home.layout.land().seed(),
                                                 profile.land.ground.voxelsPerMetre, place.options, lamp.at(0)));
    behaviours_.push_back(std::make_unique<Rats>(context.loader(), home.layout, profile.rats));
    life_.push_back(std::make_unique<Households>(home.layout));
    life_.push_back(std::make_unique<Breeze>(profile.land.season));
    life_.push_back(std::make_unique<Animals>(context.loader(), home.layout));
    if (!place.imported) return;
    voxel::magica::File file = voxel::magica::readToShow(place.imported->bytes, place.imported->name);
    for (const std::string& warning : file.warnings) context.outbox.notice(warning);
    behaviours_.push_back(
        std::make_unique<ImportedModel>(context.loader(), std::move(file), place.options, home.centre.at(0)));
  }

  void update(const app::Controls& controls, const app::Tick& tick) override {
    tick_ = tick;
    weather_.update(tick.delta);
    play::Step step = nextStep();
    step.drag = controls.drag;
    for (const auto& behaviour : behaviours_) behaviour->update(step);
    app::Controls steering = controls;
    if (step.tookDrag) steering.turn = vec2(0);
    advance(steering, tick);
    build(controls);
    land_.update(outlook(tick, darkness()));
    // The scenery changes from release to release, so what a link's eye is in may have been put there since.
    if (!land_.hasHoles() && !save_.isLoading() && !std::exchange(hasArrived_, true)) {
      const play::Step arrival = nextStep(land_.fixtures());
      camera().leaveSolids(!mayStartIndoors_ && isIndoors(arrival, shelterAt(arrival)));
      advance({}, {.pictureSize = tick.pictureSize});
      land_.update(outlook(tick, darkness()));
    }
    if (hasArrived_) live(controls);
  }

  sound::Soundscape takeSound() override {
    sound::Soundscape heard = heard_;
    heard.cues = std::exchange(output_.cues, {});
    return heard;
  }

  std::optional<std::string> takeJourney() override { return std::exchange(output_.journey, {}); }

  app::Readiness readiness() const override {
    if (land_.hasHoles() || save_.isLoading()) return app::Readiness::Holes;
    const bool isWhole = land_.isWhole() && !anyBehaviour([](const play::Behaviour& any) { return !any.isWhole(); });
    return isWhole ? app::Readiness::Whole : app::Readiness::StandIns;
  }

  render::View view() const override {
    render::View view = TracedWorld::view();
    view.exposure = 0.84f;  // Walls face the sun, which the land seldom does.
    weather_.applyTo(view, tick_.seconds);
    return view;
  }

  render::Conditions conditions() const override {
    render::Conditions conditions = TracedWorld::conditions();
    weather_.applyTo(conditions);
    conditions.downfall.shelter = shelter_;
    conditions.motes = output_.motes;
    return conditions;
  }

  bool isAnimated() const override {
    return TracedWorld::isAnimated() || weather_.isAnimated() || anyBehaviour(&play::Behaviour::isAnimated);
  }

  void writePlace(app::Destination& place) const override {
    TracedWorld::writePlace(place);
    weather_.writePlace(place.options);
    if (hasArrived_) isIndoors_ ? place.options.set("indoors", "1") : place.options.erase("indoors");
    for (const auto& behaviour : behaviours_) behaviour->save(place.options);
  }

  std::optional<app::Bearings> bearings() const override { return {{layout_, camera().focus(), camera().look().yaw}}; }

  void describe(Json& state) const override {
    TracedWorld::describe(state);
    state.set("place", fmt::format("{} · {} cm voxels · {}", camera().describe(),
                                   100 / profile_.land.ground.voxelsPerMetre, weather_.name()));
    if (builder_.isOpen()) state.set("build", builder_.describe().set("hint", Toolbox::hintFor(device_)));
  }

  void addStats(Json& stats) const override {
    TracedWorld::addStats(stats);
    stats.set("model_vpm", land_.voxelsPerMetre()).set("strokes", save_.world().strokes().size());
    stats.set("strokes_shown", land_.showsAllStrokes() ? 1 : 0);
    for (const auto* list : {&behaviours_, &life_}) {
      for (const auto& behaviour : *list) behaviour->addStats(stats);
    }
  }

  void command(std::string_view action, const Json& command) override {
    if (action == "weather") weather_.next();
    builder_.command(action, command);
    TracedWorld::command(action, command);
  }

  std::optional<app::Destination> placeAfter(std::string_view action, const app::Destination& present) const override {
    if (action == "otherScale") return present.with("world", "terrain");
    if (action == "voxelSize") return present.with("vpm", std::to_string(profile_.otherVoxelsPerMetre()));
    return std::nullopt;
  }

  bool click(const app::Click& click) override {
    play::Step step = nextStep();
    if (builder_.isOpen()) return builder_.click(step, click), true;
    return anyBehaviour([&](play::Behaviour& any) { return any.click(step, click); });
  }

  bool isBuilding() const override { return builder_.isOpen(); }

  bool takeFile(const app::OpenedFile& file) override {
    const bool isStamp = builder_.isOpen() && endingOf("." + file.name) == ".vox";
    if (isStamp) builder_.take(file);
    return isStamp;
  }

 private:
  void restroke(const edit::Strokes& changes) {
    const edit::SavedWorld& world = save_.world();
    queries().restroke(world.strokes(), changes);
    land_.restroke(world.strokes(), changes, {world.files().begin(), world.files().end()});
  }

  void build(const app::Controls& controls) {
    play::Step step = nextStep();
    device_ = controls.device;
    outbox_.noticeRefusal([&] { builder_.follow(step, controls.drawing); });
    if (const edit::Strokes changes = save_.world().takeChanges(); !changes.empty()) restroke(changes);
  }

  size_t spareBytes() const override { return land_.spareBytes(); }

  /// Windows light up at dusk, and under a storm.
  float darkness() const { return std::max(time().darkness(), smoothstep(0.9f, 1.3f, weather_[Weather::Gloom])); }

  bool anyBehaviour(const std::function<bool(play::Behaviour&)>& holds) const {
    const auto holdsFor = [&](const auto& behaviour) { return holds(*behaviour); };
    return std::ranges::any_of(life_, holdsFor) || std::ranges::any_of(behaviours_, holdsFor);
  }

  play::Step nextStep(std::span<const scene::Fixture> fixtures = {}) {
    const auto directionThrough = [this](vec2 point) { return camera().view().rayThrough(point, tick_.pictureSize); };
    return {.scene = entities(),
            .queries = queries(),
            .output = output_,
            .camera = {camera().eye(), camera().focus(), pixelAngle(tick_), directionThrough},
            .seconds = tick_.seconds,
            .delta = tick_.clockDelta,
            .darkness = darkness(),
            .wind = {weather_.windStrength()},
            .fixtures = fixtures};
  }

  /// It follows the land's update, which may have replaced the entities that it moves.
  void live(const app::Controls& controls) {
    play::Step step = nextStep(land_.fixtures());
    step.delta = tick_.delta;  // A door opens even in a view that had come to rest.
    shelter_ = shelterAt(step);
    isIndoors_ = isIndoors(step, shelter_);
    const std::optional<render::Shelter> cover = isIndoors_ ? std::nullopt : madeShelterAt(step, step.camera.eye);
    const bool isFalling = weather_[Weather::Rain] + weather_[Weather::Snowfall] > 0;
    shelter_ = (cover || isIndoors_ || !isFalling ? cover : madeShelterInSight(step)).value_or(shelter_);
    heard_ = listener_.listen(
        step, weather_,
        {camera().look().right(), time().hour(), camera().mode() == app::CameraMode::Walk, isIndoors_ || cover});
    if (step.wind.strength == 0) step.seconds = 0;
    output_.motes.clear();
    const std::optional<vec2> pointer = controls.drawing                       ? controls.drawing->point
                                        : device_ == app::InputDevice::Gamepad ? vec2(0.5f)
                                                                               : controls.pointer;
    if (pointer) outbox_.noticeRefusal([&] { builder_.showGhost(step, *pointer); });
    for (const auto& behaviour : life_) behaviour->update(step);
    for (std::string& notice : std::exchange(output_.notices, {})) outbox_.notice(std::move(notice));
  }

  scenery::Layout layout_;
  Profile profile_;
  scene::VoxelLand land_;
  Weather weather_;
  Listener listener_;
  app::Outbox& outbox_;
  app::Save& save_;
  Builder builder_;
  app::InputDevice device_ = app::InputDevice::Mouse;
  bool mayStartIndoors_;
  std::vector<std::unique_ptr<play::Behaviour>> behaviours_;  ///< They go before the camera moves,
  std::vector<std::unique_ptr<play::Behaviour>> life_;        ///< and these after the land.
  play::Output output_;
  sound::Soundscape heard_;
  render::Shelter shelter_;
  app::Tick tick_;
  bool isIndoors_ = false;
  bool hasArrived_ = false;
};

}  // namespace

app::WorldKind kind() {
  app::WorldKind kind =
      app::TracedWorld::kind("valley", "Valley", [](const auto& context, const app::Destination& place) {
        const Profile profile(context, place.options);
        context.save->suggest({place.options.text("seed"), profile.variants});
        const Home home(place.options, profile.variants);
        return std::make_unique<ValleyWorld>(context, home.composed(place), profile, home);
      });
  kind.fileEnding = edit::kWorldEnding;
  kind.isEditable = true;
  kind.options.insert(kind.options.begin(), app::kSeedOption);
  const auto tracer = std::ranges::find(kind.options, app::kTracerOption.name, &Option::name);
  kind.options.insert(tracer, std::begin(kOptions), std::end(kOptions));
  // While orbiting, W changes the weather here.
  std::erase_if(kind.controls.controls, [](const app::Control& control) { return control.action == "forward"; });
  std::ranges::copy(kControls, std::back_inserter(kind.controls.controls));
  Toolbox::addControls(kind.controls);
  app::addWayfinding(kind.controls);
  return kind;
}

}  // namespace aleph::valley
