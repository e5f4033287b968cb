#pragma once

#include "edit/carving.h"
#include "scenery/layout/sculpture.h"
#include "scenery/layout/survey.h"

namespace aleph::scene {

/// What a sculpture makes of an upright lattice, whose origin is over a survey's corner. The function is asked at every
/// fourth cell along each axis. All three must outlive it.
class SculptedLattice {
 public:
  SculptedLattice(const scenery::Sculpture& sculpture, const edit::Lattice& lattice, const scenery::Survey& survey)
      : sculpture_(sculpture), lattice_(lattice), survey_(survey) {}

  /// Gets a block's cells that are under the land. Returns whether it has changed any.
  bool reshape(ivec3 corner, edit::Rows& solid) const;
  /// The corners of a column's blocks that the land's surface or the sculpture's may come within `margin` cells of.
  std::vector<ivec3> blocksNearSurfaces(ivec2 corner, int margin) const;

 private:
  /// In the sculpture, and under the land.
  vec2 depthsAt(vec3 cell) const;

  const scenery::Sculpture& sculpture_;
  const edit::Lattice& lattice_;
  const scenery::Survey& survey_;
};

}  // namespace aleph::scene
