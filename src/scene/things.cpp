#include "scene/things.h"

#include "scenery/drawing/maths.h"

namespace aleph::scene {
namespace {

using scenery::Kind;
using scenery::Region;

float distanceTo(StreamKey key, land::Point from) {
  const vec2 half(Region::kMetres / 2.0f);
  return std::max(scenery::distanceToRectangle(Region{key.x, key.z}.corner() - from + half, half), 0.0f);
}

}  // namespace

float ThingReach::of(const scenery::Thing& thing) const {
  const Kind kind = thing.specimen.kind;
  const float chance = unitFloat(hashOf(0, thing.place.x, thing.place.z));
  if (kind <= Kind::BrickHouse || kind == Kind::Bridge) return tall * (1 - 0.08f * chance);
  const bool isPatch = kind == Kind::Grass || kind == Kind::Flowers || kind == Kind::Fern || kind == Kind::Pebbles;
  return low * (isPatch ? 0.5f : 1) * (1 - 0.25f * chance);
}

ResidentThings::ResidentThings(Streamer& streamer, const scenery::Layout& layout, ThingReach reach) : reach_(reach) {
  const auto generate = [this, layout](StreamKey key, const Progress&) {
    const Region region{key.x, key.z};
    const auto things = std::make_shared<std::vector<scenery::Thing>>(key.level == Tall ? layout.tallThings(region)
                                                                                        : layout.lowThings(region));
    return Adoption([this, key, things] { held_[key] = things; });
  };
  stream_ = streamer.open({generate, [this](StreamKey key) { return distanceTo(key, anchor_) / reachOf(key.level); },
                           [this](StreamKey key) { held_.erase(key); }});
}

void ResidentThings::update(land::Point anchor, land::Point focus, float near) {
  constexpr float kBeforeTheGround = 0.02f;  // A region is quickly made, and shows more than a chunk does.
  anchor_ = anchor;
  lists_.clear();
  missing_ = missingNear_ = 0;
  for (const Storey storey : {Tall, Low}) {
    const Region first = Region::under(anchor + vec2(-reachOf(storey)));
    const Region last = Region::under(anchor + vec2(reachOf(storey)));
    for (StreamKey key{storey, 0, 0, first.z}; key.z <= last.z; ++key.z) {
      for (key.x = first.x; key.x <= last.x; ++key.x) {
        if (distanceTo(key, anchor) > reachOf(storey)) continue;
        const float distance = distanceTo(key, focus);
        if (stream_->want(key, distance < near ? 0 : 1 + distance * kBeforeTheGround)) {
          lists_.push_back(held_.at(key));
        } else {
          ++missing_;
          missingNear_ += distance < near ? 1 : 0;
        }
      }
    }
  }
}

}  // namespace aleph::scene
