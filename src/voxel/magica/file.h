#pragma once

#include <array>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/math.h"
#include "voxel/palette.h"

// MagicaVoxel's .vox files, in their own axes: Z is up.
namespace aleph::voxel::magica {

inline constexpr size_t kMostFileBytes = size_t{512} << 20;
inline constexpr int kMostShapeSide = 2048;  ///< A voxel's coordinates are bytes, but some programs state more.
inline constexpr size_t kMostInstances = 1'000'000;
inline constexpr int kMostFrames = 10'000;
inline constexpr size_t kMostAnimatedInstances = 1'000'000;  ///< Over all frames.
inline constexpr int kMostNesting = 256;
inline constexpr int kMostCoordinate = 1 << 20;

struct Voxel {
  uint8_t x, y, z;
  MaterialIndex colour;
};

/// What the format calls a model.
struct Shape {
  ivec3 size{};
  std::vector<Voxel> voxels;
};

/// Turns or mirrors by right angles, then moves.
struct Transform {
  std::array<ivec3, 3> axes{ivec3(1, 0, 0), ivec3(0, 1, 0), ivec3(0, 0, 1)};  ///< Where X, Y and Z go.
  ivec3 offset{};

  ivec3 turn(ivec3 vector) const { return axes[0] * vector.x + axes[1] * vector.y + axes[2] * vector.z; }
  ivec3 apply(ivec3 point) const { return turn(point) + offset; }
  /// The cell that a voxel comes to fill.
  ivec3 cellOf(Voxel voxel) const {
    const ivec3 corner(voxel.x, voxel.y, voxel.z);
    return glm::min(apply(corner), apply(corner + 1));
  }
};

struct PlacedShape {
  size_t shape = 0;
  Transform transform;  ///< Takes the corners of the shape's voxels into the scene.
};

struct Camera {
  vec3 focus{};
  float pitch = 0, yaw = 0;  ///< Degrees: up, and clockwise from +Y.
  float distance = 0;
  float fieldOfView = 0;
  bool isOrthographic = false;
};

class Graph;

struct File {
  std::vector<Shape> shapes;          ///< Hidden and empty ones too.
  std::vector<PlacedShape> placed;    ///< What is visible in the first frame.
  Palette palette;                    ///< 256 entries, by colour index.
  std::vector<std::string> warnings;  ///< Why voxels that the file holds are not shown.
  std::vector<Camera> cameras;        ///< Those that the artist has set.
  int frames = 1;
  std::shared_ptr<const Graph> graph;  ///< Null for an old file, whose shapes are its frames if it has several.
};

/// What is visible in a frame. Throws InputError for one that places a model too far out.
std::vector<PlacedShape> placedIn(const File& file, int frame);

/// Safe on any bytes: throws InputError, which names the file and the cause.
File read(std::string_view bytes, std::string_view name);

struct Summary {
  size_t models = 0;
  uint64_t storedVoxels = 0;
  uint64_t placedVoxels = 0;  ///< Overlaps count once for each instance.
  ivec3 low{};                ///< The box around the placed voxels.
  ivec3 high{};
  uint64_t rgbSum = 0;  ///< Of 0xRRGGBB over the placed voxels, modulo 2^64.
};

Summary summarize(const File& file);
/// As if it stood alone at the origin.
Summary summarize(const Shape& shape, const Palette& palette);

}  // namespace aleph::voxel::magica
