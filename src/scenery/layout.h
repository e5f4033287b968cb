#pragma once

#include <memory>
#include <vector>

#include "land/land.h"
#include "scenery/catalogue.h"

// Where things stand: a pure function of the land's seed and the place, the same at every scale.
namespace aleph::scenery {

inline constexpr int kMostVariants = 10;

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

/// A model, standing on the land.
struct Thing {
  Specimen specimen;
  int livery = 0;  ///< For `paletteOf`. No two houses of a village share one; a plant has one of a few.
  land::Point place;
  float height = 0;  ///< Of its pivot.
  mat3 rotation{1};  ///< It may be mirrored. Low things lean with the slope.
  float scale = 1;   ///< Multiplies the size of its voxels. At most 1, and exactly 1 for what is built.
};

/// Its points and those of `Pad` are metres from the village's centre, along X and Z.
struct Footpath {
  std::vector<vec2> points;
  float halfWidth = 0;
};

/// A rectangle of level ground.
struct Pad {
  vec2 centre{};
  vec2 front{0, 1};  ///< A unit vector.
  vec2 half{};       ///< Of its sides, across and along `front`.
  float height = 0;
  float skirt = 0;  ///< How far outside it the ground is the land's again.

  /// Negative inside.
  float distanceTo(vec2 point) const;
};

struct Village {
  static constexpr float kRadius = 80;  ///< Metres from the centre. Every pad and path is within it.

  land::Point centre;  ///< Of the green, which is open ground: a place for the camera and the lamp.
  float height = 0;    ///< Of the ground there.
  vec2 toRiver{};      ///< A unit vector, toward the bridge.
  std::vector<Thing> houses;
  Thing bridge;
  std::vector<Footpath> paths;
  std::vector<Pad> pads;  ///< One for each house, then one for each end of the bridge.
};

class VillageAtlas;

/// Copies are cheap and share a cache of villages; any thread may use one. The first call that comes near a village
/// plans it, which takes some milliseconds.
class Layout {
 public:
  /// `variants` of each kind are used, from 1 to `kMostVariants`. Houses and trees keep their places whatever it is.
  Layout(const land::Land& land, int variants);

  const land::Land& land() const { return land_; }
  /// Every model that may be placed, by kind and then by variant. The last is the one lamp, which the layout leaves
  /// to its user.
  std::vector<Specimen> specimens() const;

  /// What shows from afar: trees, houses and the bridge.
  std::vector<Thing> tallThings(Region region) const;
  /// All else: bushes, rocks and patches of plants.
  std::vector<Thing> lowThings(Region region) const;

  /// Null if there is none within about 30 km.
  std::shared_ptr<const Village> villageNearest(land::Point point) const;

  // The ground as villages change it. A sample's value does not depend on the grid that it is part of, except that
  // grids whose samples are more than `kWidestSpacing` metres apart are left as they are.
  static constexpr float kWidestSpacing = 8;

  /// Levels the pads, in the shape of this same grid.
  void level(const land::Grid& grid, land::Shape& shape) const;
  /// Clears each village's glade, and raises the woods around it, in `Cover::forest`.
  void clearGlades(const land::Grid& grid, const land::Shape& shape, land::Cover& cover) const;
  /// From 0 where nobody walks to 1 on the bare earth of a path, with a ragged edge about half a metre wide.
  land::Field wear(const land::Grid& grid) const;
  /// The levelled ground, with all its detail. A grid costs far less for each sample.
  float heightAt(land::Point point) const;

 private:
  land::Land land_;
  int variants_;
  std::shared_ptr<VillageAtlas> atlas_;
};

}  // namespace aleph::scenery
