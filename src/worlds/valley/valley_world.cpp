#include "worlds/valley/valley_world.h"

#include <fmt/format.h>

#include "app/camera.h"
#include "app/time_of_day.h"
#include "render/landscape.h"
#include "scene/ground/soils.h"
#include "worlds/valley/lamp.h"
#include "worlds/valley/profile.h"
#include "worlds/valley/rats.h"
#include "worlds/valley/weather.h"

namespace aleph::valley {
namespace {

/// The village nearest the origin, or the origin itself on a land without any.
struct Home {
  explicit Home(const scenery::Layout& layout) {
    if (const auto village = layout.villageNearest({})) {
      centre = village->centre;
      toRiver = village->toRiver;
    }
  }

  land::Point centre;
  vec2 toRiver{0, 1};
};

class ValleyWorld final : public app::World {
 public:
  ValleyWorld(const app::WorldContext& context, const Options& options)
      : context_(context),
        profile_(context, options),
        layout_(land::Land(options.text("seed")), profile_.variants),
        land_({context.streamer, context.cache, context.load,
               [this](const scene::Models& models) { return !voxels_ || voxels_->prepare(models); }},
              layout_, profile_.land),
        home_(layout_),
        camera_(cameraSetup(options), options),
        time_(options),
        weather_(options),
        lamp_(layout_, home_.centre, options),
        rats_(context, layout_, profile_.rats),
        landscape_(context.renderer, context.streamer, profile_.tiles,
                   {layout_.land(), render::toLightAt(time_.hours()), scene::groundColoursIn(profile_.land.season)},
                   1) {
    if (context.renderer == nullptr) return;
    voxels_.emplace(*context.renderer, context.jobs, options);
    precipitation_.emplace(*context.renderer);
  }

  void update(const app::Controls& controls, const app::Tick& tick) override {
    tick_ = tick;
    app::Controls steering = controls;
    if (lamp_.follow(controls.drag, land_, [this](vec2 point) { return rayThrough(point); })) steering.turn = vec2(0);
    camera_.update(steering, tick.delta);
    time_.update(tick.delta);
    weather_.update(tick.delta);

    constexpr float kBesideASlope = 0.8f;  // The nearest ground can be nearer than that straight below.
    const land::Point eye = land::Point::under(camera_.eye());
    const land::Point focus = land::Point::under(camera_.focus());
    const float aboveGround = std::max(camera_.view().eye.y - layout_.spotAt(eye).height, 0.0f) * kBesideASlope;
    const float pixelAngle = 2 * camera_.view().spread(tick.pictureSize).y / static_cast<float>(tick.pictureSize.y);
    land_.update({eye, aboveGround, focus, pixelAngle, glow()});
    landscape_.update(camera_.origin(), camera_.view(), tick.pictureSize, tick.delta, land_.groundRadius());
    rats_.update(focus, tick);

    std::vector<voxel::Instance> moving;
    lamp_.addTo(moving, land_, glow());
    rats_.addTo(moving, land_.origin(), inScene(camera_.eye()), pixelAngle);
    scene_ = land_.scene();
    scene_.sets[voxel::Scene::Moving] = std::make_shared<voxel::InstanceSet>(moving);
  }

  void shift(dvec3 metres) override { camera_.shift(metres); }

  app::Readiness readiness() const override {
    const auto& tiles = landscape_.count();
    if (land_.hasHoles() || tiles.holes > 0) return app::Readiness::Holes;
    const bool isWhole = land_.isWhole() && rats_.isWhole() && tiles.held == tiles.wanted;
    return isWhole ? app::Readiness::Whole : app::Readiness::StandIns;
  }

  render::View view() const override {
    render::View view = camera_.view();
    view.exposure = 0.84f;  // Walls face the sun, which the land seldom does.
    time_.applyTo(view.sky);
    weather_.applyTo(view, tick_.seconds);
    return view;
  }

  void draw(render::Frame& frame) override {
    if (!voxels_ || !precipitation_) return;
    render::VoxelSetting setting{.sceneOrigin = land_.origin().at(0) - camera_.origin()};
    lamp_.addTo(setting.lamps, land_.origin(), glow());
    weather_.applyTo(setting);
    voxels_->draw(frame, scene_, setting);
    gpu::RenderPass pass = frame.beginScenePass("land and sky");
    landscape_.draw(pass, [&](const geometry::Box& box) {
      return voxels_->hides({box.low - setting.sceneOrigin, box.high - setting.sceneOrigin});
    });
    context_.renderer->drawSky(pass);
    precipitation_->draw(pass, weather_.downfall());
  }

