#pragma once

#include "scenery/layout/tract.h"
#include "scenery/layout/village.h"

namespace aleph::scenery {

/// A field: one cell of a bent lattice.
struct Parcel {
  static constexpr int kSpacing = 80;     ///< Metres, of that lattice.
  static constexpr float kFarthest = 60;  ///< That a parcel, with its effect on the woods, reaches out of its parish.

  int64_t x = 0;
  int64_t z = 0;
  std::array<vec2, 4> corners{};  ///< From `origin`, clockwise from the north-west.
  int openSide = -1;              ///< Where it is one field with the next. Side 0 runs from corner 0 to corner 1.
  Crop crop = Crop::None;
  Vernacular vernacular = Vernacular::TimberAndThatch;
  float tone = 0;

  land::Point origin() const { return {x * kSpacing * land::kUnitsPerMetre, z * kSpacing * land::kUnitsPerMetre}; }
  /// Negative inside.
  float distanceTo(vec2 point) const;
  void mark(Survey& survey) const;
};

/// Those that are farmed. There are more around a village, which may be null.
std::vector<Parcel> planParcels(const land::Land& land, ParishCoord parish, const Village* village);

/// Their hedges and walls, those along the roads through them, and their trees and haystacks.
void addFarmland(const Tract& tract, std::span<const Parcel> parcels, std::vector<Thing>& things);

}  // namespace aleph::scenery
