#include "worlds/terrain/terrain_world.h"

#include <fmt/format.h>

#include "app/camera.h"
#include "app/time_of_day.h"

namespace aleph::terrain {
namespace {

class TerrainWorld final : public app::World {
 public:
  TerrainWorld(const app::WorldContext& context, const Options& options)
      : context_(context), camera_({}, options), time_(options) {}

  void update(const app::Controls& controls, const app::Tick& tick) override {
    camera_.update(controls, tick.delta);
    time_.update(tick.delta);
  }

  void shift(dvec3 metres) override { camera_.shift(metres); }
  app::Readiness readiness() const override { return app::Readiness::Whole; }

  render::View view() const override {
    render::View view = camera_.view();
    time_.applyTo(view.sky);
    return view;
  }

  void draw(render::Frame& frame) override {
    gpu::RenderPass pass = frame.beginScenePass("terrain");
    context_.renderer->drawSky(pass);
  }

  void writePlace(app::Place& place) const override {
    camera_.writePlace(place.options);
    time_.writePlace(place.options);
  }

  void describe(Json& state) const override { state.set("place", camera_.describe()); }

  void command(std::string_view action, const Json& /*command*/) override {
    if (action == "camera") camera_.nextMode();
    if (action == "night") time_.toggle();
  }

  Steering steering() const override {
    return camera_.mode() == app::CameraMode::Orbit ? Steering::Orbit : Steering::FirstPerson;
  }

 private:
  app::WorldContext context_;
  app::Camera camera_;
  app::TimeOfDay time_;
};

}  // namespace

std::unique_ptr<app::World> openTerrain(const app::WorldContext& context, const app::Place& place) {
  return std::make_unique<TerrainWorld>(context, place.options);
}

}  // namespace aleph::terrain
