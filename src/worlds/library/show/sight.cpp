#include "worlds/library/show/sight.h"

#include <map>

namespace aleph::library {
namespace {

using geometry::Frustum;
using geometry::ScreenRect;

constexpr float kSlack = 0.03f;     // Metres by which an opening is widened, for the rough edges that mouldings hide.
constexpr float kThreshold = 0.1f;  // Nearer to an opening's plane than this, it narrows nothing.

bool isCandidate(const Onlooker& onlooker, Cell cell) {
  constexpr auto kRadius = static_cast<float>(hex::kCellRadiusMetres);
  const vec3 eye = onlooker.eye - cell.placementFrom(onlooker.cell).position;
  const float beside = std::max(glm::length(vec2(eye.x, eye.z)) - kRadius, 0.0f);
  const float above = eye.y - std::clamp(eye.y, 0.0f, kLevelHeight);
  return hex::distance(cell.at, onlooker.cell.at) <= kCandidateRings &&
         square(beside / kDarkAt.x) + square(above / kDarkAt.y) < 1;
}

class PortalWalk {
 public:
  explicit PortalWalk(const Onlooker& onlooker) : onlooker_(onlooker) {}

  // Each opening is passed only away from the eye, so the walk never comes back to a cell.
  void enter(Cell cell, const ScreenRect& window) {
    if (window.empty() || !isCandidate(onlooker_, cell)) return;
    ScreenRect& known = windows_.try_emplace(cell, window).first->second;
    known = known.unitedWith(window);
    const vec3 centre = cell.placementFrom(onlooker_.cell).position;
    const vec3 eye = onlooker_.eye - centre;
    for (int side = 0; side < hex::kSides; ++side) {
      const bool leadsAway =
          hex::distance(cell.beside(side).at, onlooker_.cell.at) >= hex::distance(cell.at, onlooker_.cell.at);
      const float eyeApothem = glm::dot(eye, towardSide(side));
      if (!hex::hasDoor(cell.at, side) || !leadsAway || eyeApothem > kCellApothem + (cell == onlooker_.cell ? 1 : 0)) {
        continue;
      }
      ScreenRect beyond = window;
      for (const float apothem : {kWallApothem, kCellApothem}) {
        if (eyeApothem < apothem - kThreshold) beyond = throughDoor(beyond, centre, side, apothem);
      }
      enter(cell.beside(side), beyond);
    }
    if (cell.design() != Design::Room) return;
    if (eye.y > 0) enter(cell.above(-1), throughShaft(window, centre));
    if (eye.y < kLevelHeight) enter(cell.above(1), throughShaft(window, centre + vec3(0, kLevelHeight, 0)));
  }

  const std::map<Cell, ScreenRect>& windows() const { return windows_; }

 private:
  ScreenRect throughDoor(const ScreenRect& window, vec3 centre, int side, float apothem) const {
    constexpr float kHalf = kDoorRadius + kSlack;
    constexpr float kShoulder = kDoorSpring + 0.42f * kHalf;
    constexpr std::array<vec2, 6> kOutline{{{-kHalf, -kSlack},
                                            {kHalf, -kSlack},
                                            {kHalf, kShoulder},
                                            {0.42f * kHalf, kDoorSpring + kHalf},
                                            {-0.42f * kHalf, kDoorSpring + kHalf},
                                            {-kHalf, kShoulder}}};
    const vec3 ahead = towardSide(side);
    std::array<vec3, kOutline.size()> corners;
    std::ranges::transform(kOutline, corners.begin(), [&](vec2 point) {
      return centre + ahead * apothem + vec3(-ahead.z * point.x, point.y, ahead.x * point.x);
    });
    return window.empty() ? window : Frustum(onlooker_.toClip, window).windowThrough(corners);
  }

  ScreenRect throughShaft(const ScreenRect& window, vec3 centre) const {
    std::array<vec3, hex::kSides> corners;
    for (int corner = 0; corner < hex::kSides; ++corner) {
      const vec2 plan(hex::cornerOf(corner, (kShaftApothem + kSlack) / kCos30));
      corners[corner] = centre + vec3(plan.x, 0, plan.y);
    }
    return Frustum(onlooker_.toClip, window).windowThrough(corners);
  }

  const Onlooker& onlooker_;
  std::map<Cell, ScreenRect> windows_;
};

std::vector<Glimpse> nearestFirst(std::vector<Glimpse> glimpses, const Onlooker& onlooker) {
  std::ranges::sort(glimpses, {}, [&](const Glimpse& glimpse) {
    return std::pair(glm::distance(glimpse.cell.placementFrom(onlooker.cell).position, onlooker.eye), glimpse.cell);
  });
  return glimpses;
}

}  // namespace

std::vector<Glimpse> cellsInSight(const Onlooker& onlooker) {
  PortalWalk walk(onlooker);
  walk.enter(onlooker.cell, {});
  if (onlooker.liftHeight != 0) walk.enter(onlooker.cell.above(onlooker.liftHeight > 0 ? 1 : -1), {});
  std::vector<Glimpse> glimpses;
  for (const auto& [cell, window] : walk.windows()) glimpses.push_back({cell, window});
  return nearestFirst(std::move(glimpses), onlooker);
}

std::vector<Glimpse> candidateCells(const Onlooker& onlooker) {
  constexpr auto kLevels = static_cast<int64_t>(kDarkAt.y / kLevelHeight) + 1;
  std::vector<Glimpse> glimpses;
  for (const hex::Axial at : hex::disc(onlooker.cell.at, kCandidateRings)) {
    for (int64_t level = -kLevels; level <= kLevels; ++level) {
      if (isCandidate(onlooker, {at, level})) glimpses.push_back({{at, level}});
    }
  }
  return nearestFirst(std::move(glimpses), onlooker);
}

}  // namespace aleph::library
