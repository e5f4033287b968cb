#include "scene/skyline.h"

namespace aleph::scene {
namespace {

/// From 0 to 1 round a turn. It grows with the angle, though unevenly, and costs far less.
float turnOf(vec2 direction) {
  const float quarter = 0.25f * direction.x / (std::abs(direction.x) + std::abs(direction.y));
  return direction.y < 0 ? 0.75f + quarter : 0.25f - quarter;
}

}  // namespace

Skyline::Skyline(vec3 eye) : eye_(eye) { slopes_.fill(-geometry::kInfinity); }

vec2 Skyline::bearingsOf(const geometry::Box& box) const {
  const vec3 low = box.low - eye_;
  const vec3 high = box.high - eye_;
  vec4 turns(turnOf({low.x, low.z}), turnOf({high.x, low.z}), turnOf({low.x, high.z}), turnOf({high.x, high.z}));
  const bool spansZero = low.x > 0 && low.z < 0 && high.z >= 0;
  if (spansZero) turns += vec4(0, 0, 1, 1);
  return vec2(std::min({turns.x, turns.y, turns.z, turns.w}), std::max({turns.x, turns.y, turns.z, turns.w})) *
         float{kSectors};
}

void Skyline::raise(const geometry::Box& ground) {
  const vec2 range = levelRange(eye_, ground);
  if (range[0] == 0) return;
  const float rise = ground.low.y - eye_.y;
  const float slope = std::min(rise / range[0], rise / range[1]);
  const vec2 bearings = bearingsOf(ground);
  for (int sector = static_cast<int>(bearings[0]) + 1; sector < static_cast<int>(bearings[1]); ++sector) {
    slopes_[sector % kSectors] = std::max(slopes_[sector % kSectors], slope);
  }
}

bool Skyline::hides(const geometry::Box& box) const {
  const vec2 range = levelRange(eye_, box);
  if (range[0] == 0) return false;
  const float rise = box.high.y - eye_.y;
  const float slope = std::max(rise / range[0], rise / range[1]);
  const vec2 bearings = bearingsOf(box);
  for (int sector = static_cast<int>(bearings[0]); sector <= static_cast<int>(bearings[1]); ++sector) {
    if (slopes_[sector % kSectors] <= slope) return false;
  }
  return true;
}

}  // namespace aleph::scene
