#pragma once

#include <functional>
#include <string>

#include "aleph/generators.h"
#include "aleph/land.h"

// Takes land out to other programs; docs/export.md describes the files. Each is written whole or not at all. A bad area
// or path throws InputError. Maps and meshes take memory for a few rows, however many there are.
namespace aleph {

/// Is told how much is done, from 0 to 1. It may throw to cancel.
using OnProgress = std::function<void(double share)>;

/// The heights that a 16-bit file's 0 and 65,535 stand for, in metres.
struct HeightRange {
  double least = -256;
  double most = 3840;
};

/// Writes a .png, .r16 or .exr file, by the path's ending, and beside it NAME-water.png, NAME-ground.png and NAME.json.
/// Returns the lowest and the highest sample, which a 16-bit file has cut off if they are outside `range`.
HeightRange exportHeightmap(const Land& land, const Area& area, const std::string& path, HeightRange range = {},
                            const OnProgress& onProgress = {});

inline constexpr int kMostMeshResolution = 4097;

/// Writes a glTF binary of the ground, with normals and colours, and of the water. The area's middle is its origin.
void exportMesh(const Land& land, const Area& area, const std::string& path, const OnProgress& onProgress = {});

inline constexpr int kMostValleyResolution = 2048;
inline constexpr double kMostValleyExtent = 512;

/// Writes a MagicaVoxel file of the ground and all that stands on it, `resolution` voxels a side. The ground at the
/// area's middle is its origin. It is made in memory: a few hundred megabytes for the largest.
void exportValley(const Land& land, const Area& area, const std::string& path, Season season = Season::Summer,
                  const OnProgress& onProgress = {});

}  // namespace aleph
