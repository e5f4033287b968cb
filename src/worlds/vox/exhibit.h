#pragma once

#include "core/position.h"
#include "voxel/model_file.h"

namespace aleph::vox {

inline constexpr Look kOpeningLook{32, -22};

/// The metres of a voxel or a block, in a scene whose longest side is such that light falls on it as on a house.
float unitOf(const voxel::ModelFile& file);

/// A file's models, standing at the origin.
struct Exhibit {
  /// Turns them about the vertical by right angles, if that shows the opening look far more than their front does. A
  /// room that is open on two sides is so seen from the inside.
  Exhibit(const voxel::ModelFile& file, const std::function<bool()>& proceed);

  std::vector<std::vector<voxel::Instance>> frames;
  std::vector<vec3> outline;  ///< Points whose hull holds them all.
  mat3 turn{1};
};

}  // namespace aleph::vox
