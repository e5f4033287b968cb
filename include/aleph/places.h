#pragma once

#include <string>
#include <vector>

#include "aleph/land.h"

// What people have made of Aleph's land. Land of your own shape has no villages.
namespace aleph {

struct Village {
  std::string name;
  double x = 0;  ///< Of its centre, in metres.
  double z = 0;
  int houses = 0;
  std::string link;  ///< Opens its best view in the valley.
};

inline constexpr int kMostVillages = 500;

/// The nearest first. There may be fewer than `count`, since it looks no farther than about 30 km. Throws InputError
/// for a count outside 1 to `kMostVillages`, or beyond 10^15 from the origin.
std::vector<Village> villagesNear(const Land& land, double x = 0, double z = 0, int count = 10);

/// The land as the valley shows it, to sample or to export: levelled under buildings, with its woods as people have
/// left them, and `Ground::Gravel` on its roads and paths. Samples over 8 m apart miss the roads, and over 21 m all the
/// rest.
Land builtOn(const Land& land);

}  // namespace aleph
