#include "scene/ground/rings.h"

#include <mutex>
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

/// Workers read it as they start on a chunk.
class GroundRings::LatestRecipe {
 public:
  explicit LatestRecipe(const ChunkRecipe& recipe) : edition_(std::make_shared<ChunkRecipe>(recipe)) {}

  std::shared_ptr<const ChunkRecipe> get() {
    const std::scoped_lock lock(mutex_);
    return edition_;
  }
  void restroke(const edit::Strokes& strokes) {
    const std::scoped_lock lock(mutex_);
    edition_ = std::make_shared<ChunkRecipe>(edition_->layout, edition_->season, edition_->impressions, strokes);
  }

 private:
  std::mutex mutex_;
  std::shared_ptr<const ChunkRecipe> edition_;
};

GroundRings::GroundRings(Streamer& streamer, voxel::Scene& scene, const ChunkRecipe& recipe,
                         const GroundSettings& settings, WantThings wantThings)
    : streamer_(streamer),
      scene_(scene),
      recipe_(std::make_shared<LatestRecipe>(recipe)),
      settings_(settings),
      wantThings_(std::move(wantThings)),
      finestCentimetres_(100 / settings.voxelsPerMetre),
      stream_(openStream()) {
  while (!coordOf({firstFarLevel_}).isFar()) ++firstFarLevel_;
  while (finestCentimetres_ << radii_.size() <= kCoarsestCentimetres) radii_.push_back(kHorizon);
}

std::shared_ptr<Stream> GroundRings::openStream() {
  const auto generate = [this, latest = recipe_, finest = finestCentimetres_](StreamKey key, const Progress&) {
    const auto edition = latest->get();
    const ChunkCoord coord{finest << key.level, key.x, key.z};
    const ChunkDetail detail = isDraft(key) ? ChunkDetail::Draft : ChunkDetail::Full;
    return Adoption([this, key, coord, edition, chunk = makeChunk(*edition, coord, detail)] {
      const auto present = recipe_->get();
      const bool isOld = present != edition && (touch(edition->strokes, coord) || touch(present->strokes, coord));
      if (isOld) return stream_->forget(key);
      outdated_.erase(key);
      remakes_.erase(key);
      drafted_.erase(key);
      hold(key, chunk);
    });
  };
  return streamer_.open(
      {generate, [this](StreamKey key) { return isStale(key) ? INFINITY : 0; }, [this](StreamKey key) { drop(key); }});
}

void GroundRings::setShown(Held& held, bool isShown) {
  if (held.entity) scene_.remove(std::exchange(held.entity, {}));
  for (const voxel::EntityId outlier : std::exchange(held.outliers, {})) scene_.remove(outlier);
  if (!isShown) return;
  held.entity = scene_.add(held.chunk.instance, held.chunk.anchor);
  for (const voxel::Instance& outlier : held.chunk.outliers)
    held.outliers.push_back(scene_.add(outlier, held.chunk.anchor));
}

void GroundRings::hold(StreamKey key, const Chunk& chunk) {
  Held& held = held_[key];
  held.chunk = chunk;
  lightWindows(chunk);
  if (held.entity) setShown(held, true);
}

/// Only one that is not shown.
void GroundRings::drop(StreamKey key) {
  held_.erase(key);
  outdated_.erase(key);
  remakes_.erase(key);
  drafted_.erase(key);
}

void GroundRings::restroke(const edit::Strokes& strokes, const edit::Strokes& changes) {
  recipe_->restroke(strokes);
  std::vector<StreamKey> spare;
  for (const auto& [key, held] : held_) {
    if (touch(changes, coordOf(key))) held.entity ? void(outdated_.insert(key)) : spare.push_back(key);
  }
  for (const StreamKey key : spare) stream_->forget(key), drop(key);
}

void GroundRings::startRemakes() {
  constexpr size_t kMostWithoutDrafts = 12;
  remakesDetail_ = outdated_.size() > kMostWithoutDrafts ? ChunkDetail::Sketch : ChunkDetail::Full;
  for (const StreamKey key : std::exchange(outdated_, {})) remakes_[key];
  remakesStream_ = streamer_.open({[this, edition = recipe_->get(), finest = finestCentimetres_,
                                    detail = remakesDetail_](StreamKey key, const Progress&) {
    const ChunkCoord coord{finest << key.level, key.x, key.z};
    const ChunkDetail own = std::max(detail, isDraft(key) ? ChunkDetail::Draft : ChunkDetail::Full);
    return Adoption([this, key, chunk = makeChunk(*edition, coord, own)] {
      if (remakes_.contains(key)) remakes_[key] = chunk;
    });
  }});
}

void GroundRings::followStrokes() {
  if (std::ranges::all_of(remakes_, [](const auto& remake) { return remake.second.has_value(); })) {
    remakesStream_.reset();
    for (const auto& [key, chunk] : std::exchange(remakes_, {})) {
      hold(key, *chunk);
      if (remakesDetail_ == ChunkDetail::Full || isDraft(key)) continue;
      drafted_.insert(key);
      stream_->forget(key);
    }
    if (!outdated_.empty()) startRemakes();
  }
  for (const auto& [key, chunk] : remakes_) remakesStream_->want(key, turn::kEdits);
  for (const StreamKey key : std::set(drafted_)) {
    if (!held_.at(key).entity) drop(key);
  }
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
  for (const StreamKey key : changed) setShown(held_.at(key), !held_.at(key).entity);
}

void GroundRings::update(const Outlook& outlook) {
  if (std::exchange(outlook_, outlook).glow != outlook.glow) {
    for (const auto& [key, held] : held_) lightWindows(held.chunk);
  }
  followStrokes();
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
