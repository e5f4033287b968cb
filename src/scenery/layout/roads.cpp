#include "scenery/layout/roads.h"

#include <queue>
#include <utility>

#include "scenery/layout/banks.h"

namespace aleph::scenery {
namespace {

constexpr int kCellMetres = 16;
constexpr int kSide = ParishCoord::kMetres / kCellMetres + 1;
constexpr float kHalfWidth = 1.5_m;

/// Where a road leaves a parish by its west edge, or its north edge, in cells along that edge. It depends on that edge
/// alone, so both parishes agree. On a plain some edges have no road, which keeps the roads from making a grid.
std::optional<int> borderCrossing(const land::Land& land, ParishCoord parish, bool isWest) {
  constexpr int kCorner = 8;
  constexpr float kClosedShare = 0.28f;
  land::Grid strip = coarseGrid(parish.corner(), kCellMetres, -1, kSide);
  strip.count[isWest ? 0 : 1] = 3;
  const Survey edge(land, strip);
  Random random(hashOf(land.seed(), parish.x, parish.z, isWest ? 10 : 11));
  const float favourite = random.between(kCorner, kSide - kCorner);
  std::optional<int> best;
  float least = INFINITY;
  int passable = 0;
  for (int cell = kCorner; cell < kSide - kCorner; ++cell) {
    const vec2 point = (isWest ? vec2(0, cell) : vec2(cell, 0)) * float{kCellMetres};
    const float slope = length(edge.downhillAt(point, kCellMetres));
    if (edge.heightAt(point) < 1.5_m || edge.heightAt(point) > 760_m || edge.shoreAt(point) < 45_m || slope > 0.3f)
      continue;
    ++passable;
    const float drawback =
        8 * slope + edge.heightAt(point) / 60_m + std::abs(static_cast<float>(cell) - favourite) / 30;
    if (drawback < least) best = cell;
    least = std::min(least, drawback);
  }
  return passable > kSide / 2 && random.unit() < kClosedShare ? std::nullopt : best;
}

/// Rounds off a route's corners, and keeps its ends.
void relax(std::vector<vec2>& points, int passes) {
  for (int pass = 0; pass < passes; ++pass) {
    const std::vector<vec2> before = points;
    for (size_t index = 1; index + 1 < points.size(); ++index)
      points[index] = (before[index - 1] + 2.0f * before[index] + before[index + 1]) / 4.0f;
  }
}

std::vector<vec2> subdivided(const std::vector<vec2>& points, float spacing) {
  std::vector<vec2> finer{points.front()};
  for (const vec2 point : std::span(points).subspan(1)) {
    const vec2 start = finer.back();
    const int steps = roundToInt(distance(start, point) / spacing);
    for (int step = 1; step <= steps; ++step) finer.push_back(mix(start, point, shareOf(step, steps)));
  }
  finer.back() = points.back();
  return finer;
}

/// Points are metres from the parish's corner.
class RoadBuilder {
 public:
  RoadBuilder(const land::Land& land, const Village& village)
      : land_(land),
        village_(village),
        works_{ParishCoord::under(village.centre).corner()},
        centre_(village.centre - works_.origin),
        ground_(land, coarseGrid(works_.origin, kCellMetres, 0, kSide - 1)),
        random_(hashOf(land.seed(), village.centre.x, 12)) {}

