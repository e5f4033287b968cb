// A village's lanes grow from its site: round a green or a square, along a street, a shore or a hillside.
#include "scenery/layout/village.h"

namespace aleph::scenery {
namespace {

constexpr float kStep = 3_m;

class LaneLayer {
 public:
  LaneLayer(Village& village, const Survey& ground, uint64_t seed, Random& random)
      : village_(village), ground_(ground), seed_(seed), random_(random) {}

  StreetPlan lay() {
    if (!village_.isVillage()) return farmTrack();
    const float form = random_.unit();
    if (village_.setting == Setting::Slope) {
      terraces();
    } else if (village_.setting == Setting::Lake) {
      waterfront();
    } else if (form < 0.36f) {
      green();
    } else {
      form < 0.7f ? street() : marketSquare();
    }
    return plan_;
  }

 private:
  enum class Course { Straight, Contour, Shore };

  /// It wanders a little, keeps off the water, and ends where it cannot go on.
  std::vector<vec2> grow(vec2 start, vec2 intended, Course course) {
    constexpr float kTurning = 8_deg;
    constexpr float kLookAhead = 12_m;
    constexpr float kSteepest = 0.26f;
    const float key = random_.between(0, 100);
    std::vector<vec2> points{start};
    for (vec2 way = intended; points.size() < 60;) {
      const vec2 here = points.back(),
                 aim = turnedBy(intended, 28_deg * mottle(vec2(key, length(here - start) / 40_m)));
      const auto drawback = [&](vec2 next) {
        const vec2 probe = here + next * kLookAhead;
        const float astray = course == Course::Contour ? std::abs(ground_.heightAt(probe) - ground_.heightAt(start)) / 3
                             : course == Course::Shore ? std::abs(ground_.shoreAt(probe) - ground_.shoreAt(start)) / 30
                                                       : 0;
        return astray - dot(next, aim) + 3 * saturate(1 - ground_.shoreAt(probe) / 14_m) +
               3 * saturate(1 - ground_.heightAt(probe));
      };
      way = normalize(std::ranges::min({way, turnedBy(way, kTurning), turnedBy(way, -kTurning)}, {}, drawback));
      const vec2 next = here + way * kStep;
      const bool isSteep = std::abs(ground_.heightAt(next) - ground_.heightAt(here)) > kSteepest * kStep;
      if (isSteep || length(next) > Village::kRadius - 6_m || ground_.shoreAt(next) < 3_m ||
          ground_.freeboardAt(next) < 25_cm)
        break;
      points.push_back(next);
    }
    return points;
  }

  void addLane(vec2 start, vec2 intended, Course course = Course::Straight) {
    plan_.lanes.push_back({grow(start, intended, course)});
  }

  void addStraightLane(vec2 from, vec2 to) {
    const int steps = roundToInt(distance(from, to) / kStep) + 1;
    Lane& lane = plan_.lanes.emplace_back();
    for (int step = 0; step <= steps; ++step) lane.points.push_back(mix(from, to, shareOf(step, steps)));
  }

  /// From a point on the line to the crossing: over the river and on, or on a plain just on.
  void addLaneToWater(vec2 start) {
    if (village_.setting != Setting::River) return addLane(start, toWater());
    const Crossing crossing{toWater() * Site::kToCrossing, toWater()};
    const vec2 beyond =
        crossing.middle +
        toWater() * std::max(addCrossing(village_.works, ground_, crossing, village_.vernacular, seed_, random_), 11_m);
    addStraightLane(start, beyond);
    addLane(beyond, toWater());
  }

  /// A lane round the centre, and others that lead away from it. `radiusAt` takes a direction across and toward the
  /// water.
  void addRing(const std::function<float(vec2)>& radiusAt) {
    constexpr int kPoints = 36;
    Lane ring{.hasInnerSide = false};
    for (int index = 0; index < kPoints; ++index) {
      const vec2 outward = turnedBy(toWater(), kTurn * shareOf(index, kPoints));
      float radius = radiusAt({dot(outward, along()), dot(outward, toWater())});
      while (radius > 6_m &&
             (ground_.shoreAt(outward * radius) < 5_m || ground_.shoreAt(outward * (radius * 0.7f)) < 3_m))
        radius -= 1_m;
      ring.points.push_back(outward * radius);
    }
    const std::vector<vec2> points = ring.points;
    ring.points.push_back(points.front());
    plan_.lanes.push_back(std::move(ring));
    addLaneToWater(points.front());
    for (const int quarter : {1, 2, 3}) {
      const vec2 start = points[quarter * kPoints / 4 + (2 - quarter) * 2 - 2 + static_cast<int>(random_.below(5))];
      if (quarter != 2 || random_.unit() < 0.4f) addLane(start, normalize(start));
    }
  }

