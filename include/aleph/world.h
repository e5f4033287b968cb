#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "aleph/land.h"
#include "aleph/voxels.h"

// An endless world of your own, with Aleph's window, cameras, streaming and renderers. docs/worlds.md builds one.
namespace aleph {

/// Triangles. Immutable and cheap to copy. Make few meshes and place each many times.
class Mesh {
 public:
  struct Vertex {
    Vector position;
    Vector normal;
  };

  /// Each three indices are a triangle, counter-clockwise as seen from its front. Throws InputError for a bad index.
  Mesh(const std::vector<Vertex>& vertices, const std::vector<uint32_t>& indices);

  struct State;  ///< The engine's own.
  const std::shared_ptr<const State>& state() const { return state_; }

 private:
  std::shared_ptr<const State> state_;
};

/// A matte mesh. It takes light and casts shadows as voxels do.
struct MeshInstance {
  Mesh mesh;
  Pose pose;
  Colour colour;
};

/// A point of light, which casts shadows. There may be any number.
struct Light {
  Vector position;
  Colour colour;
  float brightness = 10;  ///< At one metre. The sun has about 3.
  float range = 20;       ///< Its light has faded to nothing here.
};

/// Positions count from a cell's middle, at height 0, so they are as exact far out as at the origin.
struct Contents {
  std::vector<Instance> models;
  std::vector<MeshInstance> meshes;
  std::vector<Light> lights;
};

/// A square of the map.
struct Cell {
  int64_t column = 0;  ///< Counted eastward. Cell 0, 0 has the origin at its middle.
  int64_t row = 0;     ///< Counted southward.
  double x = 0;        ///< Of its middle.
  double z = 0;
  uint64_t seed = 0;  ///< A hash of the column, the row and the world's seed.
};

/// What holds for a whole world.
struct Setting {
  Land land;
  /// Whether the land has the valley's woods, rocks and villages, or is bare.
  bool wooded = false;
  double cellSize = 64;  ///< From 1 to 4,096 m.
  double reach = 512;    ///< Cells within this many metres of the eye are shown: at most 32 cells.
  Vector eye{0, 30, 0};  ///< Where a visitor starts. It is lifted out of the ground.
  float yaw = 0;         ///< Degrees. 0 looks north, and 90 east.
  float pitch = -10;
};

class World {
 public:
  virtual ~World() = default;

  /// Is asked once.
  virtual Setting setting() const { return {}; }
  /// What stands still in a cell. It is called on several threads at once, nearest cell first, and again if a visitor
  /// leaves and comes back.
  virtual Contents fill(const Cell& cell) const = 0;
  /// What moves in a cell, `seconds` after the world was first shown. It is called each frame for each cell that is
  /// shown, so it should be quick.
  virtual Contents animate(const Cell& /*cell*/, double /*seconds*/) const { return {}; }
};

/// Makes the world for the text of the option `seed`.
using WorldMaker = std::function<std::unique_ptr<World>(std::string_view seed)>;

/// Is all that `main` has to call. Natively it is the `aleph` command with this as its one world, named "own", and
/// returns the exit status. In a browser it hands the world to the page, and returns at once.
int run(int argc, char** argv, std::string title, WorldMaker makeWorld);

}  // namespace aleph
