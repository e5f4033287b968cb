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

/// The least range, in whole metres, that holds all of an area.
HeightRange heightRangeOf(const Land& land, const Area& area, const OnProgress& onProgress = {});

inline constexpr double kMostBuiltExtent = 8192;

/// Writes a .png, .r16 or .exr file, by the path's ending, and beside it maps of the water, the ground, the normals and
/// the splat weights, and NAME.json. For land from `builtOn`, up to `kMostBuiltExtent`, it also lists what stands
/// there. Returns the lowest and the highest sample, which a 16-bit file has cut off if they are outside `range`.
HeightRange exportHeightmap(const Land& land, const Area& area, const std::string& path, HeightRange range = {},
                            const OnProgress& onProgress = {});

inline constexpr int kMostMeshResolution = 4097;

/// Writes a glTF binary of the ground, with normals, colours and UVs, and of the water. The area's middle is its
/// origin.
void exportMesh(const Land& land, const Area& area, const std::string& path, const OnProgress& onProgress = {});

inline constexpr int kMostTextureSide = 8192;

/// The same, with a colour texture of so many pixels a side in place of the vertices' colours.
void exportTexturedMesh(const Land& land, const Area& area, int textureSide, const std::string& path,
                        const OnProgress& onProgress = {});

/// Writes a glTF binary of a model's faces, in metres, with its colours on the vertices.
void exportModel(const Model& model, const std::string& path);

inline constexpr int kMostMapResolution = 4096;

/// Writes a .png of the map that the valley and the terrain show, `resolution` pixels a side. It is made in memory.
void exportMap(const Land& land, const Area& area, const std::string& path, const OnProgress& onProgress = {});

inline constexpr int kMostValleyResolution = 2048;
inline constexpr double kMostValleyExtent = 512;

/// Writes a MagicaVoxel file of the ground and all that stands on it, `resolution` voxels a side. The ground at the
/// area's middle is its origin. It is made in memory: a few hundred megabytes for the largest.
void exportValley(const Land& land, const Area& area, const std::string& path, Season season = Season::Summer,
                  const OnProgress& onProgress = {});

}  // namespace aleph
