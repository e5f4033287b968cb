#pragma once

#include "edit/carving.h"
#include "scenery/buildings/stuffs.h"

namespace aleph::scene {

/// What a fill looks like in the voxels of one lattice. Its courses run on from one chunk to the next.
class Patterns {
 public:
  Patterns(const edit::Lattice& lattice, scenery::Season season);

  /// `facing` is the axis that the surface there is square to.
  voxel::Material at(const edit::Fill& fill, ivec3 cell, int facing) const;
  /// The ground in section, so many metres under its surface. `stuff` is `Stuff::Soil` or `Stuff::Rock`.
  voxel::Material stratumAt(voxel::Stuff stuff, ivec3 cell, float depth) const;
  /// An entry of `soilPalette`, as it looks on a cut.
  const voxel::Material& soil(voxel::MaterialIndex entry) const { return soils_[entry]; }
  /// Wood that is cut across, so many metres from its heart.
  voxel::Material endGrainAt(ivec3 cell, float fromHeart) const;

  /// All that it gives, but for plain colours.
  voxel::Palette materials() const;

 private:
  vec3 pointOf(ivec3 cell) const { return corner_ + (vec3(cell) + 0.5f) * voxel_; }

  float voxel_;
  vec3 corner_;
  scenery::Bond bricks_;
  voxel::Palette built_;
  voxel::Palette soils_;
};

voxel::Stuff stuffOf(const edit::Fill& fill);

/// The fill that is most like a material.
edit::Fill fillLike(const voxel::Material& material);

/// One material that stands for a fill.
voxel::Material sampleOf(const edit::Fill& fill);

}  // namespace aleph::scene
