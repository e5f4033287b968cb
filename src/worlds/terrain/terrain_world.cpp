#include "worlds/terrain/terrain_world.h"

#include "app/outdoor_world.h"
#include "app/shared_options.h"
#include "app/viewfinder.h"
#include "app/wayfinder.h"
#include "worlds/terrain/landscape.h"
#include "worlds/terrain/start_view.h"

namespace aleph::terrain {
namespace {

using enum Option::Kind;

// clang-format off
constexpr Option kOptions[] = {
  {"tiles", Integer, "N", "Tiles along a side of each ring", "", 2, 16},
  {"tile-size", Number, "METRES", "The side of the finest tiles", "", 1, 10000},
  {"tile-segments", Integer, "N", "Grid squares along a tile's side", "", 1, 500},
  {"rings", Integer, "N", "Rings of tiles, each twice as coarse; by default enough for 30 km", "", 1, 17},
};
// clang-format on

app::CameraSetup cameraOver(const land::Land& land, const Options& options) {
  if (options.has("at")) return {};
  const StartView start = startViewOf(land);
  return {.at = start.eye, .look = start.look};
}

class TerrainWorld final : public app::OutdoorWorld {
 public:
  TerrainWorld(const app::WorldContext& context, const Options& options, const land::Land& land)
      : OutdoorWorld(options, scenery::Layout::bare(land), cameraOver(land, options)),
        context_(context),
        country_(land, 1),
        layout_(scene::TileLayout::forQuality(context.quality, context.phone).with(options)),
        landscape_(context.renderer, context.streamer, layout_,
                   {land, app::toSunIn(options).value_or(render::toLightAt(time().hours()))}) {}

  void update(const app::Controls& controls, const app::Tick& tick) override {
    advance(controls, tick);
    render::View seen = camera().view();
    seen.parallelAt = tick.parallelAt;
    landscape_.update(camera().origin(), seen, tick.pictureSize, tick.delta);
    const auto& tiles = landscape_.count();
    context_.load.report("Raising the land", tiles.held, tiles.wanted);
    arrived_ = arrived_ || tiles.awaitedInView == 0;
  }

  app::Readiness readiness() const override {
    const auto& tiles = landscape_.count();
    if (!arrived_ || tiles.holes > 0) return app::Readiness::Holes;
    return tiles.held < tiles.wanted ? app::Readiness::StandIns : app::Readiness::Whole;
  }

  std::optional<float> rangeAlong(vec3 direction) const override {
    constexpr double kReach = 30'000;
    const std::optional<play::Touch> ground = queries().ray(camera().eye(), direction, kReach);
    return ground ? std::optional(static_cast<float>(ground->distance)) : std::nullopt;
  }

  void draw(render::Frame& frame) override {
    gpu::RenderPass pass = frame.beginScenePass("terrain");
    landscape_.draw(pass);
    context_.renderer->drawSky(pass);
  }

  std::optional<app::Bearings> bearings() const override { return {{country_, camera().focus(), camera().look().yaw}}; }

  void addStats(Json& stats) const override {
    stats.set("tiles", layout_.slots()).set("triangles", landscape_.triangles());
  }

  std::optional<app::Destination> placeAfter(std::string_view action, const app::Destination& present) const override {
    return action == "otherScale" ? std::optional(present.with("world", "valley")) : std::nullopt;
  }

 private:
  app::WorldContext context_;
  scenery::Layout country_;  ///< For the map.
  scene::TileLayout layout_;
  Landscape landscape_;
  bool arrived_ = false;  ///< The first view waits for all its tiles; later ones make do with coarser ones.
};

}  // namespace

app::WorldKind kind() {
  app::WorldKind kind =
      app::OutdoorWorld::kind("terrain", "Terrain", [](const auto& context, const app::Destination& place) {
        return std::make_unique<TerrainWorld>(context, place.options, land::Land(place.options.text("seed")));
      });
  kind.options.insert(kind.options.begin(), app::kSeedOption);
  std::ranges::copy(kOptions, std::back_inserter(kind.options));
  kind.controls.controls.push_back(app::kOtherScaleControl);
  app::addWayfinding(kind.controls);
  return kind;
}

}  // namespace aleph::terrain
