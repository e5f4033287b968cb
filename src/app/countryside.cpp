#include "app/countryside.h"

#include "scene/ground/soils.h"

namespace aleph::app {
namespace {

scene::TileRecipe recipeFor(const land::Land& land, const Countryside::Settings& settings) {
  const scenery::Season season = settings.voxels ? settings.voxels->season : scenery::Season::Summer;
  return {land, render::toLightAt(settings.hours), scene::groundColoursIn(season)};
}

}  // namespace

Countryside::Countryside(const WorldContext& context, const Options& options, const scenery::Layout& layout,
                         const Settings& settings)
    : layout_(layout),
      landscape_(context.renderer, context.streamer, settings.tiles, recipeFor(layout.land(), settings), 1) {
  if (context.renderer != nullptr) pass_.emplace(*context.renderer, context.jobs, options);
  if (!settings.voxels) return;
  const auto upload = [this](const scene::Models& models) { return prepare(models); };
  land_.emplace(scene::VoxelLand::Services{context.streamer, context.cache, context.load, upload}, layout,
                *settings.voxels);
}

scene::TileLayout Countryside::tilesBehindVoxels(const WorldContext& context) {
  scene::TileLayout tiles{.finestSpan = 512 * land::kUnitsPerMetre, .segments = 28, .texels = context.phone ? 84 : 112};
  if (context.quality == Quality::High) tiles = {.finestSpan = tiles.finestSpan, .segments = 96, .texels = 160};
  return tiles.with({});
}

CameraSetup Countryside::underfoot(CameraSetup setup) const {
  setup.ground = [this](const WorldPosition& eye) {
    const land::Spot spot = spotAt(land::Point::under(eye));
    const std::optional<float> built = land_ ? land_->obstacles().floorUnder(feetUnder(eye)) : std::nullopt;
    return std::max(spot.footing(), built.value_or(spot.height));
  };
  if (land_)
    setup.blocks = [this](const WorldPosition& eye) { return land_ && land_->obstacles().block(feetUnder(eye)); };
  return setup;
}

void Countryside::update(const Camera& camera, const Tick& tick, float glow) {
  constexpr float kBesideASlope = 0.8f;  // The nearest ground can be nearer than that straight below.
  pixelAngle_ = 2 * camera.view().spread(tick.pictureSize).y / static_cast<float>(tick.pictureSize.y);
  origin_ = land::Point::under(camera.origin());
  if (land_) {
    const land::Point eye = land::Point::under(camera.eye());
    const float aboveGround = std::max(camera.view().eye.y - spotAt(eye).height, 0.0f) * kBesideASlope;
    land_->update({eye, aboveGround, land::Point::under(camera.focus()), pixelAngle_, glow});
    origin_ = land_->origin();
    for (const auto set : {voxel::Scene::Ground, voxel::Scene::Static}) scene_.sets[set] = land_->scene().sets[set];
  }
  originFromCamera_ = origin_.at(0) - camera.origin();
  landscape_.update(camera.origin(), camera.view(), tick.pictureSize, tick.delta, land_ ? land_->groundRadius() : 0);
}

Readiness Countryside::readiness() const {
  const auto& tiles = landscape_.count();
  if (tiles.holes > 0 || (land_ && land_->hasHoles())) return Readiness::Holes;
  return tiles.held == tiles.wanted && (!land_ || land_->isWhole()) ? Readiness::Whole : Readiness::StandIns;
}

gpu::RenderPass Countryside::draw(render::Frame& frame, render::VoxelSetting setting) {
  setting.sceneOrigin = originFromCamera_;
  if (pass_) pass_->draw(frame, scene_, setting);
  gpu::RenderPass pass = frame.beginScenePass("land and sky");
  landscape_.draw(pass, [this](const geometry::Box& box) {
    return pass_ && pass_->hides({box.low - originFromCamera_, box.high - originFromCamera_});
  });
  return pass;
}

void Countryside::toggleSteps() {
  if (pass_) pass_->toggleSteps();
}

void Countryside::addStats(Json& stats) const {
  size_t instances = 0;
  size_t models = 0;
  for (const auto& set : scene_.sets) {
    instances += set->placements().size();
    models += set->models().size();
  }
  stats.set("instances", instances).set("models", models);
  if (land_) stats.set("model_vpm", land_->voxelsPerMetre());
}

}  // namespace aleph::app
