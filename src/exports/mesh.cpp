// An area as a glTF 2.0 binary. Its buffer holds the ground's vertices, their indices, and the water's triangles.
#include <array>

#include "aleph/export.h"
#include "core/bytes.h"
#include "core/error.h"
#include "core/files.h"
#include "core/json.h"
#include "land/survey.h"

namespace aleph {
namespace {

using land::Surveyed;
using Row = std::span<const Surveyed>;

// The description comes first in the file but is known last, so it is padded to a fixed length.
constexpr uint32_t kJsonBytes = 4096;
constexpr uint32_t kHeadBytes = 12 + 8 + kJsonBytes + 8;

enum Component { UnsignedShort = 5123, UnsignedInt = 5125, Float = 5126 };
enum Target { ForVertices = 34962, ForIndices = 34963 };

struct Vertex {
  vec3 position;
  vec3 normal;
  std::array<uint16_t, 4> colour;
};

struct Positions {
  size_t count = 0;
  vec3 least{INFINITY};
  vec3 most{-INFINITY};

  vec3 add(vec3 position) {
    ++count;
    least = glm::min(least, position);
    most = glm::max(most, position);
    return position;
  }
};

vec3 positionOf(const land::Grid& grid, int x, float height, int z) {
  return {land::toMetres(grid.offsetOf(x) - grid.span / 2), height, land::toMetres(grid.offsetOf(z) - grid.span / 2)};
}

std::vector<Vertex> verticesOf(const land::Grid& grid, int z, Row row, Positions& positions) {
  const auto level = [](float share) { return static_cast<uint16_t>(std::lround(saturate(share) * UINT16_MAX)); };
  std::vector<Vertex> vertices;
  for (int x = 0; const Surveyed& at : row) {
    vertices.push_back({positions.add(positionOf(grid, x++, at.height, z)),
                        at.normal,
                        {level(at.colour.r), level(at.colour.g), level(at.colour.b), UINT16_MAX}});
  }
  return vertices;
}

/// Two triangles for each square between this row and the next.
std::vector<uint32_t> indicesBelow(uint32_t z, uint32_t side) {
  std::vector<uint32_t> indices;
  for (uint32_t corner = z * side; corner < (z + 1) * side - 1; ++corner) {
    indices.insert(indices.end(), {corner, corner + side, corner + 1, corner + 1, corner + side, corner + side + 1});
  }
  return indices;
}

/// Covers each square between two rows that has a wet corner. A level stretch is one rectangle.
std::vector<vec3> waterBetween(const land::Grid& grid, int z, Row north, Row south, Positions& positions) {
  const auto wet = [&](int x) { return north[x].ground == Ground::Water || south[x].ground == Ground::Water; };
  const auto levelAt = [&](int x, float level) { return north[x].water == level && south[x].water == level; };
  std::vector<vec3> corners;
  for (int west = 0, east = 1; east < grid.count.x; west = east++) {
    if (!wet(west) && !wet(east)) continue;
    const float level = north[west].water;
    const auto extends = [&] { return east + 1 < grid.count.x && wet(east) && levelAt(east + 1, level); };
    while (levelAt(west, level) && levelAt(east, level) && extends()) ++east;
    for (const ivec2 at :
         {ivec2(west, 0), ivec2(west, 1), ivec2(east, 0), ivec2(east, 0), ivec2(west, 1), ivec2(east, 1)}) {
      corners.push_back(positions.add(positionOf(grid, at.x, (at.y == 0 ? north : south)[at.x].water, z + at.y)));
    }
  }
  return corners;
}

/// Collects glTF's lists, whose members name each other by index.
class Description {
 public:
  size_t bufferBytes() const { return bufferBytes_; }

  size_t addView(size_t count, size_t stride, Target target) {
    Json view = Json().set("buffer", 0).set("byteOffset", bufferBytes_).set("byteLength", count * stride);
    if (target == ForVertices) view.set("byteStride", stride);
    bufferBytes_ += count * stride;
    return add(views_, view.set("target", static_cast<int>(target)));
  }

  size_t addAccessor(size_t view, size_t offset, Component component, const char* type, size_t count) {
    Json accessor = Json().set("bufferView", view).set("byteOffset", offset).set("count", count).set("type", type);
    if (component == UnsignedShort) accessor.set("normalized", true);
    return add(accessors_, accessor.set("componentType", static_cast<int>(component)));
  }

