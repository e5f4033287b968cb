// Stands a village's buildings along its lanes, and its landmarks where they belong.
#include "scenery/layout/village.h"

#include "scenery/layout/banks.h"

namespace aleph::scenery {
namespace {

constexpr float kAlley = 1_m;    // Between two plots.
constexpr float kVerge = 80_cm;  // Between a plot and its lane.
constexpr float kFarthestPlot = 88_m;

/// A point on the edge of a lane, where a plot's front could be.
struct Frontage {
  vec2 point;
  vec2 toLane;
  float setback;   ///< From the lane's middle.
  float drawback;  ///< The less, the sooner it is built on.
};

class Planner {
 public:
  Planner(const land::Land& land, const Site& site)
      : seed_(land.seed()),
        random_(hashOf(seed_, site.centre.x, site.centre.z)),
        village_{site, {site.centre}},
        ground_(land, exactGrid(site.centre, 2_m, -Village::kRadius / 2, Village::kRadius / 2)) {
    shapeBanks(seed_, ground_.grid, ground_.shape);
  }

  Village plan() {
    streets_ = layLanes(village_, ground_, seed_, random_);
    for (const Lane& lane : streets_.lanes) addWay(lane);
    if (village_.setting == Setting::Lake) addJetty();
    if (village_.setting == Setting::River && random_.unit() < 0.55f) addMill();
    findFrontages();
    village_.isVillage() ? addVillageBuildings() : addFarmBuildings();
    endLanes();
    village_.works.level(ground_.grid, ground_.shape);
    for (const auto& holding : holdings_) furnish(village_, ground_, holding, random_);
    if (village_.isVillage()) addStreetFurniture();
    if (village_.setting == Setting::River || random_.unit() < 0.6f) {
      village_.coppice = turnedBy(-village_.toWater, drawWithin(random_, 18_deg)) * 165_m;
    }
    return std::move(village_);
  }

 private:
  Works& works() { return village_.works; }
  Specimen local(Kind kind) const { return {kind, static_cast<int>(village_.vernacular), seed_}; }

  Thing& add(const Specimen& specimen, vec2 point, vec2 front, float height) {
    return works().things.emplace_back(specimen, static_cast<int>(random_.below(21)), village_.centre + point, height,
                                       facing(front));
  }

  void addWay(const Lane& lane) {
    for (size_t end = 1; end < lane.points.size(); ++end) {
      const Paving paving = length(lane.points[end]) < streets_.cobbled ? Paving::Cobbles : Paving::Lane;
      works().ways.push_back({lane.points[end - 1], lane.points[end], lane.halfWidth, paving});
    }
  }

  /// The first wet point along a line.
  std::optional<vec2> waterFrom(vec2 start, vec2 direction, float most) const {
    constexpr float kStep = 25_cm;
    for (int step = 0; static_cast<float>(step) * kStep < most; ++step) {
      const vec2 point = start + direction * (static_cast<float>(step) * kStep);
      if (ground_.freeboardAt(point) < 0) return point;
    }
    return std::nullopt;
  }

  void addJetty() {
    const vec2 out = village_.toWater;
    const std::optional<vec2> edge = waterFrom({}, out, Village::kRadius - 20_m);
    if (!edge) return;
    const float level = ground_.valueAt(ground_.shape.water, *edge + out * 3_m);
    village_.landmarks.push_back(add({Kind::Jetty, 0, seed_}, *edge + out * 5.5_m, out, level + 45_cm));
    works().obstacles.push_back({*edge + out * 5.5_m, out, {3_m, 7_m}});
    works().ways.push_back({{}, *edge - out * 1.5_m, 80_cm, Paving::Footpath});
    for (const float hand : {-1.0f, 1.0f}) {
      const vec2 berth = *edge + out * (9_m + 1.5_m * hand) + sideways(out) * (2.1_m * hand);
      const vec2 bow = turnedBy(out, drawWithin(random_, 12_deg));
      if (ground_.freeboardAt(berth) < -20_cm) add({Kind::Boat, 0, seed_}, berth, bow, level);
    }
  }

