#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

#include "voxel/model.h"
#include "voxel/palette.h"

// The generators. Lengths are metres, Y is up, and a model's front looks along +Z. Its pivot is point zero of its
// grid: on the ground, under the middle of the trunk, the walls or the patch.
namespace aleph::scenery {

// clang-format off
/// A kind's number seeds its models, so new ones go at the end.
enum class Kind : uint8_t {
  Oak, Birch, Spruce, Cottage, Farmhouse, BrickHouse, Bush, Bramble, Grass, Flowers, Fern,
  Boulder, MossyRock, Pebbles, Outcrop, Bridge, Lamp,
  Willow, Pine, Poplar, AppleTree,
  BrickCottage, StoneHouse, Chalet, Inn, Mill, Church, Barn, Shed, Ruin,
  StoneBridge, PackhorseBridge, Jetty, Boat, MillWheel, Well, MarketCross, Gravestone,
  Hedge, StoneWall, Fence, Gate, Vegetables, Cart, Washing, Haystack,
  Signpost, Fingerboard, Letter,
  FallenTrunk, Stump, Mushrooms, Reeds, Tufts,
};
// clang-format on
inline constexpr int kKinds = static_cast<int>(Kind::Tufts) + 1;

/// From what shows farthest to what shows only close by.
enum class Category : uint8_t {
  Tree,
  House,
  Building,   ///< One of those that a village has few of. Its variant is its `Vernacular`.
  Structure,  ///< A bridge, a hedge, a haystack.
  Prop,       ///< A bush, a rock, a cart.
  Patch,      ///< Of low plants.
  Trifle,
};

Category categoryOf(Kind kind);
inline bool isTree(Kind kind) { return categoryOf(kind) == Category::Tree; }
inline bool isHouse(Kind kind) { return categoryOf(kind) == Category::House; }
inline bool isBuilding(Kind kind) { return isHouse(kind) || categoryOf(kind) == Category::Building; }
/// Whether it shows from afar.
inline bool isTall(Kind kind) { return categoryOf(kind) <= Category::Structure; }

/// What a region builds with.
enum class Vernacular : uint8_t { TimberAndThatch, Brick, StoneAndSlate };
inline constexpr int kVernaculars = 3;

inline constexpr int kMostVariants = 10;
inline constexpr int kHouseStyles = 6;  ///< The variants of each kind of house that villages have.
/// How many there are: for `Kind::Letter`, one for each from A to Z.
inline int variantsOf(Kind kind) { return kind == Kind::Letter ? 26 : kMostVariants; }

/// In lower case with hyphens, such as "mossy-rock".
std::string_view nameOf(Kind kind);

enum class Season : uint8_t { Spring, Summer, Autumn, Winter };

/// For a name in lower case that is one of the four.
Season seasonNamed(std::string_view name);

/// Names one design, which has no resolution.
struct Specimen {
  Kind kind = Kind::Oak;
  int variant = 0;  ///< From 0.
  uint64_t seed = 0;
  bool isIndoors = false;  ///< A building's floors, stairs and inner walls, in place of what shows from outside.

  auto operator<=>(const Specimen&) const = default;
};

/// What a layout needs to know of a design. It is the same at every scale and in every season.
struct Measures {
  vec2 reach{};      ///< Nothing is further from the pivot along X and Z: no twig, eave or doorstep.
  float height = 0;  ///< Nothing is higher.
  float depth = 0;   ///< How far roots, a plinth or piles go below the pivot, so that nothing floats on a slope.
  /// Half the sides of what stops a walker: a trunk (its radius), walls, a rock. Zero for a soft plant. For a bridge,
  /// half the deck's width and half its span.
  vec2 footprint{};
  vec2 door{};           ///< Of a house: the ground in front of its doorstep, as X and Z.
  float deckHeight = 0;  ///< Of a bridge, at its middle. The deck is a parabola along Z that ends at height 0.
  vec3 flame{};          ///< Of a lamp.
};

/// Takes about a microsecond.
Measures measure(const Specimen& specimen);

/// What can be told of a tall thing from afar.
struct Silhouette {
  /// The lowest and the highest of it over a point of its plan. Nothing is there unless the second is the greater.
  std::function<vec2(vec2)> heightsAt;
  voxel::MaterialIndex above = 0;  ///< Entries of its palette.
  voxel::MaterialIndex side = 0;
  float density = 1;  ///< The share of it that hides what is behind.
};

Silhouette silhouetteOf(const Specimen& specimen, Season season);

/// Is called every few milliseconds, and cancels the work by returning false. It may be empty.
using Proceed = std::function<bool()>;

/// A model of this scale is also a thing's *body*: it has a core, and queries meet it at any `--vpm`.
inline constexpr int kBodyVoxelsPerMetre = 10;

/// The same bytes on every platform, or nothing if it was cancelled. Only `Season::Winter` changes a shape.
std::optional<voxel::Model> generate(const Specimen& specimen, int voxelsPerMetre, Season season,
                                     const Proceed& proceed = {});

/// For every scale. As `glow` goes from 0 to 1, a lamp and some of a house's windows light up. Each `colourVariant`
/// gives a house other paint and other lit rooms, and a plant another tint.
voxel::Palette paletteOf(const Specimen& specimen, Season season, float glow = 0, int colourVariant = 0);

}  // namespace aleph::scenery
