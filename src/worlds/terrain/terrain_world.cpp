#include "worlds/terrain/terrain_world.h"

#include "app/camera.h"
#include "app/time_of_day.h"
#include "render/landscape.h"
#include "worlds/terrain/start_view.h"

namespace aleph::terrain {
namespace {

app::CameraSetup cameraOver(const land::Land& land, const Options& options) {
  app::CameraSetup setup{
      .ground = [land](const WorldPosition& position) { return land.at(land::Point::under(position)).footing(); }};
  if (!options.has("at")) {
    const StartView start = startViewOf(land);
    setup.at = start.eye;
    setup.look = start.look;
  }
  return setup;
}

class TerrainWorld final : public app::World {
 public:
  TerrainWorld(const app::WorldContext& context, const Options& options)
      : context_(context),
        land_(options.text("seed")),
        layout_(scene::TileLayout::forQuality(context.quality, context.phone).with(options)),
        camera_(cameraOver(land_, options), options),
        time_(options),
        landscape_(context.renderer, context.streamer, layout_, {land_, render::toLightAt(time_.hours())}) {}

  void update(const app::Controls& controls, const app::Tick& tick) override {
    camera_.update(controls, tick.delta);
    time_.update(tick.delta);
    landscape_.update(camera_.origin(), camera_.view(), tick.pictureSize, tick.delta);
    const auto& tiles = landscape_.count();
    context_.load.report("Raising the land", tiles.held, tiles.wanted);
    arrived_ = arrived_ || tiles.awaitedInView == 0;
  }

  void shift(dvec3 metres) override { camera_.shift(metres); }

  app::Readiness readiness() const override {
    const auto& tiles = landscape_.count();
    if (!arrived_ || tiles.holes > 0) return app::Readiness::Holes;
    return tiles.held < tiles.wanted ? app::Readiness::StandIns : app::Readiness::Whole;
  }

  render::View view() const override {
    render::View view = camera_.view();
    time_.applyTo(view.sky);
    return view;
  }

  void draw(render::Frame& frame) override {
    gpu::RenderPass pass = frame.beginScenePass("terrain");
    landscape_.draw(pass);
    context_.renderer->drawSky(pass);
  }

  void writePlace(app::Place& place) const override {
    camera_.writePlace(place.options);
    time_.writePlace(place.options);
  }

  void describe(Json& state) const override { state.set("place", camera_.describe()); }

  void addStats(Json& stats) const override {
    stats.set("tiles", layout_.slots()).set("triangles", landscape_.triangles());
  }

  void command(std::string_view action, const Json& /*command*/) override {
    if (action == "camera") camera_.nextMode();
    if (action == "night") time_.toggle();
  }

  std::optional<app::Place> placeAfter(std::string_view action, const app::Place& present) const override {
    return action == "otherScale" ? std::optional(present.with("world", "valley")) : std::nullopt;
  }

  app::Steering steering() const override { return camera_.steering(); }

 private:
  app::WorldContext context_;
  land::Land land_;
  scene::TileLayout layout_;
  app::Camera camera_;
  app::TimeOfDay time_;
  render::Landscape landscape_;
  bool arrived_ = false;  ///< The first view waits for all its tiles; later ones make do with coarser ones.
};

}  // namespace

std::unique_ptr<app::World> openTerrain(const app::WorldContext& context, const app::Place& place) {
  return std::make_unique<TerrainWorld>(context, place.options);
}

}  // namespace aleph::terrain