  void writePlace(app::Place& place) const override {
    camera_.writePlace(place.options);
    time_.writePlace(place.options);
    weather_.writePlace(place.options);
    lamp_.writePlace(place.options);
  }

  void describe(Json& state) const override {
    state.set("place", fmt::format("{} · {} cm voxels · {}", camera_.describe(), 100 / profile_.land.voxelsPerMetre,
                                   weather_.name()));
  }

  void addStats(Json& stats) const override {
    size_t instances = 0;
    size_t models = 0;
    for (const auto& set : scene_.sets) {
      instances += set->placements().size();
      models += set->models().size();
    }
    stats.set("instances", instances).set("models", models).set("rats", rats_.living());
    stats.set("model_vpm", land_.voxelsPerMetre());
  }

  uint64_t bytesOutsideGpu() const override { return voxels_ ? voxels_->bytesOutsideGpu(scene_) : 0; }

  void command(std::string_view action, const Json& /*command*/) override {
    if (action == "camera") camera_.nextMode();
    if (action == "night") time_.toggle();
    if (action == "weather") weather_.next();
    if (action == "steps" && voxels_) voxels_->toggleSteps();
  }

  std::optional<app::Place> placeAfter(std::string_view action, const app::Place& present) const override {
    if (action == "otherScale") return present.with("world", "terrain");
    if (action == "voxelSize") return present.with("vpm", std::to_string(profile_.otherVoxelsPerMetre()));
    return std::nullopt;
  }

  bool click(const app::Click& click) override {
    return click.isSecond && lamp_.dropAlong(rayThrough(click.point), land_);
  }

  app::Steering steering() const override { return camera_.steering(); }

 private:
  vec3 inScene(const WorldPosition& position) const { return position - land_.origin().at(0); }
  vec3 feetUnder(const WorldPosition& eye) const { return inScene(eye) - vec3(0, app::Camera::kEyeHeight, 0); }
  geometry::Ray rayThrough(vec2 point) const {
    return {inScene(camera_.eye()), camera_.view().rayThrough(point, tick_.pictureSize)};
  }

  /// Windows light up at dusk, and under a storm.
  float glow() const { return std::max(time_.darkness(), smoothstep(0.9f, 1.3f, view().sky.gloom)); }

  double floorUnder(const WorldPosition& eye) const {
    constexpr float kWadingDepth = 1.2f;
    const land::Spot spot = layout_.spotAt(land::Point::under(eye));
    return std::max(
        {spot.height, spot.water - kWadingDepth, land_.obstacles().floorUnder(feetUnder(eye)).value_or(spot.height)});
  }

  /// Over the river and the bridge toward the green, or from the bridge's end for one who walks or flies.
  app::CameraSetup cameraSetup(const Options& options) {
    const bool orbits = !options.has("camera") || options.text("camera") == "orbit";
    const land::Point at = home_.centre + home_.toRiver * (orbits ? 6.0f : 24.0f);
    const float yaw = degrees(std::atan2(-home_.toRiver.x, home_.toRiver.y));
    return {.mode = orbits ? app::CameraMode::Orbit : app::CameraMode::Fly,
            .at = at.at(layout_.spotAt(at).height + app::Camera::kEyeHeight),
            .look = orbits ? Look{yaw + 24, -19} : Look{yaw, 0},
            .distance = 62,
            .leastDistance = 0.5,
            .mostDistance = 400,
            .flyingSpeed = 6,
            .ground = [this](const WorldPosition& eye) { return floorUnder(eye); },
            .blocks = [this](const WorldPosition& eye) { return land_.obstacles().block(feetUnder(eye)); }};
  }

  app::WorldContext context_;
  Profile profile_;
  scenery::Layout layout_;
  scene::VoxelLand land_;
  Home home_;
  app::Camera camera_;
  app::TimeOfDay time_;
  Weather weather_;
  Lamp lamp_;
  Rats rats_;
  render::Landscape landscape_;
  std::optional<render::VoxelPass> voxels_;
  std::optional<render::PrecipitationPass> precipitation_;
  voxel::Scene scene_;
  app::Tick tick_;
};

}  // namespace

std::unique_ptr<app::World> openValley(const app::WorldContext& context, const app::Place& place) {
  return std::make_unique<ValleyWorld>(context, place.options);
}

}  // namespace aleph::valley
