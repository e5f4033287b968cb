#pragma once

#include <optional>
#include <string>

#include "scenery/catalogue.h"
#include "scenery/layout/survey.h"

namespace aleph::scenery {

/// A square of the map, counted from the origin. Each has at most one village or farm, which stays inside it.
struct ParishCoord {
  static constexpr int kMetres = 1280;
  static constexpr int64_t kUnits = kMetres * land::kUnitsPerMetre;

  int64_t x = 0;
  int64_t z = 0;

  static ParishCoord under(land::Point point) { return {floorDiv(point.x, kUnits), floorDiv(point.z, kUnits)}; }
  land::Point corner() const { return {x * kUnits, z * kUnits}; }
  auto operator<=>(const ParishCoord&) const = default;
};

enum class Setting : uint8_t { River, Lake, Slope, Plain, Farm, Ruin };

/// Where people have settled.
struct Site {
  static constexpr float kMargin = 237;     ///< Metres, at least, from the centre to the parish's edge.
  static constexpr float kToCrossing = 36;  ///< Metres from a river village's centre to the middle of its river.

  Setting setting = Setting::River;
  land::Point centre;  ///< Open ground: a place for the camera and the lamp.
  float height = 0;    ///< Of the land there.
  vec2 toWater{0, 1};  ///< A unit vector, toward the crossing, the lake or the foot of the hill.
  Vernacular vernacular = Vernacular::TimberAndThatch;
  std::string name;

  bool isVillage() const { return setting < Setting::Farm; }
};

/// Links lead to these sites, so this never changes. It gives no vernacular and no name.
std::optional<Site> findRiverSite(const land::Land& land, ParishCoord parish);

/// A river's if the parish has one; else a lake's shore, a slope, the plain, or room for a farm. Takes a millisecond or
/// two.
std::optional<Site> findSite(const land::Land& land, ParishCoord parish);

/// A parish and a little more, with samples 40 m apart.
Survey overviewOf(const land::Land& land, ParishCoord parish);
Vernacular vernacularOf(const land::Land& land, ParishCoord parish, const Survey& overview);

/// Of letters and spaces. No two within 10 km begin alike.
std::string nameFor(uint64_t seed, ParishCoord parish, const Site& site);

}  // namespace aleph::scenery
