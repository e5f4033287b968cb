#include "scene/things.h"

#include <utility>

#include "core/hash.h"
#include "edit/placings.h"

namespace aleph::scene {
namespace {

using edit::kWidestStamp;
using scenery::Category;
using scenery::kBodyVoxelsPerMetre;
using scenery::Region;
using scenery::Storey;
using scenery::Thing;

constexpr int64_t kAnchorStep = 8;         // Metres that the eye goes before low things come and go.
constexpr int kMiddleVoxelsPerMetre = 50;  // Stands between the bodies and any finer models.
constexpr float kTriflesReach = 36;
constexpr float kIndoorsReach = 20;  // From the middle of a building.

bool isFurniture(const Thing& thing) { return thing.specimen.kind == scenery::Kind::Furniture; }
bool isIndoors(const Thing& thing) { return thing.specimen.part == scenery::Part::Indoors || isFurniture(thing); }

/// However it is turned.
/// Half the sides of a box around its pivot that holds it.
vec3 extentOf(const Thing& thing, const scenery::Measures& measures) {
  const float reach = length(measures.reach * scenery::inPlan(thing.scale)),
              lean = reach * (1 - thing.rotation[1].y + std::abs(thing.slope)) + 0.3f;
  const float height = measures.height * thing.scale.y;
  return {reach + lean, height + measures.depth * thing.scale.y + 3 * lean, reach + lean};
}

Storey storeyOf(StreamKey key) { return static_cast<Storey>(key.level); }

float distanceTo(StreamKey key, land::Point from) {
  return distanceToSquare(from, Region{key.x, key.z}.corner(), Region::kMetres);
}

/// Each thing has a limit of its own, somewhat short of its kind's, so that no edge shows.
float lowReachOf(const Thing& thing, float lowReach) {
  const Category category = categoryOf(thing.specimen.kind);
  if (thing.specimen.kind == scenery::Kind::Letter) return kTriflesReach;
  const float chance = unitFloat(hashOf(0, thing.place.x, thing.place.z));
  if (category == Category::Trifle) return kTriflesReach * (1 - 0.55f * chance);
  return (category == Category::Patch || category == Category::Tree ? lowReach / 2 : lowReach) * (1 - 0.25f * chance);
}

void forEachRegion(Storey storey, land::Point least, land::Point most, const auto& visit) {
  const Region first = Region::under(least), last = Region::under(most);
  for (StreamKey key{static_cast<int>(storey), 0, 0, first.z}; key.z <= last.z; ++key.z) {
    for (key.x = first.x; key.x <= last.x; ++key.x) visit(key);
  }
}

}  // namespace

ResidentThings::ResidentThings(const Loader& loader, voxel::Scene& scene, CarvedEntities& entities,
                               const scenery::Layout& layout, scenery::Season season, const ThingSettings& settings)
    : load_(loader.load),
      entities_(entities),
      seed_(layout.land().seed()),
      stock_(loader, scene, season),
      settings_(settings) {
  const auto generate = [this, layout](StreamKey key, const Progress&) {
    Patch patch;
    for (const Thing& thing : layout.thingsIn({key.x, key.z}, storeyOf(key))) addTo(patch, thing);
    return Adoption([this, key, patch = std::move(patch)] { followPlacings(key, held_[key] = patch); });
  };
  stream_ = loader.streamer.open(
      {generate, [this](StreamKey key) { return staleness(key); }, [this](StreamKey key) { release(key); }});
}

void ResidentThings::addTo(Patch& patch, const Thing& whole, size_t since) {
  for (const Thing& thing : partsOf(whole)) {
    patch.residents.push_back({thing, measure(thing.specimen), whole.place, whole.height, since});
    // The ground does not wait for what is stamped.
    if (since == 0 && !isIndoors(thing) && std::ranges::count(patch.lackingBodies, thing.specimen) == 0)
      patch.lackingBodies.push_back(thing.specimen);
  }
}

/// All that is stamped counts as tall, and so shows from afar.
void ResidentThings::followPlacings(StreamKey key, Patch& patch) {
  const edit::Strokes& strokes = entities_.strokes();
  const land::Point corner = Region{key.x, key.z}.corner();
  if (storeyOf(key) == Storey::Tall) {
    std::vector<edit::StampedThing> stamps = stampedOn(strokes, corner, Region::kMetres, seed_);
    patch.hasStamps = !stamps.empty();
    const auto isPartOf = [](const Resident& resident, const edit::StampedThing& stamp) {
      return resident.since == stamp.since && resident.house == stamp.thing.place;
    };
    std::erase_if(patch.residents, [&](Resident& resident) {
      if (resident.since == 0 || std::ranges::any_of(stamps, std::bind_front(isPartOf, std::cref(resident))))
        return false;
      return show(resident, 0), true;
    });
    for (const edit::StampedThing& stamp : stamps) {
      if (std::ranges::any_of(patch.residents, [&](const Resident& any) { return isPartOf(any, stamp); })) continue;
      const size_t first = patch.residents.size();
      addTo(patch, stamp.thing, stamp.since);
      const bool isShown =
          !squares_.empty() &&
          std::ranges::count(squares_, ChunkCoord::under(stamp.thing.place, squares_[0].voxelCentimetres)) > 0;
      for (Resident& resident : std::span(patch.residents).subspan(first)) resident.isOnShownSquare = isShown;
    }
  }
  const bool anyRemoved =
      strokes.touch(edit::columnOver(corner, Region::kMetres, kWidestStamp), only(edit::Action::Remove));
  for (Resident& resident : patch.residents) {
    resident.isRemoved =
        anyRemoved &&
        (isRemoved(strokes, resident.house.at(resident.houseHeight), resident.since) ||
         (isFurniture(resident.thing) && isRemoved(strokes, resident.thing.positionOf(), resident.since)));
    if (resident.isRemoved) show(resident, 0);
  }
  patch.stamp.reset();
  listedAt_.reset();
}

void ResidentThings::restroke(const edit::Strokes& changes) {
  for (auto& [key, patch] : held_) {
    const edit::Bounds around = edit::columnOver(Region{key.x, key.z}.corner(), Region::kMetres, kWidestStamp);
    if (changes.touch(around, edit::kPlacing)) {
      followPlacings(key, patch);
      renew(key, patch);
    }
    const std::vector<edit::Stroke> brushed = changes.within(around, edit::kBrushing);
    if (brushed.empty()) continue;
    // A patch has thousands of things, and most are far from all of the strokes.
    edit::Bounds all = brushed[0].bounds();
    for (const edit::Stroke& stroke : brushed) all = all.joined(stroke.bounds());
    const land::Point middle = land::Point::under(edit::positionOf((all.low + all.high) / int64_t{2}));
    const vec2 half = scenery::inPlan(vec3(all.high - all.low)) / 2000.0f + 0.1f;
    for (Resident& resident : patch.residents) {
      if (!resident.entity) continue;
      const vec3 extent = extentOf(resident.thing, resident.measures);
      const vec2 gap = abs(resident.thing.place - middle) - half;
      if (std::max(gap.x, gap.y) < extent.x &&
          changes.touch(edit::Bounds::around(resident.thing.positionOf(), extent), edit::kBrushing))
        place(resident);
    }
  }
}

std::optional<Identity> ResidentThings::identify(voxel::EntityId entity) const {
  const land::Point place = land::Point::under(entities_.pivotOf(entity));
  for (const auto& [key, patch] : held_) {
    if (distanceTo(key, place) > kWidestStamp) continue;
    const auto found = std::ranges::find(patch.residents, entity, &Resident::entity);
    if (found == patch.residents.end()) continue;
    return Identity{found->thing,
                    isFurniture(found->thing) ? found->thing.positionOf() : found->house.at(found->houseHeight)};
  }
  return std::nullopt;
}

float ResidentThings::reachOf(Storey storey) const {
  return storey == Storey::Tall  ? farthestTall_ + Region::kMetres
         : storey == Storey::Low ? settings_.lowReach
                                 : kTriflesReach;
}

double ResidentThings::staleness(StreamKey key) const { return distanceTo(key, stamp_.eye) / reachOf(storeyOf(key)); }

void ResidentThings::release(StreamKey key) {
  for (Resident& resident : held_.at(key).residents) show(resident, 0);
  held_.erase(key);
}

bool ResidentThings::want(StreamKey key) {
  const float distance = distanceTo(key, outlook_.focus);
  const bool isNear = distance < settings_.near;
  if (stream_->want(key, isNear ? turn::kFirstPicture : turn::kThings + distance / kHorizon)) return true;
  ++missing_;
  missingNear_ += isNear ? 1 : 0;
  return false;
}

void ResidentThings::show(Resident& resident, int voxelsPerMetre, bool hasClearPanes) {
  if (resident.voxelsPerMetre == voxelsPerMetre && resident.hasClearPanes == hasClearPanes) return;
  resident.voxelsPerMetre = voxelsPerMetre;
  resident.hasClearPanes = hasClearPanes;
  ++changes_;
  listedAt_.reset();
  voxelsPerMetre == 0 ? entities_.remove(resident.entity) : place(resident);
}

void ResidentThings::place(Resident& resident) {
  entities_.show(resident.entity, stock_.instanceOf(resident.thing, resident.voxelsPerMetre, resident.hasClearPanes),
                 resident.thing.place.at(resident.thing.height), resident.since);
}

void ResidentThings::beginFrame(const Outlook& outlook, bool isShown) {
  constexpr float kHighestWindow = 9;  // Metres.
  outlook_ = outlook;
  isShown_ = isShown;
  stamp_ = {outlook.eye.snapped(kAnchorStep), outlook.focus.snapped(kAnchorStep), outlook.pixelAngle,
            isShown || !settings_.coarseFirst, outlook.aboveGround < kHighestWindow};
  farthestTall_ = 0;
  changes_ = missing_ = missingNear_ = 0;
  stock_.update(stamp_.eye);
  if (stock_.setGlow(outlook.glow)) entities_.repaint();
}

bool ResidentThings::wantTall(ChunkCoord square) {
  bool hasAll = true;
  forEachRegion(Storey::Tall, square.corner(), square.corner() + vec2(square.side()), [&](StreamKey key) {
    farthestTall_ = std::max(farthestTall_, distanceTo(key, stamp_.eye));
    if (!want(key)) return void(hasAll = false);
    std::vector<scenery::Specimen>& lacking = held_.at(key).lackingBodies;
    std::erase_if(lacking, [&](const scenery::Specimen& specimen) {
      return stock_.order(specimen, kBodyVoxelsPerMetre, turn::kFirstPicture);
    });
    missing_ += lacking.empty() ? 0 : 1;
    hasAll = hasAll && lacking.empty();
  });
  return hasAll;
}

void ResidentThings::showTall(ChunkCoord square, bool isShown) {
  forEachRegion(Storey::Tall, square.corner(), square.corner() + vec2(square.side()), [&](StreamKey key) {
    Patch& patch = held_.at(key);
    patch.stamp.reset();
    for (Resident& resident : patch.residents) {
      if (ChunkCoord::under(resident.house, square.voxelCentimetres) != square) continue;
      resident.isOnShownSquare = isShown;
      const bool hasBody = resident.since == 0 || stock_.holds(resident.thing.specimen, kBodyVoxelsPerMetre);
      show(resident, isShown && hasBody && !resident.isRemoved && !isIndoors(resident.thing) ? kBodyVoxelsPerMetre : 0);
    }
  });
}

/// How far a model finer than this one is needed. It has a head start, so that it is there in time for one who walks.
float ResidentThings::reachOf(int voxelsPerMetre) const {
  constexpr float kLeast = 24;
  return std::max(1 / (static_cast<float>(voxelsPerMetre) * stamp_.pixelAngle), kLeast);
}

int ResidentThings::scaleFor(Storey storey, const Resident& resident) const {
  const Thing& thing = resident.thing;
  const float fromEye = length(thing.place - stamp_.eye);
  if (resident.isRemoved) return 0;
  if (storey == Storey::Tall ? !resident.isOnShownSquare : fromEye > lowReachOf(thing, settings_.lowReach)) return 0;
  if (isIndoors(thing) && (!stamp_.isLow || length(resident.house - stamp_.eye) > kIndoorsReach)) return 0;
  const float radius = 0.75f * length(resident.measures.reach * scenery::inPlan(thing.scale));
  // What an orbit circles is what its viewer will come close to.
  const float away =
      (std::min(fromEye, length(thing.place - stamp_.focus)) - radius - kAnchorStep / 2.0f) / thing.scale.y;
  if (!stamp_.takesFine || away > reachOf(kBodyVoxelsPerMetre)) return kBodyVoxelsPerMetre;
  return away > reachOf(kMiddleVoxelsPerMetre) ? std::min(kMiddleVoxelsPerMetre, settings_.voxelsPerMetre)
                                               : settings_.voxelsPerMetre;
}

bool ResidentThings::isStale(StreamKey key, const Patch& patch) const {
  constexpr float kLargestScale = 2, kWidestThing = 16;
  if (patch.lacksModels && patch.revision != stock_.revision()) return true;
  if (patch.stamp == stamp_) return false;
  const float away = std::min(distanceTo(key, stamp_.eye), distanceTo(key, stamp_.focus));
  return storeyOf(key) != Storey::Tall || patch.hasStamps || patch.hasFine || patch.lacksModels ||
         away < kLargestScale * reachOf(kBodyVoxelsPerMetre) + kWidestThing;
}

void ResidentThings::renew(StreamKey key, Patch& patch) {
  const bool isNear = distanceTo(key, outlook_.focus) < settings_.near;
  patch.lacksModels = patch.lacksStandIns = patch.hasFine = false;
  bool hasIndoors = false;  // Of the building whose parts these are.
  for (Resident& resident : patch.residents) {
    const scenery::Specimen& specimen = resident.thing.specimen;
    const int wanted = scaleFor(storeyOf(key), resident);
    int shown = wanted;
    if (wanted != resident.voxelsPerMetre && wanted > 0) {
      const double fineTurn = settings_.coarseFirst || isShown_
                                  ? turn::kFineModels + length(resident.thing.place - stamp_.focus)
                                  : turn::kFirstPicture;
      const bool hasBody = stock_.order(specimen, kBodyVoxelsPerMetre, isNear ? turn::kFirstPicture : turn::kGround);
      if (!stock_.order(specimen, wanted, fineTurn) || !hasBody)
        shown = hasBody ? std::max(resident.voxelsPerMetre, kBodyVoxelsPerMetre) : 0;
    }
    if (specimen.part == scenery::Part::Indoors) hasIndoors = shown > 0;
    show(resident, shown,
         hasIndoors && shown > 0 && specimen.part == scenery::Part::Fixed && isBuilding(specimen.kind));
    patch.lacksModels = patch.lacksModels || shown != wanted;
    patch.lacksStandIns = patch.lacksStandIns || (shown != wanted && (shown == 0 || !settings_.coarseFirst));
    patch.hasFine = patch.hasFine || shown > kBodyVoxelsPerMetre;
  }
  patch.stamp = stamp_;
  patch.revision = stock_.revision();
}

/// Nearest first, and only so many in one frame.
void ResidentThings::renewPatches() {
  constexpr int kMostChanges = 1000;
  std::vector<std::pair<float, StreamKey>> due;
  for (const auto& [key, patch] : held_) {
    if (patch.lacksModels || isStale(key, patch)) due.emplace_back(distanceTo(key, outlook_.focus), key);
  }
  std::ranges::sort(due);
  for (const auto& [distance, key] : due) {
    Patch& patch = held_.at(key);
    const bool isNear = distance < settings_.near, mustWait = changes_ >= kMostChanges && !isNear;
    if (!mustWait && isStale(key, patch)) renew(key, patch);
    missing_ += mustWait || patch.lacksModels ? 1 : 0;
    missingNear_ += isNear && patch.lacksStandIns ? 1 : 0;
  }
}

void ResidentThings::listFixtures() {
  constexpr float kLeastSway = 1;        // Pixels, in a wind of strength 1.
  constexpr float kFarthestOther = 260;  // Metres.
  if (std::exchange(listedAt_, stamp_) == stamp_) return;
  fixtures_.clear();
  for (const auto& [key, patch] : held_) {
    if (distanceTo(key, stamp_.eye) > kFarthestOther) continue;
    for (const Resident& resident : patch.residents) {
      if (!resident.entity) continue;
      const Thing& thing = resident.thing;
      const float height = resident.measures.height * thing.scale.y;
      const bool isOther =
          isBuilding(thing.specimen.kind) || isIndoors(thing) || thing.specimen.kind == scenery::Kind::MillWheel;
      const float sway = std::abs(flexOf(thing.specimen)) * height / (kLeastSway * stamp_.pixelAngle);
      if (isOther || (sway > 0 && length(thing.place - stamp_.eye) < sway + kAnchorStep)) {
        fixtures_.push_back({&thing, &resident.measures, resident.entity});
      }
    }
  }
}

/// More may be ordered, so a step is not over when all that were ordered have come.
void ResidentThings::report(bool isShown) {
  if (hasHadAll_) return;
  const auto reportOn = [&](std::string_view step, ivec2 count, bool isOver) {
    load_.report(step, isOver ? count.y : std::min(count.x, std::max(count.y - 1, 0)),
                 isOver ? count.y : std::max(count.y, 1));
  };
  reportOn("Making coarse models", stock_.count(true), isShown || hasAll());
  if (stamp_.takesFine) reportOn("Making fine models", stock_.count(false), hasAll());
  hasHadAll_ = stamp_.takesFine && hasAll();
  if (hasHadAll_) load_.mark("swap to the fine models");
}

void ResidentThings::finishFrame(std::span<const ChunkCoord> squares) {
  if (!std::ranges::equal(squares, squares_)) {
    for (const ChunkCoord square : squares_) {
      if (std::ranges::count(squares, square) == 0) showTall(square, false);
    }
    for (const ChunkCoord square : squares) {
      if (std::ranges::count(squares_, square) == 0) showTall(square, true);
    }
    squares_.assign(squares.begin(), squares.end());
  }
  for (const Storey storey : {Storey::Low, Storey::Trifles}) {
    forEachRegion(storey, stamp_.eye + vec2(-reachOf(storey)), stamp_.eye + vec2(reachOf(storey)), [&](StreamKey key) {
      if (distanceTo(key, stamp_.eye) <= reachOf(storey)) want(key);
    });
  }
  renewPatches();
  listFixtures();
  missing_ += stamp_.takesFine ? 0 : 1;
}

}  // namespace aleph::scene
