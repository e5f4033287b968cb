#pragma once

#include <memory>

#include "scenery/layout/parish.h"

// Where things stand: a pure function of the land's seed and the place, the same at every scale.
namespace aleph::scenery {

struct Sculpture;

/// A square of the map, counted from the origin. A thing belongs to the one that holds its pivot.
struct Region {
  static constexpr int kMetres = 64;
  static constexpr int64_t kUnits = kMetres * land::kUnitsPerMetre;

  int64_t x = 0;
  int64_t z = 0;

  static Region under(land::Point point) { return {floorDiv(point.x, kUnits), floorDiv(point.z, kUnits)}; }
  land::Point corner() const { return {x * kUnits, z * kUnits}; }
  auto operator<=>(const Region&) const = default;
};

/// The things of a region, by how far off they show.
enum class Storey {
  Tall,     ///< Trees, buildings, bridges and hedges.
  Low,      ///< Bushes, saplings, rocks, patches of plants, and what is in gardens.
  Trifles,  ///< Tufts, mushrooms, and the letters of signs.
};

/// Copies are cheap and share a cache of parishes; any thread may use one. The first call that comes near a parish
/// plans it, which takes some milliseconds.
class Layout {
 public:
  static constexpr int kUsualVariants = 3;

  /// Up to `variants` of each plant and rock are used, from 1 to `kMostVariants`. What is built does not depend on it.
  Layout(const land::Land& land, int variants);

  /// The land as it is: no village, no wood, and nothing that stands on it.
  static Layout bare(const land::Land& land) { return {land, 0}; }

  /// The same, with a program's volume. What that leaves no footing for is left out.
  Layout sculpted(std::shared_ptr<const Sculpture> sculpture) const;
  /// Null if it has none.
  const Sculpture* sculpture() const { return sculpture_.get(); }

  const land::Land& land() const { return land_; }
  int variants() const { return variants_; }
  bool isBare() const { return variants_ == 0; }
  /// Nobody lives on land of a program's own shape.
  bool isSettled() const { return !isBare() && !land_.hasOwnShape(); }

  std::vector<Thing> thingsIn(Region region, Storey storey) const;
  /// Only what villages and roads have within so many metres of a point, for a small part of the cost.
  std::vector<Thing> builtNear(land::Point point, float radius) const;
  /// Nearly the same tall things, for a small part of the cost, on a square from the corner of a coarse survey.
  std::vector<Thing> tallThingsOn(const Survey& survey, float side) const;

  std::shared_ptr<const Parish> parishAt(ParishCoord coord) const;
  /// Those that come within `margin` metres of a rectangle, row by row.
  std::vector<std::shared_ptr<const Parish>> parishesIn(land::Point least, land::Point most, float margin = 0) const;
  const Works& roadsOf(const Parish& parish) const;

  /// Up to `count` sites that `suits` takes, the nearest first, within about 30 km.
  std::vector<Site> sitesNearest(land::Point point, size_t count, const std::function<bool(const Site&)>& suits) const;
  std::shared_ptr<const Village> villageOn(const Site& site) const;
  /// A world opens at the one nearest the origin. Null if there is none within about 30 km.
  std::shared_ptr<const Village> riverVillageNearest(land::Point point) const;

  /// Metres between samples. A coarser grid spans more parishes than are worth planning, and leaves out their villages
  /// and fields, or their roads.
  static constexpr float kCoarsestWithVillages = 21;
  static constexpr float kCoarsestWithRoads = 8.1f;
  /// The ground as rivers and people have changed it.
  Survey survey(const land::Grid& grid) const;
  /// The same for one point, with all its detail. A grid costs far less for each sample.
  land::Spot spotAt(land::Point point) const;

 private:
  class Atlas;

  /// The villages' works, and perhaps the roads'. They live as long as the parishes.
  std::vector<const Works*> worksOf(std::span<const std::shared_ptr<const Parish>> parishes, bool withRoads) const;
  /// `isExact` says whether each tree should take its height from the land, and not from the survey.
  std::vector<Thing> thingsOn(const Survey& survey, float side, Storey storey, bool isExact) const;

  land::Land land_;
  int variants_;
  std::shared_ptr<Atlas> atlas_;
  std::shared_ptr<const Sculpture> sculpture_;
};

}  // namespace aleph::scenery
