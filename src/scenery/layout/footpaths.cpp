#include "scenery/layout/footpaths.h"

#include <queue>

#include "scenery/drawing/maths.h"

namespace aleph::scenery {
namespace {

constexpr float kLaneHalfWidth = 95_cm;
constexpr float kPathHalfWidth = 55_cm;

/// Rounds off a route's corners, and keeps its ends.
void relax(std::vector<vec2>& points) {
  for (int pass = 0; pass < 4; ++pass) {
    const std::vector<vec2> before = points;
    for (size_t index = 1; index + 1 < points.size(); ++index) {
      points[index] = (before[index - 1] + 2.0f * before[index] + before[index + 1]) / 4.0f;
    }
  }
}

/// The village in squares of a metre, and the effort of crossing each. Uneven effort makes the best way wander.
class Terrain {
 public:
  Terrain(const Village& village, const Survey& site, vec2 unevenness)
      : effort_(kSide * kSide), trodden_(kSide * kSide) {
    for (int cell = 0; cell < kSide * kSide; ++cell) {
      const vec2 point = pointOf(cell);
      const bool open = length(point) < Village::kRadius - 4 && site.valueAt(site.shape.shore, point) > 1_m;
      effort_[cell] = open ? 1 + 0.8f * mottle(point / 5_m + unevenness) : kBarred;
    }
    for (size_t house = 0; house < village.houses.size(); ++house) bar(village.pads[house]);
  }

  void mark(const Footpath& path) {
    for (const vec2 point : path.points) trodden_[cellOf(point)] = point;
  }

  /// Dijkstra's search, to the first point of any marked path. Empty if there is no way.
  std::vector<vec2> routeFrom(vec2 start) const {
    constexpr ivec2 kSteps[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
    using Visit = std::tuple<float, int, int>;  // The effort so far, the cell, and the one before it.
    std::priority_queue<Visit, std::vector<Visit>, std::greater<>> frontier;
    std::vector<int> cameFrom(effort_.size(), kUnseen);
    for (frontier.emplace(0, cellOf(start), cellOf(start)); !frontier.empty();) {
      const auto [spent, cell, before] = frontier.top();
      frontier.pop();
      if (cameFrom[cell] != kUnseen) continue;
      cameFrom[cell] = before;
      if (trodden_[cell]) return retrace(cameFrom, cell, start, *trodden_[cell]);
      for (const ivec2 step : kSteps) {
        const int next = cell + step.y * kSide + step.x;
        if (effort_[next] != kBarred && cameFrom[next] == kUnseen) {
          frontier.emplace(spent + effort_[next] * length(vec2(step)), next, cell);
        }
      }
    }
    return {};
  }

 private:
  static constexpr int kSide = 2 * Village::kRadius + 1;
  static constexpr float kBarred = -1;
  static constexpr int kUnseen = -1;

  static vec2 pointOf(int cell) { return vec2(ivec2(cell % kSide, cell / kSide) - Village::kRadius); }
  static int cellOf(vec2 point) {
    return (roundToInt(point.y) + Village::kRadius) * kSide + roundToInt(point.x) + Village::kRadius;
  }

  static std::vector<vec2> retrace(const std::vector<int>& cameFrom, int last, vec2 start, vec2 end) {
    std::vector<vec2> points{end};
    for (int cell = cameFrom[last]; cameFrom[cell] != cell; cell = cameFrom[cell]) points.push_back(pointOf(cell));
    points.push_back(start);
    std::ranges::reverse(points);
    return points;
  }

  void bar(const Pad& pad) {
    constexpr float kClearance = 70_cm;
    const int reach = roundToInt(length(pad.half)) + 2;
    for (int z = -reach; z <= reach; ++z) {
      for (int x = -reach; x <= reach; ++x) {
        const int cell = cellOf(pad.centre + vec2(x, z));
        if (pad.distanceTo(pointOf(cell)) < kClearance) effort_[cell] = kBarred;
      }
    }
  }

  std::vector<float> effort_;
  std::vector<std::optional<vec2>> trodden_;
};

Footpath laneAroundGreen(vec2 unevenness) {
  constexpr int kPoints = 64;
  Footpath lane{.halfWidth = kLaneHalfWidth};
  for (int index = 0; index <= kPoints; ++index) {
    const vec2 outward = inPlan(heading(shareOf(index % kPoints, kPoints) * kTurn));
    lane.points.push_back(outward * (Village::kGreenRadius + 1.4_m * mottle(outward * 1.3f + unevenness)));
  }
  return lane;
}

/// From the far end of the bridge, until it is lost in the woods.
Footpath trailBeyond(const Pad& landing, const Survey& site, vec2 unevenness) {
  Footpath trail{{landing.pointAt({0, -landing.half.y})}, kPathHalfWidth};
  for (int step = 0;; ++step) {
    const auto onward = static_cast<float>(step);
    const vec2 point = landing.pointAt({mottle(unevenness + onward / 9_m) * std::min(onward / 2, 4_m), onward});
    if (length(point) > Village::kRadius - 3 || site.freeboardAt(point) < 0) return trail;
    trail.points.push_back(point);
  }
}

}  // namespace

std::optional<std::vector<Footpath>> treadFootpaths(const Village& village, const Survey& site, uint64_t seed) {
  const vec2 unevenness = vec2(unitFloat(seed), unitFloat(mix64(seed))) * 100.0f;
  Terrain terrain(village, site, unevenness);
  std::vector<Footpath> paths{laneAroundGreen(unevenness)};
  terrain.mark(paths.back());
  const auto join = [&](vec2 threshold, vec2 clearOfIt, float halfWidth) {
    Footpath path{terrain.routeFrom(clearOfIt), halfWidth};
    if (path.points.empty()) return false;
    path.points.insert(path.points.begin(), threshold);
    relax(path.points);
    terrain.mark({{path.points.begin() + 1, path.points.end()}});
    paths.push_back(std::move(path));
    return true;
  };

  const Pad& nearLanding = village.pads[village.houses.size()];
  if (!join(nearLanding.pointAt({0, -nearLanding.half.y}), nearLanding.pointAt({0, 2_m}), kLaneHalfWidth)) return {};
  for (size_t house = 0; house < village.houses.size(); ++house) {
    const Pad& pad = village.pads[house];
    const vec2 door = measure(village.houses[house].specimen).door;
    if (!join(pad.pointAt(door), pad.pointAt({door.x, pad.half.y + 1.3_m}), kPathHalfWidth)) return {};
  }
  paths.push_back(trailBeyond(village.pads.back(), site, unevenness));
  return paths;
}

}  // namespace aleph::scenery
