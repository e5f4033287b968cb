#include "scene/voxel_land.h"

namespace aleph::scene {
namespace {

constexpr float kNearThings = 40;  // Metres beyond the near ground, to which the first picture waits for low things.

}  // namespace

VoxelLandSettings VoxelLandSettings::usual(bool phone) {
  if (!phone) return {};
  return {.ground = {.voxelsPerMetre = 20, .radius = 16, .mostVoxelsAway = 300}, .coarseFirst = false, .lowReach = 100};
}

VoxelLand::VoxelLand(const Loader& loader, voxel::Scene& scene, const scenery::Layout& layout,
                     const VoxelLandSettings& settings)
    : load_(loader.load),
      isBare_(layout.isBare()),
      scene_(scene),
      carved_(loader.streamer, scene),
      fittings_(loader.streamer, scene, carved_),
      things_(loader, scene, carved_, layout, settings.season,
              {settings.ground.voxelsPerMetre, settings.coarseFirst, settings.lowReach,
               settings.ground.near + kNearThings}),
      ground_(loader.streamer, scene,
              {layout, settings.season, isBare_ ? nullptr : std::make_shared<Impressions>(layout, settings.season)},
              settings.ground, [this](ChunkCoord square) { return isBare_ || things_.wantTall(square); }) {}

void VoxelLand::restroke(const edit::Strokes& strokes, const edit::Strokes& changes, ImportedFiles files) {
  constexpr size_t kMostHeeded = 256;  // By the light, which has by then forgotten all that it would.
  carved_.restroke(strokes, changes);
  fittings_.restroke(changes, std::move(files));
  things_.restroke(changes);
  ground_.restroke(strokes, changes);
  for (size_t index = 0; index < std::min(changes.size(), kMostHeeded); ++index) unheeded_.push_back(changes[index]);
}

std::optional<Identity> VoxelLand::identify(voxel::EntityId entity) const {
  const std::optional<WorldPosition> fitting = fittings_.pivotOf(entity);
  return fitting ? Identity{.pivot = *fitting} : things_.identify(entity);
}

/// Once the ground shows a stroke, the light that was found before it is out of date.
void VoxelLand::disturbLight() {
  if (!ground_.showsAllStrokes()) return;
  for (const edit::Stroke& stroke : std::exchange(unheeded_, {})) {
    const vec3 sides = vec3(abs(stroke.span) + 2 * stroke.half) / 1000.0f;
    scene_.disturb(edit::positionOf(stroke.at), sides.x * sides.y + sides.y * sides.z + sides.z * sides.x);
  }
}

void VoxelLand::update(Outlook outlook) {
  constexpr float kGlowSteps = 16;
  constexpr float kClearSight = 0.7f * kHorizon;  // The haze hides a gap beyond it.
  outlook.glow = std::round(outlook.glow * kGlowSteps) / kGlowSteps;
  if (!isBare_) things_.beginFrame(outlook, hasBegun_);
  ground_.update(outlook);
  if (!isBare_) things_.finishFrame(ground_.squaresWithThings());
  fittings_.update(outlook.eye.at(outlook.eyeHeight));
  carved_.update(outlook.eye.at(outlook.eyeHeight), outlook.pixelAngle);
  disturbLight();

  const GroundRings::Count& chunks = ground_.count();
  const bool hasNear =
      chunks.heldNear == chunks.wantedNear && things_.hasNear() && !chunks.lacksThings && showsAllStrokes();
  hasHoles_ = chunks.nearestGap < kClearSight || !(hasBegun_ || hasNear);
  isWhole_ = things_.hasAll() && chunks.held == chunks.wanted && showsAllStrokes() && carved_.isWhole();
  hasBegun_ = hasBegun_ || !hasHoles_;
  if (!isBare_) things_.report(hasBegun_);
  load_.report("Laying the near ground", chunks.heldNear, chunks.wantedNear);
  load_.report("Drafting the horizon", hasBegun_ ? 1 : 0, 1);
  if (hasBegun_) load_.report("Laying the far ground", chunks.held, chunks.wanted);
}

}  // namespace aleph::scene
