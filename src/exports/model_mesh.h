#pragma once

#include <string>

#include "voxel/instance.h"

namespace aleph::exports {

/// Writes a glTF binary of a model's bare faces, in metres, with its colours on the vertices.
void writeFaces(const voxel::Instance& instance, const std::string& path);

}  // namespace aleph::exports
