#include "scene/ground/rings.h"

#include <utility>

namespace aleph::scene {
namespace {

constexpr int kCoarsestCentimetres = 10'240;
constexpr int kDraftLevels = 2;  // A draft is as coarse as a chunk this many levels up.

StreamKey childOf(StreamKey key, int child) {
  return {key.level - 1, 2 * key.x + (child & 1), 0, 2 * key.z + (child >> 1)};
}
StreamKey draftOf(StreamKey key) { return {key.level, key.x, 1, key.z}; }
bool isDraft(StreamKey key) { return key.y == 1; }

}  // namespace

GroundRings::GroundRings(Streamer& streamer, voxel::Scene& scene, const ChunkRecipe& recipe,
                         const GroundSettings& settings, WantThings wantThings)
    : scene_(scene),
      settings_(settings),
      wantThings_(std::move(wantThings)),
      finestCentimetres_(100 / settings.voxelsPerMetre),
      stream_(openStream(streamer, recipe)) {
  while (!coordOf({firstFarLevel_}).isFar()) ++firstFarLevel_;
  while (finestCentimetres_ << radii_.size() <= kCoarsestCentimetres) radii_.push_back(kHorizon);
}

std::shared_ptr<Stream> GroundRings::openStream(Streamer& streamer, const ChunkRecipe& recipe) {
  const auto generate = [this, recipe, finest = finestCentimetres_](StreamKey key, const Progress&) {
    const ChunkDetail detail = isDraft(key) ? ChunkDetail::Draft : ChunkDetail::Full;
    return Adoption([this, key, chunk = makeChunk(recipe, {finest << key.level, key.x, key.z}, detail)] {
      held_[key] = {chunk};
      lightWindows(chunk);
    });
  };
  return streamer.open({generate, [this](StreamKey key) { return isStale(key) ? INFINITY : 0; },
                        [this](StreamKey key) { held_.erase(key); }});
}

void GroundRings::lightWindows(const Chunk& chunk) {
  if (chunk.window == 0) return;
  (*chunk.palette)[chunk.window] = farWindow(outlook_.glow);
  scene_.repaint(*chunk.palette);
}

void GroundRings::fitRadii() {
  constexpr float kMostFinest = 64;        // Metres.
  constexpr float kLeastVoxelsAway = 100;  // However small the picture, a walker has real trees around.
  const float toPixel = std::min(coordOf({}).voxelSize() / outlook_.pixelAngle, kMostFinest);
  const float finest = settings_.radius.value_or(toPixel);
  const float voxelsAway = std::clamp(1 / outlook_.pixelAngle, kLeastVoxelsAway, settings_.mostVoxelsAway);
  for (int level = static_cast<int>(radii_.size()) - 2; level >= 0; --level) {
    const float radius = level >= firstFarLevel_ - 1 ? voxelsAway * coordOf({level}).voxelSize()
                                                     : std::min(finest, toPixel) * static_cast<float>(1 << level);
    radii_[level] = std::min(std::max(radius, finest), radii_[level + 1]);
  }
}

float GroundRings::distanceTo(StreamKey key, land::Point from) const {
  return distanceToSquare(from, coordOf(key).corner(), coordOf(key).side());
}

float GroundRings::distanceFromEye(StreamKey key) const {
  return length(vec2(distanceTo(key, outlook_.eye), outlook_.aboveGround));
}

// A chunk goes stale as the eye leaves its ring, outward or inward. The margin is a few steps, so that pacing to and
// fro makes none twice: one in step with the radius would keep a quarter as much ground again.
bool GroundRings::isStale(StreamKey key) const {
  const auto marginOf = [](float radius) { return 4 + radius / 64; };
  if (held_.at(key).entity) return false;
  if (isDraft(key)) return true;
  const bool isCoarsest = key.level + 1 == std::ssize(radii_);
  const float outer = radii_[key.level], inner = key.level > 0 ? radii_[key.level - 1] : 0;
  const float parentAway =
      isCoarsest ? distanceTo(key, outlook_.eye) : distanceFromEye({key.level + 1, key.x >> 1, 0, key.z >> 1});
  return parentAway > outer + marginOf(outer) || distanceFromEye(key) < inner - marginOf(inner);
}

void GroundRings::rewind(const Mark& to) {
  shown_.resize(to.shown);
  squaresWithThings_.resize(to.squares);
  count_.nearestGap = to.nearestGap;
}

bool GroundRings::show(StreamKey key) {
  if (!held_.contains(key)) return false;
  shown_.push_back(key);
  return true;
}

GroundRings::Coverage GroundRings::addThings(StreamKey key) {
  if (key.level != firstFarLevel_ - 1) return Coverage::Whole;
  // Else a leap would hold two places' trees at once, and the scene's tables never shrink.
  const bool isLeftBehind = distanceFromEye(key) > radii_[key.level] + 3 * coordOf(key).side();
  if (isLeftBehind || !wantThings_(coordOf(key))) return Coverage::StandIn;
  squaresWithThings_.push_back(coordOf(key));
  return Coverage::Whole;
}

/// Shows a square by its own chunk or by finer ones, and returns whether that leaves nothing out.
bool GroundRings::chooseHeld(StreamKey key, ChunkDetail least) {
  const bool takesDrafts = least == ChunkDetail::Draft;
  if (show(key) || (takesDrafts && show(draftOf(key)))) return true;
  const Mark before = mark();
  for (int child = 0; child < 4; ++child) {
    const StreamKey finer = childOf(key, child);
    if (key.level > 0 && chooseHeld(finer, least) && (addThings(finer) == Coverage::Whole || takesDrafts)) continue;
    rewind(before);
    return false;
  }
  return true;
}

GroundRings::Coverage GroundRings::chooseLeaf(StreamKey key, bool hasStandIn) {
  const float distance = distanceTo(key, outlook_.focus);
  const bool isNear = distance < settings_.near && key.level < firstFarLevel_;
  const double order = isNear ? turn::kFirstPicture + distance / settings_.near : turn::kGround + distance;
  const bool isHeld = stream_->want(key, order);
  ++count_.wanted;
  count_.held += isHeld ? 1 : 0;
  count_.wantedNear += isNear ? 1 : 0;
  count_.heldNear += isNear && isHeld ? 1 : 0;
  if (chooseHeld(key, ChunkDetail::Full)) return Coverage::Whole;

  if (!hasStandIn && !isNear) stream_->want(draftOf(key), turn::kDrafts + distance / (2 * kHorizon));
  if (chooseHeld(key, ChunkDetail::Draft)) return Coverage::StandIn;
  count_.nearestGap = std::min(count_.nearestGap, distanceTo(key, outlook_.eye));
  return Coverage::Gap;
}

/// `hasStandIn` says whether a chunk around this square is held, and is no coarser than a draft would be.
GroundRings::Coverage GroundRings::chooseWanted(StreamKey key, bool hasStandIn) {
  if (distanceTo(key, outlook_.eye) > kHorizon) return Coverage::Whole;
  const float distance = distanceFromEye(key);
  const auto isWithin = [&](int level) { return level >= 0 && distance < radii_[level]; };
  Coverage cover = Coverage::Whole;
  if (isWithin(key.level - 1)) {
    const bool isHeld = held_.contains(key);
    const bool standsIn = isHeld && !isWithin(key.level - 1 - kDraftLevels);
    const Mark before = mark();
    for (int child = 0; child < 4; ++child)
      cover = std::min(cover, chooseWanted(childOf(key, child), hasStandIn || standsIn));
    const StreamKey own = isHeld ? key : draftOf(key);
    if (cover < (standsIn ? Coverage::Whole : Coverage::StandIn) && held_.contains(own)) {
      rewind(before);
      show(own);
      cover = standsIn ? Coverage::Whole : Coverage::StandIn;
    }
  } else {
    cover = chooseLeaf(key, hasStandIn);
  }
  const Coverage things = addThings(key);
  count_.lacksThings = count_.lacksThings || things != Coverage::Whole;
  return std::min(cover, things);
}

void GroundRings::applyChoice(const std::vector<StreamKey>& before) {
  std::vector<StreamKey> changed;
  std::ranges::set_symmetric_difference(before, shown_, std::back_inserter(changed));
  for (const StreamKey key : changed) {
    auto& [chunk, entity] = held_.at(key);
    entity ? scene_.remove(std::exchange(entity, {})) : void(entity = scene_.add(chunk.instance, chunk.anchor));
  }
}

void GroundRings::update(const Outlook& outlook) {
  if (std::exchange(outlook_, outlook).glow != outlook.glow) {
    for (const auto& [key, held] : held_) lightWindows(held.chunk);
  }
  fitRadii();
  const std::vector<StreamKey> before = std::exchange(shown_, {});
  squaresWithThings_.clear();
  count_ = {};
  const int coarsest = static_cast<int>(radii_.size()) - 1;
  const ChunkCoord first = ChunkCoord::under(outlook.eye + vec2(-kHorizon), finestCentimetres_ << coarsest);
  const ChunkCoord last = ChunkCoord::under(outlook.eye + vec2(kHorizon), finestCentimetres_ << coarsest);
  for (StreamKey key{coarsest, 0, 0, first.z}; key.z <= last.z; ++key.z) {
    for (key.x = first.x; key.x <= last.x; ++key.x) chooseWanted(key, false);
  }
  std::ranges::sort(shown_);
  applyChoice(before);
}

size_t GroundRings::spareBytes() const {
  size_t bytes = 0;
  for (const auto& [key, held] : held_) bytes += held.entity ? 0 : held.chunk.instance.model->bytes();
  return bytes;
}

}  // namespace aleph::scene
