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
      things_(loader, scene, layout, settings.season,
              {settings.ground.voxelsPerMetre, settings.coarseFirst, settings.lowReach,
               settings.ground.near + kNearThings}),
      ground_(loader.streamer, scene,
              {layout, settings.season, isBare_ ? nullptr : std::make_shared<Impressions>(layout, settings.season)},
              settings.ground, [this](ChunkCoord square) { return isBare_ || things_.wantTall(square); }) {}

void VoxelLand::update(Outlook outlook) {
  constexpr float kGlowSteps = 16;
  constexpr float kClearSight = 0.7f * kHorizon;  // The haze hides a gap beyond it.
  outlook.glow = std::round(outlook.glow * kGlowSteps) / kGlowSteps;
  if (!isBare_) things_.beginFrame(outlook, hasBegun_);
  ground_.update(outlook);
  if (!isBare_) things_.finishFrame(ground_.squaresWithThings());

  const GroundRings::Count& chunks = ground_.count();
  const bool hasNear = chunks.heldNear == chunks.wantedNear && things_.hasNear() && !chunks.lacksThings;
  hasHoles_ = chunks.nearestGap < kClearSight || !(hasBegun_ || hasNear);
  isWhole_ = things_.hasAll() && chunks.held == chunks.wanted;
  hasBegun_ = hasBegun_ || !hasHoles_;
  if (!isBare_) things_.report(hasBegun_);
  load_.report("Laying the near ground", chunks.heldNear, chunks.wantedNear);
  load_.report("Drafting the horizon", hasBegun_ ? 1 : 0, 1);
  if (hasBegun_) load_.report("Laying the far ground", chunks.held, chunks.wanted);
}

}  // namespace aleph::scene
