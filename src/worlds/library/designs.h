#pragma once

#include <functional>

#include "worlds/library/cell.h"
#include "worlds/library/materials.h"

namespace aleph::library {

enum class Role {
  Fabric,   ///< Stands in both halves of a cell, and stops rays.
  Spines,   ///< Likewise, but is never drawn. Its charts are the shelves of two walls, in order.
  Fitting,  ///< Stands once, and casts no shadow. So do the rest.
  Mirror,
  Lectern,
  Lift,
  Guard,
};

/// A piece of a design that is culled and drawn as one, and how to model it in the design's frame.
struct Blueprint {
  Role role = Role::Fabric;
  std::function<void(geometry::MeshBuilder&)> model;
};

std::vector<Blueprint> roomBlueprints();
std::vector<Blueprint> vestibuleBlueprints();

/// The height of a shelf's board. Shelves count from the top.
float shelfHeight(int shelf);

/// Around the book on the lectern, as seen when facing its corner.
inline constexpr geometry::Box kLecternBook{{-0.32f, 1.02f, -kLecternDistance - 0.2f},
                                            {0.32f, 1.3f, -kLecternDistance + 0.2f}};

}  // namespace aleph::library
