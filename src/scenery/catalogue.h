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
  Furniture,
};
// clang-format on
inline constexpr int kKinds = static_cast<int>(Kind::Furniture) + 1;

// clang-format off
/// The variants of `Kind::Furniture`. Each has its back toward -Z.
enum class Piece : uint8_t {
  Hearth, Table, Chair, Dresser, Bed, Chest, Rug, Shelves, Candlestick, Cask,
  Bar, Pew, Altar, Millstones, Sacks, Hay, Wardrobe, Picture, Pans, Logs, BookShelf,
};
// clang-format on
inline constexpr int kFurniturePieces = static_cast<int>(Piece::BookShelf) + 1;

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
inline int variantsOf(Kind kind) {
  return kind == Kind::Letter ? 26 : kind == Kind::Furniture ? kFurniturePieces : kMostVariants;
}

/// In lower case with hyphens, such as "mossy-rock".
std::string_view nameOf(Kind kind);

enum class Season : uint8_t { Spring, Summer, Autumn, Winter };

/// For a name in lower case that is one of the four.
Season seasonNamed(std::string_view name);

/// A thing that has something to move is shown in parts.
enum class Part : uint8_t {
  Whole,    ///< All that shows from outside.
  Fixed,    ///< The same, without what moves.
  Moving,   ///< A door's leaf, or the washing on a line. Its pivot is the thing's `hinge`.
  Indoors,  ///< A building's floors, stairs and inner walls.
};

/// Names one design, which has no resolution.
struct Specimen {
  Kind kind = Kind::Oak;
  int variant = 0;  ///< From 0.
  uint64_t seed = 0;
  Part part = Part::Whole;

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
  vec2 door{};                  ///< Of a house: the ground in front of its doorstep, as X and Z.
  float deckHeight = 0;         ///< Of a bridge, at its middle. The deck is a parabola along Z that ends at height 0.
  vec3 flame{};                 ///< Of a lamp, a fire or a candle.
  vec3 hinge{};                 ///< Of the part that moves, if there is one.
  vec2 roomsFrom{}, roomsTo{};  ///< Of a building, the corners of the rectangle around its rooms.
  vec3 flue{};                  ///< The top of a chimney, if there is one.
};

/// Takes about a microsecond.
Measures measure(const Specimen& specimen);

/// How far it leans in a wind of strength 1, in metres for each metre above its pivot.
float flexOf(const Specimen& specimen);
inline constexpr float kStrongestWind = 2.5f;  ///< Nothing leans further than in this.

/// A piece of furniture, in its building's own space.
struct Furnishing {
  Piece piece = Piece::Table;
  vec3 position{};
  vec2 front{0, 1};
};

struct Interior {
  std::vector<Furnishing> furniture;
  /// Free floor, point by point, from inside the door to the head of the first stair. Without one, to the room's
  /// middle.
  std::vector<vec3> route;
};

/// For a building. Each `household` furnishes it differently.
Interior interiorOf(const Specimen& specimen, uint64_t household, bool hasBook);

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

/// Turns the panes of a building's palette, which are painted to look right from afar, into clear glass.
void clearPanes(voxel::Palette& palette);

}  // namespace aleph::scenery