  /// With its back to the river, and a path from its door to the nearest lane.
  void addMill() {
    constexpr float kFromWater = 1.5_m;
    const Specimen mill = local(Kind::Mill);
    const Measures measures = measure(mill);
    const float hand = random_.below(2) == 0 ? -1 : 1;
    for (const float aside : {19_m, -19_m, 26_m, -26_m, 34_m, -34_m}) {
      const std::optional<vec2> edge = waterFrom(sideways(village_.toWater) * (aside * hand), village_.toWater, 55_m);
      if (!edge) continue;
      const vec2 inland = -ground_.toShoreAt(*edge - village_.toWater * 3_m, 2_m);
      Pad pad{*edge + inland * (kFromWater + measures.footprint.y), inland, measures.footprint};
      const Pad plot{pad.centre + inland * 1_m, inland, measures.reach + 1_m};
      const vec2 gate = pad.pointAt({measures.door.x, plot.half.y + 1.5_m});
      const Stretch path{
          gate, std::ranges::min(works().ways, {}, [&](const Stretch& way) { return distance(way.from, gate); }).from,
          60_cm};
      const auto isOpen = [&](float share) {
        return ground_.shoreAt(mix(path.from, path.to, share)) > 1_m &&
               pad.distanceTo(mix(path.from, path.to, share)) > 1_m;
      };
      if (!isFree(plot) || !isDry(pad, 1.02_m) || !std::ranges::all_of(std::array{0.1f, 0.25f, 0.5f, 0.75f}, isOpen))
        continue;
      const float level = ground_.valueAt(ground_.shape.water, *edge);
      pad.height = level + 70_cm;
      works().ways.push_back(path);
      settle({plot,
              pad,
              {mill, static_cast<int>(random_.below(21)), village_.centre + pad.centre, pad.height, facing(inland)},
              {pad.pointAt(measures.door), gate, 45_cm}});
      village_.landmarks.push_back(add({Kind::MillWheel, 0, seed_}, *edge - inland * 50_cm, inland, level + 1.75_m));
      works().obstacles.push_back({*edge, inland, vec2(2.2_m)});
      return;
    }
  }

  void findFrontages() {
    for (const Lane& lane : streets_.lanes) {
      for (size_t end = 1; end < lane.points.size(); ++end) {
        const vec2 side = sideways(normalize(lane.points[end] - lane.points[end - 1]));
        for (int index = 0; index < 4; ++index) {
          const vec2 point = mix(lane.points[end - 1], lane.points[end], index < 2 ? 0.5f : 1),
                     outward = index % 2 == 0 ? side : -side;
          if (!lane.hasInnerSide && dot(outward, point) < 0) continue;
          for (const float extra : {0_m, 1.2_m, 3.5_m}) {
            const float setback = lane.halfWidth + kVerge + extra;
            frontages_.push_back({point + outward * setback, -outward, setback, length(point) + 2 * extra});
          }
        }
      }
    }
    std::ranges::stable_sort(frontages_, {}, &Frontage::drawback);
  }

  bool isFree(const Pad& plot) const {
    const Works& built = village_.works;
    const auto isApart = [&](const Pad& other) { return plot.isApartFrom(other, kAlley); };
    const auto isBeside = [&](const Stretch& way) {
      const vec2 run = way.to - way.from;
      if (distance(way.from, plot.centre) > length(plot.half) + length(run) + 2 * way.halfWidth) return true;
      return plot.isApartFrom({way.from + run / 2.0f, normalize(run), {way.halfWidth, length(run) / 2 + 30_cm}}, 10_cm);
    };
    const auto isOutside = [&](const Stretch& yard) {
      return std::min({plot.distanceTo(yard.from), plot.distanceTo(yard.to),
                       plot.distanceTo((yard.from + yard.to) / 2.0f)}) > yard.halfWidth;
    };
    return std::ranges::all_of(built.plots, isApart) && std::ranges::all_of(built.obstacles, isApart) &&
           std::ranges::all_of(built.yards, isOutside) && std::ranges::all_of(built.ways, isBeside);
  }

