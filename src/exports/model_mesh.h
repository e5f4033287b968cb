#pragma once

#include <string>

#include "voxel/instance.h"

namespace aleph::exports {

enum class Finishes {
  Matte,  ///< One mesh.
  Own,    ///< One for each kind of glass, metal and glow.
};

/// Writes a glTF binary of a model's bare faces, in metres, with its colours on the vertices.
void writeFaces(const voxel::Instance& instance, const std::string& path, Finishes finishes = Finishes::Matte);

}  // namespace aleph::exports
