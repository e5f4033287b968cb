#include "worlds/valley/valley_world.h"

#include <fmt/format.h>

#include "app/shared_options.h"
#include "app/wayfinder.h"
#include "life/builder.h"
#include "life/lamp.h"
#include "life/rats.h"
#include "outdoors/countryside.h"
#include "outdoors/shelter.h"
#include "worlds/valley/imported_model.h"
#include "worlds/valley/profile.h"
#include "worlds/valley/tool_panel.h"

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
  outdoors::kSeasonOption,
  outdoors::kWeatherOption,
  outdoors::kWindOption,
  {"indoors", Switch, "", "Keep an eye that starts inside a building there", "0"},
  {"rats", Integer, "N", "Rats in the village; 60 by default, and 20 on a phone", "", 0, 1000},
  {"lamp", Text, "X,Z", "Where the lamp stands, in metres; by default on the village green"},
  {"place", Text, "FILE", "Stand a MagicaVoxel file or a Minecraft build in the valley", "", 0, 0, Local},
  {"place-at", Text, "X,Z", "Where it stands, in metres; by default on the village green", "", 0, 0, Local, "place"},
  {"place-size", Number, "METRES", "Its longest side; by default a metre a block, or 10 cm a voxel up to 9 m", "", 0.01, 1000, Local, "place"},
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

class ValleyWorld final : public outdoors::Countryside {
 public:
  ValleyWorld(const app::WorldContext& context, const app::Destination& place, const Profile& profile, const Home& home)
      : Countryside(context, place.options, {home.layout, profile.land, context.save->world(), true},
                    home.camera(place.options)),
        layout_(home.layout),
        profile_(profile),
        save_(*context.save),
        lampsHome_((home.centre + home.toRiver * (place.imported ? kBesideAModel : 0)).at(0)),
        lamp_(runtime::toPublic(place.options.mapPlace("lamp", lampsHome_))),
        rats_(profile.rats),
        panel_(save_.world()),
        mayStartIndoors_(place.options.isOn("indoors")) {
    if (!place.imported) return;
    auto file = voxel::ModelFile::readToShow(place.imported->bytes, place.imported->name);
    for (const std::string& warning : file.warnings()) context.outbox.notice(warning);
    imported_.emplace(context.loader(), std::move(file), place.options, home.centre.at(0));
  }

  void update(const app::Controls& controls, const app::Tick& tick) override {
    beginFrame(tick);
    runtime::Simulation& step = frameStep(tick.clockDelta, pointerOf(controls.drag));
    lamp_.update(step);
    rats_.update(step);
    app::Controls steering = controls;
    if (step.requests.tookPointer) steering.turn = vec2(0);
    advance(steering, tick);
    build(controls);
    updateLand();
    if (imported_) imported_->update(entities(), layout_);
    if (!land().hasHoles() && !save_.isLoading() && !std::exchange(hasArrived_, true)) arrive();
    if (hasArrived_) live(camera().eye(), camera().mode() == app::CameraMode::Walk);
    endFrame();
  }

  bool click(const app::Click& click) override {
    runtime::Simulation& step = frameStep(0, {rayThrough(click.point), click.isSecond ? 2 : 1});
    builder_.update(step);
    doors().update(step, step.camera().eye);
    if (!step.requests.tookPointer) journey_ = households().bookAt(sceneStep(), click.point);
    if (!journey_) lamp_.update(step);
    return step.requests.tookPointer || journey_;
  }

  std::optional<std::string> takeJourney() override { return std::exchange(journey_, {}); }

  app::Readiness readiness() const override {
    if (save_.isLoading()) return app::Readiness::Holes;
    const bool lacksModel = imported_ && !imported_->isWhole();
    return std::min(Countryside::readiness(), lacksModel ? app::Readiness::StandIns : app::Readiness::Whole);
  }

  void writePlace(app::Destination& place) const override {
    Countryside::writePlace(place);
    weather().writePlace(place.options);
    if (hasArrived_) isEyeIndoors() ? place.options.set("indoors", "1") : place.options.erase("indoors");
    const WorldPosition lamp = runtime::unchecked(lamp_.foot());
    place.options.erase("lamp");
    if (lamp.x != lampsHome_.x || lamp.z != lampsHome_.z)
      place.options.set("lamp", fmt::format("{},{}", formatCoordinate(lamp.x), formatCoordinate(lamp.z)));
  }

