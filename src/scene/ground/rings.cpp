#include "scene/ground/rings.h"

#include <utility>

#include "scenery/drawing/maths.h"

namespace aleph::scene {
namespace {

constexpr int kCoarsestCentimetres = 80;  // Any larger, and trees would stand on stilts.

}  // namespace

GroundRings::GroundRings(Streamer& streamer, const scenery::Layout& layout, scenery::Season season, int voxelsPerMetre)
    : finestCentimetres_(100 / voxelsPerMetre) {
  while (finestCentimetres_ << (coarsestLevel_ + 1) <= kCoarsestCentimetres) ++coarsestLevel_;
  const auto generate = [this, layout, season, finest = finestCentimetres_](StreamKey key, const Progress&) {
    return Adoption(
        [this, key, chunk = makeChunk(layout, season, {finest << key.level, key.x, key.z})] { held_[key] = chunk; });
  };
  stream_ = streamer.open(
      {generate, [this](StreamKey key) { return staleness(key); }, [this](StreamKey key) { held_.erase(key); }});
}

float GroundRings::distanceTo(StreamKey key, land::Point from) const {
  const ChunkPlace place = placeOf(key);
  const vec2 half(place.side() / 2);
  return std::max(scenery::distanceToRectangle(place.corner() - from + half, half), 0.0f);
}

float GroundRings::distanceFromEye(StreamKey key) const {
  return length(vec2(distanceTo(key, viewpoint_.eye), viewpoint_.aboveGround));
}

float GroundRings::radiusOf(int level) const {
  if (level == coarsestLevel_) return reach_.farthest;
  return std::min(std::max(reach_.finest, reach_.doubling * static_cast<float>(1 << level)), reach_.farthest);
}

// A chunk goes stale as the eye leaves its ring, outward or inward.
double GroundRings::staleness(StreamKey key) const {
  if (std::ranges::binary_search(shown_, key)) return 0;
  const float tooFine = key.level == coarsestLevel_
                            ? distanceFromEye(key) / reach_.farthest
                            : distanceFromEye({key.level + 1, key.x >> 1, 0, key.z >> 1}) / radiusOf(key.level);
  return key.level == 0 ? tooFine : std::max(tooFine, radiusOf(key.level - 1) / (distanceFromEye(key) + 0.01f));
}

void GroundRings::want(StreamKey key) {
  const float distance = distanceTo(key, viewpoint_.focus);
  const bool isNear = distance < viewpoint_.near;
  const bool isHeld = stream_->want(key, isNear ? distance / viewpoint_.near : 1 + distance);
  ++count_.wanted;
  count_.held += isHeld ? 1 : 0;
  count_.wantedNear += isNear ? 1 : 0;
  count_.heldNear += isNear && isHeld ? 1 : 0;
}

float GroundRings::showChildren(StreamKey key, const auto& show) {
  const size_t before = shown_.size();
  float gap = geometry::kInfinity;
  for (int child = 0; child < 4; ++child) {
    gap = std::min(gap, show({key.level - 1, 2 * key.x + (child & 1), 0, 2 * key.z + (child >> 1)}));
  }
  if (gap == geometry::kInfinity || !held_.contains(key)) return gap;
  shown_.resize(before);
  return showHeld(key, 0);
}

float GroundRings::showHeld(StreamKey key, int levelsDown) {
  if (held_.contains(key)) {
    shown_.push_back(key);
    return geometry::kInfinity;
  }
  if (key.level == 0 || levelsDown == 0) return distanceTo(key, viewpoint_.eye);
  return showChildren(key, [=, this](StreamKey child) { return showHeld(child, levelsDown - 1); });
}

float GroundRings::showWanted(StreamKey key) {
  constexpr int kMostLevelsDown = 3;
  if (key.level > 0 && distanceFromEye(key) < radiusOf(key.level - 1)) {
    return showChildren(key, [this](StreamKey child) { return showWanted(child); });
  }
  want(key);
  return showHeld(key, kMostLevelsDown);
}

bool GroundRings::update(const Viewpoint& viewpoint, const GroundReach& reach) {
  viewpoint_ = viewpoint;
  reach_ = reach;
  const std::vector<StreamKey> before = std::exchange(shown_, {});
  count_ = {.nearestGap = geometry::kInfinity};
  const int centimetres = finestCentimetres_ << coarsestLevel_;
  const ChunkPlace first = ChunkPlace::under(viewpoint.eye + vec2(-reach.farthest), centimetres);
  const ChunkPlace last = ChunkPlace::under(viewpoint.eye + vec2(reach.farthest), centimetres);
  for (StreamKey key{coarsestLevel_, 0, 0, first.z}; key.z <= last.z; ++key.z) {
    for (key.x = first.x; key.x <= last.x; ++key.x) {
      if (distanceFromEye(key) < reach.farthest) count_.nearestGap = std::min(count_.nearestGap, showWanted(key));
    }
  }
  std::ranges::sort(shown_);
  return shown_ != before;
}

std::vector<voxel::Instance> GroundRings::instances(land::Point origin) const {
  std::vector<voxel::Instance> instances;
  for (const StreamKey key : shown_) {
    const ChunkPlace place = placeOf(key);
    const Chunk& chunk = held_.at(key);
    instances.push_back(
        {chunk.model, chunk.palette, scenery::atHeight(place.corner() - origin, 0), mat3(1), place.voxelSize()});
  }
  return instances;
}

}  // namespace aleph::scene