  void green() {
    vec2 radii;
    radii.x = random_.between(14_m, 21_m);
    radii.y = random_.between(10_m, 13_m);
    const float key = random_.between(0, 100);
    addRing([&](vec2 way) { return 1 / length(way / radii) + 1.5_m * mottle(way * 1.3f + key); });
    for (const vec2 share : {vec2(0.82f, 0.5f), vec2(0.5f, 0.82f)})
      village_.works.plots.push_back({{}, toWater(), radii * share * 0.9f});
    plan_.hasGreen = true;
    plan_.frontGarden = 2_m;
    plan_.sideGarden = 90_cm;
  }

  void marketSquare() {
    constexpr vec2 kHalf{13_m, 10_m};
    addRing([&](vec2 way) { return 1 / std::max(std::abs(way.x) / kHalf.x, std::abs(way.y) / kHalf.y); });
    for (const float y : {-6_m, 0_m, 6_m}) {
      village_.works.yards.push_back(
          {toWater() * y - along() * 9.5_m, toWater() * y + along() * 9.5_m, 4.5_m, Paving::Cobbles});
    }
    plan_.cobbled = 34_m;
    plan_.frontGarden = 70_cm;
    plan_.sideGarden = 40_cm;
  }

  void addMarket(vec2 lengthwise) {
    village_.works.yards.push_back({lengthwise * -5_m, lengthwise * 5_m, 5_m, Paving::Cobbles});
    plan_.frontGarden = 1.4_m;
    plan_.sideGarden = 70_cm;
    plan_.cobbled = random_.between(12_m, 45_m);
  }

  void street() {
    const bool followsRiver = random_.unit() < 0.6f;
    addMarket(followsRiver ? along() : toWater());
    if (followsRiver) {
      for (const vec2 way : {along(), -along()})
        addLane({}, way, village_.setting == Setting::River ? Course::Shore : Course::Straight);
    } else {
      addLane({}, -toWater());
    }
    addLaneToWater({});
  }

  void waterfront() {
    addMarket(along());
    const Course course = ground_.shoreAt({}) < 90_m ? Course::Shore : Course::Contour;
    for (const vec2 way : {along(), -along()}) addLane({}, way, course);
    addLane({}, -toWater());
  }

  /// Lanes along the hillside, and one that climbs aslant from each to the next.
  void terraces() {
    constexpr float kApart = 40_m;
    addMarket(along());
    for (const vec2 way : {along(), -along()}) addLane({}, way, Course::Contour);
    for (const float hand : {-1.0f, 1.0f}) {
      const vec2 joint = (toWater() * kApart + along() * 14_m) * hand;
      if (ground_.freeboardAt(joint) < 50_cm || ground_.shoreAt(joint) < 10_m) continue;
      addStraightLane({}, joint);
      addLane(joint, along() * -hand, Course::Contour);
    }
  }

  StreetPlan farmTrack() {
    if (village_.setting == Setting::Farm)
      village_.works.yards.push_back({along() * -4_m, along() * 4_m, 5_m, Paving::Lane});
    for (const vec2 way : {along(), -along()}) {
      addStraightLane({}, way * 9_m);
      addLane(way * 9_m, way, Course::Contour);
    }
    plan_.frontGarden = 2_m;
    plan_.sideGarden = 2.5_m;
    return plan_;
  }

  vec2 toWater() const { return village_.toWater; }
  vec2 along() const { return sideways(toWater()); }

  Village& village_;
  const Survey& ground_;
  uint64_t seed_;
  Random& random_;
  StreetPlan plan_;
};

}  // namespace

StreetPlan layLanes(Village& village, const Survey& ground, uint64_t seed, Random& random) {
  return LaneLayer(village, ground, seed, random).lay();
}

}  // namespace aleph::scenery