  std::optional<app::Bearings> bearings() const override { return {{layout_, camera().focus(), camera().look().yaw}}; }

  void describe(Json& state) const override {
    Countryside::describe(state);
    state.set("place", fmt::format("{} · {} cm voxels · {}", camera().describe(),
                                   100 / profile_.land.ground.voxelsPerMetre, weather().name()));
    if (isBuilding()) state.set("build", panel_.describe().set("hint", ToolPanel::hintFor(device_)));
  }

  void addStats(Json& stats) const override {
    Countryside::addStats(stats);
    stats.set("rats", rats_.size());
  }

  void command(std::string_view action, const Json& command) override {
    if (action == "weather") weather().next();
    const bool isUndone = (action == "undo" && save_.world().undo()) || (action == "redo" && save_.world().redo());
    if (panel_.command(action, command) || isUndone) builder_.endDrag();
    if (isUndone || action == "close") builder_.forgetLine();
    Countryside::command(action, command);
  }

  std::optional<app::Destination> placeAfter(std::string_view action, const app::Destination& present) const override {
    if (action == "otherScale") return present.with("world", "terrain");
    if (action == "voxelSize") return present.with("vpm", std::to_string(profile_.otherVoxelsPerMetre()));
    return std::nullopt;
  }

  bool isBuilding() const override { return panel_.tools().isOpen; }

  bool takeFile(const app::OpenedFile& file) override {
    const bool isStamp = isBuilding() && voxel::ModelFile::isNamedSo(file.name);
    if (!isStamp) return false;
    for (const std::string& warning : panel_.take(file)) outbox().notice(warning);
    return true;
  }

 private:
  static constexpr float kBesideAModel = 6;  // Metres.

  game::Pointer pointerOf(const std::optional<app::Drag>& drag) const {
    return drag ? game::Pointer{rayThrough(drag->point), 0, rayThrough(drag->start)} : game::Pointer{};
  }

  void build(const app::Controls& controls) {
    device_ = controls.device;
    game::Pointer pointer = pointerOf(controls.drawing);
    const std::optional<vec2> aim = device_ == app::InputDevice::Gamepad ? vec2(0.5f) : controls.pointer;
    if (!pointer.ray && aim) pointer.ray = rayThrough(*aim);
    outbox().noticeRefusal([&] { builder_.update(frameStep(tick().delta, pointer)); });
  }

  /// The scenery changes from release to release, so what a link's eye is in may have been put there since.
  void arrive() {
    const play::Step step = sceneStep();
    camera().leaveSolids(!mayStartIndoors_ && outdoors::isIndoors(step, outdoors::shelterAt(step)));
    advance({}, {.pictureSize = tick().pictureSize});
    updateLand();
  }

  scenery::Layout layout_;
  Profile profile_;
  app::Save& save_;
  WorldPosition lampsHome_;
  life::Lamp lamp_;
  life::Rats rats_;
  ToolPanel panel_;
  life::Builder builder_{panel_.tools()};
  std::optional<ImportedModel> imported_;
  std::optional<std::string> journey_;
  app::InputDevice device_ = app::InputDevice::Mouse;
  bool mayStartIndoors_;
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
  kind.fileEndings = edit::kWorldEnding;
  kind.isEditable = true;
  kind.options.insert(kind.options.begin(), app::kSeedOption);
  const auto tracer = std::ranges::find(kind.options, app::kTracerOption.name, &Option::name);
  kind.options.insert(tracer, std::begin(kOptions), std::end(kOptions));
  // While orbiting, W changes the weather here.
  std::erase_if(kind.controls.controls, [](const app::Control& control) { return control.action == "forward"; });
  std::ranges::copy(kControls, std::back_inserter(kind.controls.controls));
  ToolPanel::addControls(kind.controls);
  app::addWayfinding(kind.controls);
  return kind;
}

}  // namespace aleph::valley
