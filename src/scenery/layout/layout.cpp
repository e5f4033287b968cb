#include "scenery/layout/layout.h"

#include <list>

#include "land/noise.h"
#include "scenery/layout/banks.h"
#include "scenery/layout/roads.h"
#include "scenery/layout/sculpture.h"
#include "scenery/layout/woods.h"

namespace aleph::scenery {
namespace {

Storey storeyOf(Kind kind) {
  return isTall(kind) ? Storey::Tall : categoryOf(kind) == Category::Trifle ? Storey::Trifles : Storey::Low;
}

}  // namespace

const Site* Parish::site() const {
  const std::optional<Site>& site = site_.get([this] { return findSite(land_, coord_); });
  return site ? &*site : nullptr;
}

const Village* Parish::village() const {
  return site() != nullptr ? &village_.get([this] { return planVillage(land_, *site()); }) : nullptr;
}

const std::vector<Parcel>& Parish::parcels() const {
  return parcels_.get([this] { return planParcels(land_, coord_, village()); });
}

const Works& Parish::roads(const std::function<std::shared_ptr<const Parish>(ParishCoord)>& parishAt) const {
  return roads_.get([&] {
    if (site() == nullptr) return Works{coord_.corner()};
    std::array<std::string, kNeighbourSteps.size()> names;
    std::ranges::transform(kNeighbourSteps, names.begin(), [&](ivec2 step) {
      const auto neighbour = parishAt({coord_.x + step.x, coord_.z + step.y});
      return neighbour->site() != nullptr ? neighbour->site()->name : "";
    });
    return planRoads(land_, *village(), names);
  });
}

/// The parishes that were asked for last.
class Layout::Atlas {
 public:
  std::shared_ptr<const Parish> parishAt(const land::Land& land, ParishCoord coord) {
    constexpr size_t kMostKept = 512;
    const std::lock_guard lock(mutex_);
    auto found = std::ranges::find(latestFirst_, coord, &Parish::coord);
    if (found == latestFirst_.end()) found = latestFirst_.insert(found, std::make_shared<Parish>(land, coord));
    latestFirst_.splice(latestFirst_.begin(), latestFirst_, found);
    if (latestFirst_.size() > kMostKept) latestFirst_.pop_back();
    return latestFirst_.front();
  }