  /// Dijkstra's search from the village's exits, until it has come to each goal.
  void explore(std::vector<int> goals) {
    constexpr ivec2 kSteps[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
    constexpr float kEasyGrade = 0.07f;
    const std::vector<float> efforts = effortOfEachCell();
    std::vector<float> least(efforts.size(), INFINITY);
    std::priority_queue<std::pair<float, int>, std::vector<std::pair<float, int>>, std::greater<>> frontier;
    const auto reach = [&](int cell, int before, float spent) {
      if (spent >= least[cell]) return;
      least[cell] = spent;
      cameFrom_[cell] = before;
      frontier.emplace(spent, cell);
    };
    for (const vec2 exit : village_.exits) reach(cellBeyond(exit), cellBeyond(exit), 0);
    while (!frontier.empty() && !goals.empty()) {
      const auto [spent, cell] = frontier.top();
      frontier.pop();
      if (spent > least[cell]) continue;
      std::erase(goals, cell);
      for (const ivec2 step : kSteps) {
        const int next = cell + step.y * kSide + step.x;
        const float run = length(vec2(step));
        const float grade = (heightOf(next) - heightOf(cell)) / (run * kCellMetres);
        reach(next, cell, spent + run * (efforts[next] + square(grade / kEasyGrade)));
      }
    }
  }

  /// From the border's cell back to an exit, or to an earlier road.
  void addRoad(ivec2 border, int goal, std::string_view destination) {
    if (cameFrom_[goal] < 0) return;
    std::vector<vec2> points{vec2(border) * float{kCellMetres}};
    int cell = goal;
    for (; !isPaved_[cell] && cameFrom_[cell] != cell; cell = cameFrom_[cell]) {
      points.push_back(pointOf(cell));
      isPaved_[cell] = true;
    }
    const auto byDistance = [&](vec2 point) { return distance(point, pointOf(cell)); };
    const bool isBranch = std::exchange(isPaved_[cell], true) != 0;
    if (!isBranch) points.push_back(pointOf(cell));
    const auto exit = std::ranges::find(village_.exits, cell, [this](vec2 any) { return cellBeyond(any); });
    const Stretch trunk =
        isBranch ? std::ranges::min(works_.ways, {}, [&](const Stretch& way) { return byDistance(way.to); })
                 : Stretch{centre_, centre_ + *exit};
    points.push_back(trunk.to);
    std::ranges::reverse(points);
    relax(points, 2);
    points = subdivided(points, 4_m);
    relax(points, 8);
    crossRivers(points);
    works_.addWay(points, kHalfWidth, Paving::Road);
    const vec2 onward = normalize(points[std::min<size_t>(4, points.size() - 1)] - points[0]);
    signs_.push_back({points[0], {{destination, onward}, {village_.name, normalize(trunk.from - trunk.to)}}});
  }

  Works finish() {
    for (const auto& [junction, arms] : signs_) {
      for (int attempt = 0; attempt < 16; ++attempt) {
        const vec2 foot = junction + turnedBy(sideways(arms[0].way), static_cast<float>(attempt) * kGoldenAngle) *
                                         (2.4_m + 0.15f * static_cast<float>(attempt));
        const land::Spot spot = land_.at(works_.origin + foot);
        if (spot.shore < 5_m || !works_.hasRoomFor(foot, 30_cm, 1_m) ||
            !village_.works.hasRoomFor(foot - centre_, 30_cm, 1_m))
          continue;
        addSignpost(works_, atHeight(foot, spot.height), arms, land_.seed());
        break;
      }
    }
    return std::move(works_);
  }

 private:
  static vec2 pointOf(int cell) { return vec2(ivec2(cell % kSide, cell / kSide) * kCellMetres); }
  float heightOf(int cell) const { return ground_.shape.height.at(cell % kSide, cell / kSide); }

  int cellBeyond(vec2 exit) const {
    const vec2 cell = (centre_ + exit + normalize(exit) * 14_m) / float{kCellMetres};
    return roundToInt(cell.y) * kSide + roundToInt(cell.x);
  }

  /// Uneven effort makes a road wander. Rivers are dear, so they are crossed seldom and squarely.
  std::vector<float> effortOfEachCell() {
    const vec2 key = drawInSquare(random_) * 100.0f;
    std::vector<float> efforts(cameFrom_.size(), INFINITY);
    for (int z = 1; z < kSide - 1; ++z) {
      for (int x = 1; x < kSide - 1; ++x) {
        const vec2 point = pointOf(z * kSide + x);
        const float shore = ground_.shape.shore.at(x, z);
        const bool isLake =
            ground_.shape.height.at(x, z) < 1_m || (shore < 18_m && ground_.shape.halfWidth.at(x, z) > 9_m);
        if (isLake || distance(point, centre_) < village_.extent + 14_m) continue;
        efforts[z * kSide + x] =
            1.5f + mottle(point / 110_m + key) + 14 * smoothstep(24_m, 10_m, shore) + 4 * ground_.cover.rock.at(x, z);
      }
    }
    return efforts;
  }

  /// Straightens a road where it meets a river, and bridges that.
  void crossRivers(std::vector<vec2>& points) {
    const auto shoreAt = [&](size_t index) {
      return ground_.shoreAt(points[index]) > 22_m ? 22_m : land_.at(works_.origin + points[index]).shore;
    };
    for (size_t index = 5; index + 5 < points.size(); ++index) {
      if (shoreAt(index) > 2_m || shoreAt(index + 1) < shoreAt(index)) continue;
      Survey river(land_, exactGrid(works_.origin + points[index], 1_m, -20, 20));
      shapeBanks(land_.seed(), river.grid, river.shape);
      const vec2 entering = river.toShoreAt(points[index - 2] - points[index], 1_m),
                 leaving = -river.toShoreAt(points[index + 2] - points[index], 1_m);
      if (dot(entering, leaving) < 0.3f) continue;
      const vec2 across = normalize(entering + leaving);
      vec2 middle(0);
      for (int step = -20; step <= 20; ++step) {
        if (const vec2 point = across * (25_cm * static_cast<float>(step));
            river.shoreAt(point) < river.shoreAt(middle))
          middle = point;
      }
      middle += points[index];
      const float straight = addCrossing(works_, river, {middle, across}, village_.vernacular, land_.seed(), random_);
      const auto isNear = [&](vec2 point) { return distance(point, middle) < straight + 9_m; };
      size_t first = index, end = index;
      while (first > 1 && isNear(points[first - 1])) --first;
      while (end + 1 < points.size() && isNear(points[end])) ++end;
      const auto at = points.erase(points.begin() + static_cast<int>(first), points.begin() + static_cast<int>(end));
      points.insert(at, {middle - across * (straight + 2_m), middle + across * (straight + 2_m)});
      index = first + 2;
    }
  }

  const land::Land& land_;
  const Village& village_;
  Works works_;
  vec2 centre_;
  Survey ground_;
  Random random_;
  std::vector<int> cameFrom_ = std::vector<int>(size_t{kSide} * kSide, -1);
  std::vector<uint8_t> isPaved_ = std::vector<uint8_t>(cameFrom_.size());
  std::vector<std::pair<vec2, std::vector<Direction>>> signs_;
};

}  // namespace

Works planRoads(const land::Land& land, const Village& village, const std::array<std::string, 4>& neighbours) {
  const ParishCoord parish = ParishCoord::under(village.centre);
  std::vector<ivec2> borders;
  std::vector<int> goals, sides;
  for (int side = 0; side < 4; ++side) {
    const ivec2 step = kNeighbourSteps[side], beyond = glm::max(step, 0);
    const auto along = neighbours[side].empty()
                           ? std::nullopt
                           : borderCrossing(land, {parish.x + beyond.x, parish.z + beyond.y}, step.x != 0);
    if (!along) continue;
    borders.push_back(beyond * (kSide - 1) + (1 - abs(step)) * *along);
    const ivec2 inside = borders.back() - step;
    goals.push_back(inside.y * kSide + inside.x);
    sides.push_back(side);
  }
  RoadBuilder builder(land, village);
  builder.explore(goals);
  for (size_t road = 0; road < goals.size(); ++road)
    builder.addRoad(borders[road], goals[road], neighbours[sides[road]]);
  return builder.finish();
}

void addSignpost(Works& works, vec3 foot, std::span<const Direction> arms, uint64_t seed) {
  constexpr float kPitch = 13_cm;  // From one letter to the next. A letter's model is a metre wide.
  constexpr vec3 kBoardScale{0.5f, 0.6f, 0.2f};
  constexpr float kMargin = 12_cm;
  const land::Point place = works.origin + inPlan(foot);
  works.things.push_back({{Kind::Signpost, 0, seed}, 0, place, foot.y});
  works.obstacles.push_back({inPlan(foot), {0, 1}, vec2(1_m)});
  float height = foot.y + 2.15_m;
  for (const auto& [name, way] : arms) {
    const float words = kPitch * static_cast<float>(name.size());
    works.things.push_back({{Kind::Fingerboard, 0, seed},
                            0,
                            place,
                            height,
                            facing(sideways(way)),
                            kBoardScale * vec3(words + 3 * kMargin, 1, 1)});
    for (const float face : {-1.0f, 1.0f}) {
      for (size_t index = 0; index < name.size(); ++index) {
        const float along = kMargin + words / 2 + face * (kPitch * static_cast<float>(index) - words / 2);
        if (name[index] == ' ') continue;
        works.things.push_back({{Kind::Letter, std::tolower(name[index]) - 'a', seed},
                                0,
                                place + (way * along + sideways(way) * (2_cm * face)),
                                height + 5_cm,
                                facing(sideways(way) * face),
                                vec3(kPitch)});
      }
    }
    height -= 27_cm;
  }
}

}  // namespace aleph::scenery