  /// At its corners, the middles of its sides and a few points between.
  bool isDry(const Pad& pad, float fromShore) const {
    for (int index = 0; index < 25; ++index) {
      const vec2 point = pad.pointAt(pad.half * (vec2(index % 5, index / 5) / 2.0f - 1.0f));
      if (ground_.shoreAt(point) < fromShore || ground_.heightAt(point) < 50_cm) return false;
    }
    return true;
  }

  std::optional<Holding> holdingAt(const Frontage& frontage, Thing building, vec3 gardens) const {
    const float steepest = village_.setting == Setting::Slope || !village_.isVillage() ? 0.42f : 0.3f;
    const vec2 reach = measure(building.specimen).reach * inPlan(building.scale);
    const auto [side, front, back] = std::array{gardens.x, gardens.y, gardens.z};
    const vec2 half = reach + vec2(side, (front + back) / 2);
    const Pad plot{frontage.point - frontage.toLane * half.y, frontage.toLane, half};
    if (length(plot.centre) + half.y > kFarthestPlot || !isFree(plot) || !isDry(plot, 3.5_m)) return std::nullopt;
    Pad pad{frontage.point - frontage.toLane * (front + reach.y), frontage.toLane, reach};
    if (length(ground_.downhillAt(pad.centre, reach.y)) > steepest) return std::nullopt;
    pad.height = blend(ground_.heightAt(pad.centre), ground_.heightAt(frontage.point), 0.4f);
    building.place = village_.centre + pad.centre;
    building.height = pad.height;
    building.rotation = facing(pad.front) * building.rotation;
    const vec2 door = building.fromOwn(measure(building.specimen).door) - village_.centre;
    const vec2 gate = door + pad.front * dot(frontage.point - door, pad.front);
    const Stretch path{door, gate + pad.front * (frontage.setback - 1_m), 45_cm};
    const auto blocks = [&](const Holding& other) {
      return std::min(other.plot.distanceTo(path.to), other.plot.distanceTo((gate + path.to) / 2.0f)) < 1_m;
    };
    if (std::ranges::any_of(holdings_, blocks) || ground_.shoreAt(path.to) < 1_m) return std::nullopt;
    return Holding{plot, pad, building, path};
  }

  void settle(const Holding& holding) {
    works().plots.push_back(holding.plot);
    works().pads.push_back(holding.pad);
    works().ways.push_back(holding.path);
    const Kind kind = holding.building.specimen.kind;
    const bool keepsBook =
        (isHouse(kind) || kind == Kind::Inn) && std::ranges::none_of(village_.buildings, &Thing::hasBook);
    works().things.emplace_back(holding.building).hasBook = keepsBook;
    if (isBuilding(kind)) village_.buildings.push_back(works().things.back());
    village_.extent = std::max(village_.extent, length(holding.plot.centre) + length(holding.plot.half) * 0.8f);
    holdings_.push_back(holding);
  }

  /// On the best frontage that has room, with as deep a garden as fits there.
  bool build(const Thing& building, float sideGarden, const std::function<bool(const Frontage&)>& suits = {}) {
    const float front = streets_.frontGarden * random_.between(0.8f, 1.5f), back = random_.between(6.5_m, 10_m);
    for (const Frontage& frontage : frontages_) {
      std::optional<Holding> holding =
          !suits || suits(frontage) ? holdingAt(frontage, building, {sideGarden, front, 60_cm}) : std::nullopt;
      if (!holding) continue;
      for (const float depth : {back / 2, back})
        holding = holdingAt(frontage, building, {sideGarden, front, depth}).value_or(*holding);
      settle(*holding);
      std::erase_if(frontages_, [&](const Frontage& other) {
        return holding->plot.distanceTo(other.point - other.toLane * 2_m) < 2_m;
      });
      return true;
    }
    return false;
  }

