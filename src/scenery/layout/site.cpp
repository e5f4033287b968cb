#include "scenery/layout/site.h"

#include "scenery/drawing/maths.h"

namespace aleph::scenery {
namespace {

constexpr int kOverviewSpacing = 40;
constexpr int kOverviewSteps = ParishCoord::kMetres / kOverviewSpacing;

/// How well a point suits a setting, and which way a village there would look. It does not suit unless `merit` is above
/// 0.
struct Prospect {
  float merit = 0;
  vec2 toWater{0, 1};
};

Prospect byALake(const Survey& land, vec2 point) {
  constexpr float kToShore = 42_m;
  constexpr float kLeastRadius = 30_m;
  const vec2 downhill = land.downhillAt(point, 30_m);
  const bool isByPool = land.valueAt(land.shape.halfWidth, point) > kLeastRadius;
  const vec2 toWater = isByPool ? land.toShoreAt(point, 20_m) : normalize(downhill + 1e-6f);
  const bool isOnShore = land.freeboardAt(point + toWater * (kToShore - 18_m)) > 10_cm &&
                         land.freeboardAt(point + toWater * (kToShore + 22_m)) < -30_cm &&
                         land.freeboardAt(point + toWater * (kToShore + 50_m)) < -30_cm;
  return {isOnShore ? 1 - length(downhill) / 0.2f : 0, toWater};
}

Prospect prospectOf(Setting setting, const Survey& land, vec2 point) {
  constexpr float kHighest = 720_m;
  if (land.heightAt(point) > kHighest || land.freeboardAt(point) < 60_cm || land.shoreAt(point) < 25_m) return {};
  if (setting == Setting::Lake) return byALake(land, point);
  const vec2 downhill = land.downhillAt(point, 30_m);
  float unevenness = 0;
  for (const vec3 side : kSides) {
    const vec2 near = point + inPlan(side) * 45_m;
    if (land.shoreAt(near) < 20_m || land.heightAt(near) < 1_m) return {};
    unevenness = std::max(unevenness, distance(land.downhillAt(near, 20_m), downhill));
  }
  const float best = setting == Setting::Slope ? 0.14f : 0, tolerance = setting >= Setting::Farm ? 0.25f : 0.1f;
  return {1 - (std::abs(length(downhill) - best) + unevenness / 2) / tolerance, normalize(downhill + 1e-6f)};
}

/// The overview does not show hummocks and gullies, among which no lane could run.
bool hasRoomToBuild(const land::Land& land, land::Point centre, Setting setting) {
  constexpr float kSpacing = 6_m, kSteepest = 0.27f, kGentleShare = 0.7f;
  const int reach = setting >= Setting::Farm ? 3 : 6;
  const Survey ground(land, exactGrid(centre, kSpacing, -reach - 1, reach + 1));
  int gentle = 0;
  for (int z = -reach; z <= reach; ++z) {
    for (int x = -reach; x <= reach; ++x)
      gentle += length(ground.downhillAt(vec2(x, z) * kSpacing, kSpacing / 2)) < kSteepest ? 1 : 0;
  }
  return ground.freeboardAt({}) > 50_cm && shareOf(gentle, (2 * reach + 1) * (2 * reach + 1)) > kGentleShare;
}

std::optional<Site> bestFor(Setting setting, const land::Land& land, const Survey& overview) {
  constexpr int kMargin = static_cast<int>(Site::kMargin) / kOverviewSpacing + 1;
  constexpr size_t kMostVisits = 5;
  std::vector<std::pair<float, Site>> candidates;
  for (int z = kMargin; z <= kOverviewSteps - kMargin; ++z) {
    for (int x = kMargin; x <= kOverviewSteps - kMargin; ++x) {
      const Prospect prospect = prospectOf(setting, overview, vec2(x, z) * float{kOverviewSpacing});
      const land::Point centre = overview.grid.pointOf(x, z);
      if (prospect.merit <= 0) continue;
      candidates.push_back({prospect.merit * (0.5f + unitFloat(hashOf(land.seed(), centre.x, centre.z))),
                            {setting, centre, 0, prospect.toWater}});
    }
  }
  std::ranges::stable_sort(candidates, std::greater(), [](const auto& candidate) { return candidate.first; });
  candidates.resize(std::min(candidates.size(), kMostVisits));
  for (auto& [merit, site] : candidates) {
    if (!hasRoomToBuild(land, site.centre, setting)) continue;
    site.height = land.at(site.centre).height;
    return site;
  }
  return std::nullopt;
}

}  // namespace

Survey overviewOf(const land::Land& land, ParishCoord parish) {
  return {land, coarseGrid(parish.corner(), kOverviewSpacing, -2, kOverviewSteps + 2)};
}

Vernacular vernacularOf(const land::Land& land, ParishCoord parish, const Survey& overview) {
  constexpr float kHills = 120_m;
  constexpr int kParishesARegion = 3;
  float lowest = INFINITY, highest = 0;
  for (int z = 0; z <= kOverviewSteps; z += 4) {
    for (int x = 0; x <= kOverviewSteps; x += 4) {
      lowest = std::min(lowest, overview.shape.height.at(x, z));
      highest = std::max(highest, overview.shape.height.at(x, z));
    }
  }
  const float chance =
      unitFloat(hashOf(land.seed(), floorDiv(parish.x, kParishesARegion), floorDiv(parish.z, kParishesARegion), 7));
  if (blend(lowest, highest, 0.25f) > kHills * (0.4f + chance)) return Vernacular::StoneAndSlate;
  return fraction(8 * chance) < 0.55f ? Vernacular::TimberAndThatch : Vernacular::Brick;
}

std::optional<Site> findSite(const land::Land& land, ParishCoord parish) {
  constexpr std::pair<Setting, float> kOdds[] = {{Setting::Lake, 0.8f},
                                                 {Setting::Slope, 0.5f},
                                                 {Setting::Plain, 0.3f},
                                                 {Setting::Ruin, 0.22f},
                                                 {Setting::Farm, 1}};
  const Survey overview = overviewOf(land, parish);
  std::optional<Site> site = findRiverSite(land, parish);
  Random random(hashOf(land.seed(), parish.x, parish.z, 8));
  for (const auto& [setting, odds] : kOdds) {
    if (!site && random.unit() < odds) site = bestFor(setting, land, overview);
  }
  if (!site) return std::nullopt;
  site->vernacular = vernacularOf(land, parish, overview);
  site->name = nameFor(land.seed(), parish, *site);
  return site;
}

}  // namespace aleph::scenery
