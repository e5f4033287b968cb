#pragma once

#include "scenery/layout/site.h"
#include "scenery/layout/works.h"

namespace aleph::scenery {

/// What is built on a site: a village, a lone farm or a ruin. Points are metres from its centre, along X and Z.
struct Village : Site {
  static constexpr int kRadius = 120;  ///< All its works are within it.

  Works works;
  std::vector<Thing> buildings;  ///< They are among the works' things too.
  float extent = 0;              ///< From the centre to the farthest plot.
  std::vector<vec2> exits;       ///< The ends of the lanes that lead out.
  std::vector<Thing> landmarks;  ///< The finest first.
  std::optional<vec2> coppice;   ///< The middle of the wood that it keeps.

  int houses() const {
    return static_cast<int>(
        std::ranges::count_if(buildings, isHouse, [](const Thing& any) { return any.specimen.kind; }));
  }
  /// Thins the woods among its houses, and raises its coppice.
  void shapeWoods(Survey& survey) const;
  /// From 1 in the coppice to 0 outside it.
  float coppiceAt(vec2 point) const;
};

/// Takes a few milliseconds.
Village planVillage(const land::Land& land, const Site& site);

struct Lane {
  std::vector<vec2> points;
  float halfWidth = 1.5_m;
  bool hasInnerSide = true;  ///< Round a green or a square, only the outside is built on.
};

/// The bones of a village.
struct StreetPlan {
  std::vector<Lane> lanes;
  float cobbled = 0;      ///< Lanes are paved this far from the centre.
  float frontGarden = 0;  ///< The usual depth,
  float sideGarden = 0;   ///< and width.
  bool hasGreen = false;
};

/// Also adds the green, the square and the river's crossing to the works.
StreetPlan layLanes(Village& village, const Survey& ground, uint64_t seed, Random& random);

/// A building with its ground.
struct Holding {
  Pad plot, pad;
  Thing building;
  Stretch path;  ///< From its door to its lane.
};

/// Fences a building's plot, and fills its garden. `ground` has been levelled.
void furnish(Village& village, const Survey& ground, const Holding& holding, Random& random);

}  // namespace aleph::scenery
