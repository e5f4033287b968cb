#include "scene/voxel_land.h"

namespace aleph::scene {
namespace {

constexpr int64_t kAnchorStep = 16;  // Metres. Things are placed anew each time the eye has gone so far.
constexpr double kAfterAllGround = 1e4;

}  // namespace

VoxelLandSettings VoxelLandSettings::usual(bool phone) {
  if (!phone) return {};
  return {.voxelsPerMetre = 20, .coarseFirst = false, .radius = 16, .things = {220, 100}};
}

VoxelLand::VoxelLand(Services services, scenery::Layout layout, const VoxelLandSettings& settings)
    : services_(std::move(services)),
      layout_(std::move(layout)),
      settings_(settings),
      ground_(services_.streamer, layout_, settings.season, settings.voxelsPerMetre),
      things_(services_.streamer, layout_, settings.things) {
  if (settings.coarseFirst) addStage("coarse models", VoxelLandSettings::kCoarseVoxelsPerMetre);
  addStage(settings.coarseFirst ? "fine models" : "models", settings.voxelsPerMetre);
}

void VoxelLand::addStage(std::string name, int voxelsPerMetre) {
  stages_.emplace_back(std::move(name), voxelsPerMetre, services_,
                       ordersFor(layout_.specimens(), voxelsPerMetre, settings_.season));
}

std::shared_ptr<const voxel::Model> VoxelLand::modelOf(const scenery::Specimen& specimen) const {
  return voxelsPerMetre() > 0 ? placed_.placing.models[layout_.indexOf(specimen)] : nullptr;
}

void VoxelLand::advance(Stage& stage, double turn) {
  stage.shelf.want(turn);
  if (stage.shelf.isFull() && !stage.isUploaded) stage.isUploaded = services_.upload(stage.shelf.models());
}

void VoxelLand::report(const Stage& stage) const {
  const int total = stage.shelf.total();
  services_.load.report("Making " + stage.name, stage.shelf.held(), total);
  services_.load.report("Uploading " + stage.name, stage.isUploaded ? total : 0, total);
  services_.load.report("Placing " + stage.name, voxelsPerMetre() == stage.voxelsPerMetre ? total : 0, total);
}

/// Returns whether the chunks that are shown have changed.
bool VoxelLand::updateGround(const Viewpoint& viewpoint) {
  constexpr float kBeyondTheTrees = 20;
  constexpr float kMostRadius = 64;
  const float toPixel =
      std::min(1 / (static_cast<float>(settings_.voxelsPerMetre) * viewpoint.pixelAngle), kMostRadius);
  const float finest = settings_.radius.value_or(toPixel);
  const GroundReach reach{finest, std::min(finest, toPixel), settings_.things.tall + kBeyondTheTrees};
  const bool changed = ground_.update({viewpoint.eye, viewpoint.aboveGround, viewpoint.focus, settings_.near}, reach);
  const float widest = std::sqrt(std::max(square(reach.farthest) - square(viewpoint.aboveGround), 0.0f));
  groundRadius_ = std::min(ground_.count().nearestGap, widest);
  return changed;
}

/// Returns whether what is placed is what is wanted.
bool VoxelLand::updatePlacing(land::Point anchor, float glow) {
  if (Placed* placed = pending_ ? pending_->poll(0) : nullptr) {
    placed_ = std::move(*placed);
    pending_.reset();
  }
  if (stages_.size() > 1 && voxelsPerMetre() == stages_.back().voxelsPerMetre) {
    stages_.pop_front();
    services_.load.mark("swap to the fine models");
  }
  if (length(anchor - placed_.placing.anchor) > settings_.things.tall * 2) {
    // A jump: nothing of the old place shows here, and floats could not span the way.
    placed_ = {{.models = placed_.placing.models, .voxelsPerMetre = voxelsPerMetre(), .anchor = anchor}};
    pending_.reset();
  }
  const Stage& stage = stages_.back().isUploaded ? stages_.back() : stages_.front();
  if (pending_ || !stage.isUploaded || !things_.hasNear()) return false;
  Placing wanted{things_.lists(), stage.shelf.models(), stage.voxelsPerMetre, anchor, glow};
  if (wanted == placed_.placing) return true;
  pending_.emplace(services_.streamer, [layout = layout_, settings = settings_, wanted](const Progress&) {
    return place(layout, settings.season, settings.things, wanted);
  });
  pending_->poll(0);
  return false;
}

void VoxelLand::update(const Viewpoint& viewpoint) {
  constexpr float kGlowSteps = 8;
  const land::Point originBefore = origin();
  const land::Point anchor = viewpoint.eye.snapped(kAnchorStep);
  things_.update(anchor, viewpoint.focus, settings_.near + scenery::Village::kRadius / 2.0f);
  const bool groundChanged = updateGround(viewpoint);
  advance(stages_.front(), 0);
  if (stages_.size() > 1 && hasBegun_) advance(stages_.back(), kAfterAllGround);
  const bool isPlaced = updatePlacing(anchor, std::round(viewpoint.glow * kGlowSteps) / kGlowSteps);

  scene_.sets[voxel::Scene::Static] = placed_.set;
  if (groundChanged || origin() != originBefore) {
    scene_.sets[voxel::Scene::Ground] = std::make_shared<voxel::InstanceSet>(ground_.instances(origin()));
  }

  const GroundRings::Count& chunks = ground_.count();
  const bool groundLacks = hasBegun_ ? chunks.nearestGap < settings_.near / 2 && viewpoint.aboveGround < settings_.near
                                     : chunks.heldNear < chunks.wantedNear;
  hasHoles_ = groundLacks || placed_.placing.lists.empty();
  isWhole_ = isPlaced && stages_.size() == 1 && things_.hasAll() && chunks.held == chunks.wanted;
  hasBegun_ = hasBegun_ || !hasHoles_;
  report(stages_.front());
  services_.load.report("Laying the near ground", chunks.heldNear, chunks.wantedNear);
  if (!hasBegun_) return;
  services_.load.report("Laying the far ground", chunks.held, chunks.wanted);
  report(stages_.back());
}

}  // namespace aleph::scene
