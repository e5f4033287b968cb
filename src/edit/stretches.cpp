#include "edit/stretches.h"

#include <map>
#include <ranges>

namespace aleph::edit {

std::vector<Stretch> stretchesAlong(const Strokes& strokes, const WorldPosition& origin, dvec3 direction, double reach,
                                    Actions actions) {
  const Millimetres start = toMillimetres(origin);
  const vec3 inverse = geometry::inverseDirection({{}, direction});
  const auto isCrossed = [&](const Bounds& bounds) {
    const geometry::Box box{vec3(bounds.low - start) / 1000.0f, vec3(bounds.high - start) / 1000.0f};
    return geometry::entryDistance({}, inverse, box.grown(vec3(0.002f))) <= reach;
  };
  std::map<double, std::optional<size_t>> starts{{0, std::nullopt}};
  for (const size_t index : strokes.find(isCrossed, actions)) {
    const Interval inside = Shape(strokes[index], origin).along({}, direction);
    const double from = std::max(inside.enter, 0.0);
    if (inside.isEmpty() || inside.leave <= 0 || from > reach) continue;
    const auto after = starts.emplace(inside.leave, std::prev(starts.upper_bound(inside.leave))->second).first;
    starts.erase(starts.lower_bound(from), after);
    starts[from] = index;
  }
  std::vector<Stretch> stretches;
  for (const auto& [from, stroke] : starts) {
    if (from > reach) break;
    if (!stretches.empty()) stretches.back().to = from;
    stretches.push_back({from, reach, stroke});
  }
  return stretches;
}

std::optional<size_t> lastAt(const Strokes& strokes, const WorldPosition& point, Actions actions) {
  const std::vector<size_t> near = strokes.find(Bounds::around(point, vec3(0.001f)), actions);
  for (const size_t index : near | std::views::reverse) {
    if (Shape(strokes[index], point).distanceTo({}) < 0) return index;
  }
  return std::nullopt;
}

}  // namespace aleph::edit