 private:
  std::mutex mutex_;
  std::list<std::shared_ptr<const Parish>> latestFirst_;
};

Layout::Layout(const land::Land& land, int variants)
    : land_(land), variants_(variants), atlas_(std::make_shared<Atlas>()) {}

Layout Layout::sculpted(std::shared_ptr<const Sculpture> sculpture) const {
  Layout copy = *this;
  copy.sculpture_ = std::move(sculpture);
  return copy;
}

std::shared_ptr<const Parish> Layout::parishAt(ParishCoord coord) const { return atlas_->parishAt(land_, coord); }

std::vector<std::shared_ptr<const Parish>> Layout::parishesIn(land::Point least, land::Point most, float margin) const {
  std::vector<std::shared_ptr<const Parish>> parishes;
  if (!isSettled()) return parishes;
  const ParishCoord first = ParishCoord::under(least + vec2(-margin)), last = ParishCoord::under(most + vec2(margin));
  for (ParishCoord coord = first; coord.z <= last.z; ++coord.z) {
    for (coord.x = first.x; coord.x <= last.x; ++coord.x) parishes.push_back(parishAt(coord));
  }
  return parishes;
}

const Works& Layout::roadsOf(const Parish& parish) const {
  return parish.roads([this](ParishCoord coord) { return parishAt(coord); });
}

std::vector<const Works*> Layout::worksOf(std::span<const std::shared_ptr<const Parish>> parishes,
                                          bool withRoads) const {
  std::vector<const Works*> works;
  for (const auto& parish : parishes) {
    if (parish->village() == nullptr) continue;
    works.push_back(&parish->village()->works);
    if (withRoads) works.push_back(&roadsOf(*parish));
  }
  return works;
}

std::vector<Site> Layout::sitesNearest(land::Point point, size_t count,
                                       const std::function<bool(const Site&)>& suits) const {
  constexpr int kMostRings = 24;
  const ParishCoord home = ParishCoord::under(point);
  // Parishes are asked in the order of the least distance that their site could have.
  std::vector<std::tuple<float, int, int>> parishes;
  for (int z = -kMostRings; z <= kMostRings && isSettled(); ++z) {
    for (int x = -kMostRings; x <= kMostRings; ++x) {
      const vec2 fromMiddle = abs((vec2(x, z) + 0.5f) * float{ParishCoord::kMetres} - (point - home.corner()));
      parishes.emplace_back(length(glm::max(fromMiddle - (ParishCoord::kMetres / 2.0f - Village::kRadius), 0.0f)), x,
                            z);
    }
  }
  std::ranges::sort(parishes);
  std::vector<Site> nearest;
  const auto distanceTo = [&](const Site& site) { return length(site.centre - point); };
  for (const auto& [least, x, z] : parishes) {
    if (nearest.size() == count && least > distanceTo(nearest.back())) break;
    const auto parish = parishAt({home.x + x, home.z + z});
    if (parish->site() == nullptr || !suits(*parish->site())) continue;
    nearest.insert(std::ranges::upper_bound(nearest, distanceTo(*parish->site()), {}, distanceTo), *parish->site());
    if (nearest.size() > count) nearest.pop_back();
  }
  return nearest;
}

std::shared_ptr<const Village> Layout::villageOn(const Site& site) const {
  const auto parish = parishAt(ParishCoord::under(site.centre));
  return {parish, parish->village()};
}

std::shared_ptr<const Village> Layout::riverVillageNearest(land::Point point) const {
  const std::vector<Site> sites =
      sitesNearest(point, 1, [](const Site& site) { return site.setting == Setting::River; });
  return sites.empty() ? nullptr : villageOn(sites.front());
}

Survey Layout::survey(const land::Grid& grid) const {
  Survey survey(land_, grid);
  if (isBare()) survey.cover.forest = land::Field(grid);
  if (isBare() || grid.spacing() > kCoarsestWithVillages) return survey;
  const land::Grid wider = grid.grown(ivec2(1), ivec2(1));
  shapeBanks(land_.seed(), wider, survey.shape);
  coverBanks(land_.seed(), survey);
  openClearings(land_.seed(), survey);
  const land::Point least = wider.pointOf(wider.first.x, wider.first.y),
                    most = wider.pointOf(wider.end().x, wider.end().y);
  const auto parishes = parishesIn(least, most, Parcel::kFarthest);
  const vec2 half = (most - least) / 2.0f;
  const auto isNear = [&](land::Point point, float reach) {
    return distanceToRectangle(point - least - half, half) < reach;
  };
  for (const auto& parish : parishes) {
    if (const Village* village = parish->village(); village != nullptr && isNear(village->centre, 2 * Site::kMargin))
      village->shapeWoods(survey);
  }
  for (const auto& parish : parishes) {
    for (const Parcel& parcel : parish->parcels()) {
      if (isNear(parcel.origin() + vec2(Parcel::kSpacing / 2.0f), 2 * Parcel::kSpacing)) parcel.mark(survey);
    }
  }
  for (const Works* works : worksOf(parishes, grid.spacing() <= kCoarsestWithRoads)) {
    works->level(wider, survey.shape);
    works->mark(survey);
  }
  return survey;
}

land::Spot Layout::spotAt(land::Point point) const {
  const land::Grid grid{.corner = point, .span = 1};
  land::Shape shape = land_.shape(grid);
  if (!isBare()) shapeBanks(land_.seed(), grid, shape);
  const auto parishes = parishesIn(point, point);
  for (const Works* works : worksOf(parishes, true)) works->level(grid, shape);
  return {shape.height.at(0, 0), shape.water.at(0, 0), shape.shore.at(0, 0)};
}

std::vector<Thing> Layout::thingsOn(const Survey& survey, float side, Storey storey, bool isExact) const {
  constexpr float kTractReach =
      0.71f * Region::kMetres + 9_m;  // From its middle to what a crown in its corner could touch.
  std::vector<Thing> things;
  if (isBare()) return things;
  const land::Point corner = survey.grid.corner;
  const auto parishes = parishesIn(corner, corner + vec2(side), Parcel::kFarthest);
  const std::vector<const Works*> built = worksOf(parishes, survey.grid.spacing() <= kCoarsestWithRoads);
  const land::Field moods = storey == Storey::Tall ? treeMoodsOn(land_, survey.grid)
                                                   : land::noise(hashOf(land_.seed(), 1), 17_m, survey.grid);
  const auto heightAt = [&](vec2 point) { return isExact ? spotAt(corner + point).height : survey.heightAt(point); };
  const Region first = Region::under(corner), last = Region::under(corner + vec2(side - 1_mm));
  for (Region region = first; region.z <= last.z; ++region.z) {
    for (region.x = first.x; region.x <= last.x; ++region.x) {
      const vec2 low = region.corner() - corner, middle = low + Region::kMetres / 2.0f;
      Tract tract{survey,   glm::max(low, 0.0f), glm::min(low + float{Region::kMetres}, side),
                  {corner}, land_.seed(),        variants_,
                  heightAt};
      for (const Works* works : built) tract.works.absorb(*works, middle, kTractReach);
      if (storey != Storey::Tall) {
        (storey == Storey::Low ? scatterUndergrowth : scatterTrifles)(tract, region.corner(), moods, things);
        continue;
      }
      scatterTrees(tract, region.corner(), moods, things);
      std::vector<Parcel> parcels;
      for (const auto& parish : parishes) {
        std::ranges::copy_if(parish->parcels(), std::back_inserter(parcels), [&](const Parcel& parcel) {
          const vec2 point = (corner + middle) - parcel.origin();
          return length(point) < 3 * Parcel::kSpacing && parcel.distanceTo(point) < kTractReach;
        });
      }
      addFarmland(tract, parcels, things);
    }
  }
  for (const Works* works : built) {
    for (const Thing& thing : works->things) {
      const vec2 point = thing.place - corner;
      if (std::min(point.x, point.y) < 0 || std::max(point.x, point.y) >= side) continue;
      if (storeyOf(thing.specimen.kind) == storey) things.push_back(thing);
    }
  }
  if (!sculpture_) return things;
  std::erase_if(things, [&](const Thing& thing) {
    const auto depthAt = [&](float rise) { return sculpture_->at(thing.place.at(thing.height + rise), thing.height); };
    return depthAt(-0.5_m) < 0.3_m || depthAt(0.5_m) > -0.3_m;
  });
  return things;
}

std::vector<Thing> Layout::builtNear(land::Point point, float radius) const {
  std::vector<Thing> things;
  const auto parishes = parishesIn(point, point, radius);
  for (const Works* works : worksOf(parishes, true)) {
    std::ranges::copy_if(works->things, std::back_inserter(things),
                         [&](const Thing& thing) { return length(thing.place - point) <= radius; });
  }
  return things;
}

std::vector<Thing> Layout::thingsIn(Region region, Storey storey) const {
  const bool isTall = storey == Storey::Tall;
  return thingsOn(survey(isTall ? exactGrid(region.corner(), 2_m, -2, 34) : exactGrid(region.corner(), 80_cm, -3, 83)),
                  Region::kMetres, storey, isTall);
}

std::vector<Thing> Layout::tallThingsOn(const Survey& survey, float side) const {
  return thingsOn(survey, side, Storey::Tall, false);
}

}  // namespace aleph::scenery
