#pragma once

#include "scene/ground/soils.h"

namespace aleph::scene {

/// What lies under one point of the ground: its cover, then soil, then rock.
struct Strata {
  float height = 0;
  voxel::MaterialIndex cover = 0;  ///< An entry of `soilPalette`.
  float bedrock = 0;               ///< Metres down.

  voxel::Stuff stuffAt(float depth) const;
};

/// The strata between the samples of a survey, which must outlive it.
class StrataField {
 public:
  StrataField(const scenery::Survey& survey, uint64_t seed);

  Strata at(vec2 offset, const Plot& plot) const;

 private:
  const scenery::Survey& survey_;
  land::Field bedrock_;
};

}  // namespace aleph::scene