  /// Every style of the region once, before any comes again mirrored. No two have the same paint or quite the same
  /// size.
  std::vector<Thing> dealHouses(size_t count) {
    constexpr Kind kKindsOf[][2] = {
        {Kind::Cottage, Kind::Farmhouse}, {Kind::BrickCottage, Kind::BrickHouse}, {Kind::StoneHouse, Kind::Chalet}};
    constexpr int kStyles = 2 * kHouseStyles;
    const auto& kinds = kKindsOf[static_cast<int>(village_.vernacular)];
    const int firstColour = static_cast<int>(random_.below(60));
    std::vector<Thing> houses;
    for (int style = 0; style < kStyles; ++style) {
      houses.push_back(
          {.specimen = {kinds[style % 2], style / 2, seed_}, .rotation = facing({0, 1}, kUp, random_.below(2) == 0)});
      std::swap(houses.back(), houses[random_.below(style + 1)]);
    }
    for (size_t index = 0; houses.size() < count; ++index) {
      houses.push_back(houses[index]);
      houses.back().rotation[0] *= -1;
    }
    houses.resize(count);
    for (int index = 0; Thing& house : houses) {
      house.colourVariant = firstColour + index++;
      house.scale.x = random_.between(0.94f, 1.1f);
      house.scale.y = random_.between(0.98f, 1.06f);
    }
    return houses;
  }

  Thing unplaced(const Specimen& specimen) { return {specimen, static_cast<int>(random_.below(21))}; }

  void addVillageBuildings() {
    // The church stands behind the centre, so that it rises over the roofs.
    const auto isInland = [&](const Frontage& frontage) { return dot(frontage.point, village_.toWater) < 0; };
    if (random_.unit() < 0.62f && build(unplaced(local(Kind::Church)), 2.5_m, isInland)) {
      village_.landmarks.insert(village_.landmarks.begin(), village_.buildings.back());
    }
    if ((random_.unit() < 0.6f || village_.landmarks.empty()) && build(unplaced(local(Kind::Inn)), 60_cm)) {
      village_.landmarks.push_back(village_.buildings.back());
    }
    for (const Thing& house : dealHouses(14 + random_.below(11)))
      build(house, streets_.sideGarden * random_.between(0.7f, 1.5f));
    for (uint32_t barns = random_.below(3); barns > 0; --barns) build(unplaced(local(Kind::Barn)), 3_m);
  }

  void addFarmBuildings() {
    if (village_.setting == Setting::Ruin) return void(build(unplaced({Kind::Ruin, 0, seed_}), 1_m));
    build(dealHouses(1).front(), streets_.sideGarden);
    for (uint32_t barns = 1 + random_.below(2); barns > 0; --barns) build(unplaced(local(Kind::Barn)), 3_m);
  }

  /// Cuts the lanes off a little beyond the last plot. Those that get so far lead out.
  void endLanes() {
    constexpr float kBeyond = 18_m;
    village_.extent = std::max(village_.extent, village_.setting == Setting::River ? Site::kToCrossing : 0);
    const float end = village_.extent + kBeyond;
    std::erase_if(works().ways, [](const Stretch& way) { return way.paving != Paving::Footpath; });
    for (Lane& lane : streets_.lanes) {
      lane.points.erase(std::ranges::find_if(lane.points, [&](vec2 point) { return length(point) > end; }),
                        lane.points.end());
      addWay(lane);
      if (!lane.points.empty() && length(lane.points.back()) > end - 6_m) village_.exits.push_back(lane.points.back());
    }
    for (const Lane& lane : streets_.lanes) {
      if (village_.exits.empty() && !lane.points.empty()) leadOut(lane.points.back(), end);
    }
  }

  /// Where every lane ends at a steep place, a track goes on by the gentlest line that passes all plots.
  void leadOut(vec2 start, float radius) {
    constexpr int kLines = 24;
    std::vector<vec2> best;
    float leastClimb = INFINITY;
    for (int line = 0; line < kLines; ++line) {
      const vec2 step = inPlan(heading(kTurn * shareOf(line, kLines))) * 3_m;
      std::vector<vec2> points{start};
      float climb = 0;
      while (length(points.back()) < radius - 3_m && climb < leastClimb) {
        const vec2 next = points.back() + step;
        const bool isOpen =
            ground_.shoreAt(next) > 3_m && ground_.freeboardAt(next) > 25_cm &&
            std::ranges::all_of(works().plots, [&](const Pad& plot) { return plot.distanceTo(next) > 2_m; });
        climb += isOpen ? 10_cm + std::abs(ground_.heightAt(next) - ground_.heightAt(points.back())) : INFINITY;
        points.push_back(next);
      }
      if (climb < leastClimb) best = std::move(points);
      leastClimb = std::min(leastClimb, climb);
    }
    if (best.empty()) return;
    works().addWay(best, 1.2_m, Paving::Lane);
    village_.exits.push_back(best.back());
  }

