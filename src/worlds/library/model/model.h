#pragma once

#include <array>

#include "geometry/bvh.h"
#include "geometry/lightmap_atlas.h"
#include "worlds/library/model/designs.h"

namespace aleph::library {

/// How far each level of detail strays from the true curves, in metres.
inline constexpr std::array kTolerances{0.0012f, 0.005f, 0.028f};
inline constexpr size_t kTracedDetail = 1;

struct Piece {
  Design design = Design::Room;
  Role role = Role::Fabric;
  std::array<geometry::Mesh, kTolerances.size()> details;  ///< Not yet placed in the atlas.
  size_t firstChart = 0;                                   ///< Among the model's.

  const geometry::Mesh& traced() const { return details[kTracedDetail]; }
};

/// Where a ray meets the Library.
struct Strike {
  Cell cell;
  int half = 0;
  float distance = 0;
  bool front = true;
  size_t chart = 0;
  geometry::Vertex point;  ///< In the piece's own frame, without a tangent.
};

/// Both designs as meshes, their lightmap's layout, and the means to trace rays through the whole Library.
class Model {
 public:
  explicit Model(float lightTexelsPerMetre);

  const std::vector<Piece>& pieces() const { return pieces_; }
  /// The first with that role.
  size_t pieceWith(Role role) const;
  const std::vector<geometry::Chart>& charts() const { return charts_; }
  const Piece& pieceOf(size_t chart) const { return pieces_[chartPieces_[chart]]; }
  const geometry::LightmapAtlas& atlas() const { return atlas_; }

  /// The chart of a shelf's spines. Opposite walls share one.
  size_t chartOfShelf(int wall, int shelf) const;
  /// The slot that a ray has struck, if it is a book's.
  std::optional<babel::Slot> slotAt(const Strike& strike) const;

  /// The ray starts inside `from` and is given from its origin. It is followed through a few doorways and shafts.
  std::optional<Strike> trace(Cell from, const geometry::Ray& ray, float reach = geometry::kInfinity) const;

 private:
  struct Face {
    uint32_t chart;
    uint32_t triangle;
    int half;
  };
  struct Solid {
    geometry::Bvh bvh;
    std::vector<Face> faces;
  };

  Solid solidOf(Design design) const;
  Strike strikeOf(Cell cell, const geometry::Ray& inner, const geometry::Bvh::Hit& hit) const;

  std::vector<Piece> pieces_;
  std::vector<geometry::Chart> charts_;
  std::vector<size_t> chartPieces_;
  geometry::LightmapAtlas atlas_;
  std::array<Solid, 2> solids_;  ///< By design.
};

}  // namespace aleph::library