  size_t addPositions(size_t view, const Positions& positions) {
    const auto list = [](dvec3 corner) { return Json::Array{corner.x, corner.y, corner.z}; };
    const size_t index = addAccessor(view, 0, Float, "VEC3", positions.count);
    accessors_.back().set("min", list(positions.least)).set("max", list(positions.most));
    return index;
  }

  void addNode(const char* name, Json primitive, const Json::Array& colour, double roughness) {
    const Json finish =
        Json().set("baseColorFactor", colour).set("metallicFactor", 0).set("roughnessFactor", roughness);
    Json material = Json().set("name", name).set("pbrMetallicRoughness", finish);
    if (colour.back().number() < 1) material.set("alphaMode", "BLEND");
    primitive.set("material", add(materials_, material));
    const size_t mesh = add(meshes_, Json().set("name", name).set("primitives", Json::Array{primitive}));
    roots_.emplace_back(add(nodes_, Json().set("name", name).set("mesh", mesh)));
  }

  std::string text() const {
    Json all = Json().set("asset", Json().set("version", "2.0").set("generator", "Aleph"));
    all.set("scene", 0).set("scenes", Json::Array{Json().set("nodes", roots_)}).set("nodes", nodes_);
    all.set("meshes", meshes_).set("materials", materials_).set("accessors", accessors_).set("bufferViews", views_);
    return all.set("buffers", Json::Array{Json().set("byteLength", bufferBytes_)}).dump();
  }

 private:
  static size_t add(Json::Array& list, const Json& member) {
    list.push_back(member);
    return list.size() - 1;
  }

  size_t bufferBytes_ = 0;
  Json::Array views_, accessors_, materials_, meshes_, nodes_, roots_;
};

std::string headOf(const Positions& ground, size_t indexCount, const Positions& water) {
  Description gltf;
  const size_t vertices = gltf.addView(ground.count, sizeof(Vertex), ForVertices);
  Json attributes = Json().set("POSITION", gltf.addPositions(vertices, ground));
  attributes.set("NORMAL", gltf.addAccessor(vertices, offsetof(Vertex, normal), Float, "VEC3", ground.count));
  attributes.set("COLOR_0", gltf.addAccessor(vertices, offsetof(Vertex, colour), UnsignedShort, "VEC4", ground.count));
  const size_t indices =
      gltf.addAccessor(gltf.addView(indexCount, sizeof(uint32_t), ForIndices), 0, UnsignedInt, "SCALAR", indexCount);
  gltf.addNode("ground", Json().set("attributes", attributes).set("indices", indices), {1, 1, 1, 1}, 1);
  if (water.count > 0) {
    const size_t corners = gltf.addPositions(gltf.addView(water.count, sizeof(vec3), ForVertices), water);
    gltf.addNode("water", Json().set("attributes", Json().set("POSITION", corners)), {0.02, 0.09, 0.13, 0.85}, 0.1);
  }
  const auto bufferBytes = static_cast<uint32_t>(gltf.bufferBytes());
  return fmt::format("glTF{}JSON{:{}}{}BIN{}", bytesOf(2, kHeadBytes + bufferBytes, kJsonBytes), gltf.text(),
                     kJsonBytes, bytesOf(bufferBytes), '\0');
}

}  // namespace

void exportMesh(const Land& land, const Area& area, const std::string& path, const OnProgress& onProgress) {
  const land::Grid grid = land::gridOf(area, kMostMeshResolution);
  if (endingOf(path) != ".glb") refuse("cannot write a mesh as {}; end its name with .glb", excerpt(path));
  const size_t side = area.resolution;
  const size_t indexCount = 6 * (side - 1) * (side - 1);
  OutputFile file(path);
  // Each row adds to all three parts of the buffer.
  std::array<uint64_t, 3> ends{kHeadBytes, kHeadBytes + side * side * sizeof(Vertex)};
  ends[2] = ends[1] + indexCount * sizeof(uint32_t);
  const auto append = [&](int part, const auto& values) {
    file.writeAt(ends[part], bytesOfRange(values));
    ends[part] += bytesOfRange(values).size();
  };
  Positions ground;
  Positions water;
  std::vector<Surveyed> previous;
  land::survey(land.state().land, grid, [&](int z, Row row) {
    append(0, verticesOf(grid, z, row, ground));
    if (z > 0) {
      append(1, indicesBelow(z - 1, side));
      append(2, waterBetween(grid, z - 1, previous, row, water));
    }
    previous.assign(row.begin(), row.end());
    if (onProgress) onProgress((z + 1.0) / area.resolution);
  });
  file.writeAt(0, headOf(ground, indexCount, water));
  file.keep();
}

}  // namespace aleph