  bool isOffLanes(vec2 point, float by) const {
    const auto isAway = [&](const auto& any) { return any.distanceTo(point) > by; };
    return std::ranges::all_of(village_.works.ways, isAway) && std::ranges::all_of(village_.works.obstacles, isAway) &&
           std::ranges::all_of(holdings_, isAway, &Holding::plot) && ground_.shoreAt(point) > by + 1_m &&
           ground_.freeboardAt(point) > 20_cm;
  }

  /// Somewhere on a circle round the centre, if there is room.
  void addCentrepiece(const Specimen& specimen, float radius, float foot, float spread) {
    constexpr int kTries = 12;
    const float first = random_.between(0, kTurn);
    for (int attempt = 0; attempt < kTries; ++attempt) {
      const vec2 point = inPlan(heading(first + kTurn * shareOf(attempt, kTries))) * radius;
      const auto isAway = [&](const Pad& pad) { return pad.distanceTo(point) > spread; };
      if (!isOffLanes(point, foot) || !std::ranges::all_of(works().pads, isAway)) continue;
      village_.landmarks.push_back(add(specimen, point, village_.toWater, ground_.heightAt(point)));
      return works().obstacles.push_back({point, village_.toWater, vec2(foot)});
    }
  }

  void addStreetFurniture() {
    constexpr size_t kStepsBetweenLamps = 7;
    const bool hasCross = streets_.cobbled > 20_m && random_.unit() < 0.6f;
    addCentrepiece({hasCross ? Kind::MarketCross : Kind::Well, 0, seed_}, 4.2_m, 1.3_m, 1.5_m);
    if (streets_.hasGreen) addCentrepiece({Kind::Oak, 0, seed_}, 9.5_m, 1.5_m, 5.5_m);
    for (const Lane& lane : streets_.lanes) {
      for (size_t step = 3; step < lane.points.size(); step += kStepsBetweenLamps) {
        const vec2 side =
            sideways(normalize(lane.points[step] - lane.points[step - 1])) * (step % 2 == 0 ? 1.0f : -1.0f);
        const vec2 point = lane.points[step] + side * (lane.halfWidth + 35_cm);
        if (length(point) < village_.extent - 10_m && isOffLanes(point, 15_cm))
          add({Kind::Lamp, 0, seed_}, point, -side, ground_.footingAt(point)).colourVariant = 0;
      }
    }
  }

  uint64_t seed_;
  Random random_;
  Village village_;
  Survey ground_;
  StreetPlan streets_;
  std::vector<Frontage> frontages_;
  std::vector<Holding> holdings_;
};

}  // namespace

Village planVillage(const land::Land& land, const Site& site) { return Planner(land, site).plan(); }

float Village::coppiceAt(vec2 point) const {
  constexpr float kCoppiceRadius = 70_m;
  return coppice ? smoothstep(4_m, -4_m, distance(point, *coppice) - kCoppiceRadius + 16_m * mottle(point / 38_m)) : 0;
}

void Village::shapeWoods(Survey& survey) const {
  constexpr float kAmongHouses = 0.22f;
  const vec2 reach(kMargin + 20_m);
  forEachSampleIn(survey.grid, centre, -reach, reach, [&](int x, int z, vec2 point) {
    float& forest = survey.cover.forest.at(x, z);
    if (coppice && distance(point, *coppice) < 90_m) {
      const float dry =
          smoothstep(3_m, 8_m, survey.shape.shore.at(x, z)) * smoothstep(1_m, 2_m, survey.shape.height.at(x, z));
      forest = std::max(forest, coppiceAt(point) * dry * (1 - survey.cover.rock.at(x, z)));
    }
    forest = blend(kAmongHouses, forest, smoothstep(-5_m, 15_m, length(point) - extent));
  });
}

}  // namespace aleph::scenery
