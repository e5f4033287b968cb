#pragma once

#include <compare>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "aleph/error.h"
#include "aleph/space.h"

// Models and scenes are immutable: cheap to copy, and safe to share between threads.
namespace aleph {

/// Each share runs from 0 to 1.
struct Material {
  Colour colour;
  float roughness = 1;
  float metal = 0;
  float clearness = 0;  ///< Above 0 it is glass.
  float glow = 0;       ///< At 1 it gives off 32 times its colour, and at 0.5 a quarter of that.

  bool operator==(const Material&) const = default;
};

/// The cube from (x, y, z) to (x + 1, y + 1, z + 1).
struct Voxel {
  int x = 0;
  int y = 0;
  int z = 0;
  int material = 0;  ///< An index into its palette.

  auto operator<=>(const Voxel&) const = default;
};

/// Voxels as a plain list. Of two in one place, the later counts.
struct Voxels {
  static constexpr size_t kMostMaterials = 255;
  static constexpr int kMostCoordinate = 1'000'000;

  std::vector<Voxel> list;
  std::vector<Material> palette;
};

inline constexpr size_t kMostVoxelsRead = 64'000'000;

/// All that a MagicaVoxel file shows, turned so that Y is up. Safe on any bytes: throws InputError for a damaged file,
/// or for more than `kMostVoxelsRead`.
Voxels readVox(std::string_view bytes);
/// The same for a Minecraft build: .schem, .litematic, .nbt or .schematic. A block is 1, 2, 4, 8 or 16 voxels wide, and
/// the middle of the build's floor is at the origin.
Voxels readBuild(std::string_view bytes, int voxelsABlock = 8);
/// The bytes of a MagicaVoxel file, split into models of up to 256 a side. Throws InputError for voxels out of bounds.
std::string writeVox(const Voxels& voxels);

/// Voxels, packed for tracing. It keeps only those that can be seen.
class Model {
 public:
  static constexpr int kMostSide = 4088;  ///< Voxels.

  /// Throws InputError for voxels out of bounds, or a size that is not positive.
  Model(const Voxels& voxels, float voxelSize);

  Voxels voxels() const;
  float voxelSize() const;

  struct State;  ///< The engine's own.
  explicit Model(State state);
  const State& state() const { return *state_; }

 private:
  std::shared_ptr<const State> state_;
};

struct Pose {
  Vector position;  ///< Of the point (0, 0, 0).
  float yaw = 0;    ///< Degrees, clockwise as seen from above.
  float scale = 1;  ///< Above 0.
};

/// A model, standing somewhere. It costs the same however large the model is.
struct Instance {
  Model model;
  Pose pose;
};

struct Hit {
  float distance = 0;
  Vector normal;        ///< Of the face that the ray met.
  size_t instance = 0;  ///< An index into those that the scene was made of.
  Voxel voxel;          ///< Of that instance's model.
  Material material;
};

/// Instances to send rays through, on the CPU.
class VoxelScene {
 public:
  /// Throws InputError for more than 2^20 instances, or a pose that is not finite.
  explicit VoxelScene(std::span<const Instance> instances);

  /// The first voxel along a ray, glass too. The direction need not have length 1.
  std::optional<Hit> trace(Vector origin, Vector direction) const;

 private:
  struct State;
  std::shared_ptr<const State> state_;
};

}  // namespace aleph
