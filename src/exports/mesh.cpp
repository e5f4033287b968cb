// An area as a glTF 2.0 binary. Its buffer holds the ground's vertices, their indices, the water's triangles
// and the texture.
#include <array>
#include <glm/gtc/color_space.hpp>

#include "aleph/export.h"
#include "core/bytes.h"
#include "core/error.h"
#include "core/files.h"
#include "exports/gltf.h"
#include "exports/png_writer.h"
#include "land/survey.h"

namespace aleph {
namespace {

using exports::Gltf;
using exports::Positions;
using land::Surveyed;
using Row = std::span<const Surveyed>;

struct Vertex {
  vec3 position;
  vec3 normal;
  std::array<uint16_t, 4> colour;
  vec2 uv;
};

vec3 positionOf(const land::Grid& grid, int x, float height, int z) {
  return {land::toMetres(grid.offsetOf(x) - grid.span / 2), height, land::toMetres(grid.offsetOf(z) - grid.span / 2)};
}

std::vector<Vertex> verticesOf(const land::Grid& grid, int z, Row row, Positions& positions) {
  std::vector<Vertex> vertices;
  for (int x = 0; const Surveyed& at : row) {
    vertices.push_back({positions.add(positionOf(grid, x, at.height, z)), at.normal, Gltf::colourLevels(at.colour),
                        vec2(x, z) / static_cast<float>(grid.steps)});
    ++x;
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

struct Buffer {
  Positions ground, water;
  size_t indexCount = 0;
  size_t textureBytes = 0;
};

std::string headOf(const Buffer& buffer) {
  using enum Gltf::Component;
  Gltf gltf;
  const size_t count = buffer.ground.count, vertices = gltf.addView(count, sizeof(Vertex), Gltf::ForVertices);
  Json attributes = Json().set("POSITION", gltf.addPositions(vertices, buffer.ground));
  attributes.set("NORMAL", gltf.addAccessor(vertices, offsetof(Vertex, normal), Float, "VEC3", count));
  attributes.set("TEXCOORD_0", gltf.addAccessor(vertices, offsetof(Vertex, uv), Float, "VEC2", count));
  // A viewer would multiply the texture by them.
  if (buffer.textureBytes == 0)
    attributes.set("COLOR_0", gltf.addAccessor(vertices, offsetof(Vertex, colour), UnsignedShort, "VEC4", count));
  const size_t indices = gltf.addIndices(buffer.indexCount);
  gltf.addNode("ground", Json().set("attributes", attributes).set("indices", indices), {1, 1, 1, 1}, 1);
  if (buffer.water.count > 0) {
    const size_t corners =
        gltf.addPositions(gltf.addView(buffer.water.count, sizeof(vec3), Gltf::ForVertices), buffer.water);
    gltf.addNode("water", Json().set("attributes", Json().set("POSITION", corners)), {0.02, 0.09, 0.13, 0.85}, 0.1);
  }
  if (buffer.textureBytes > 0) gltf.addTexture(0, buffer.textureBytes);
  return gltf.head();
}

/// A texel stands for the middle of its square, so the samples are half a square in from the area's edges.
void writeTexture(const Land& land, const land::Grid& mesh, int side,
                  const std::function<void(std::string_view)>& write, const OnProgress& onProgress) {
  const int64_t inset = mesh.span / (2 * int64_t{side});
  const land::Grid grid{{mesh.corner.x + inset, mesh.corner.z + inset}, mesh.span, side, ivec2(0), ivec2(side)};
  exports::PngWriter png(write, grid.count, exports::PngWriter::Pixel::Rgba8WithoutAlpha);
  std::vector<Rgba> pixels(side);
  land::survey(land, grid, [&](int z, Row row) {
    std::ranges::transform(row, pixels.begin(),
                           [](const Surveyed& at) { return toRgba(vec4(glm::convertLinearToSRGB(at.colour), 1)); });
    png.writeRow(std::as_bytes(std::span(pixels)));
    onProgress((z + 1.0) / side);
  });
}

void writeMesh(const Land& land, const Area& area, int textureSide, const std::string& path,
               const OnProgress& onProgress) {
  const land::Grid grid = land::gridOf(area, kMostMeshResolution);
  const size_t side = area.resolution;
  Buffer buffer{.indexCount = 6 * (side - 1) * (side - 1)};
  OutputFile file(Gltf::checkedPath(path));
  // Each row adds to all three parts of the buffer.
  std::array<uint64_t, 3> ends{Gltf::kHeadBytes, Gltf::kHeadBytes + side * side * sizeof(Vertex)};
  ends[2] = ends[1] + buffer.indexCount * sizeof(uint32_t);
  const auto append = [&](int part, const auto& values) {
    file.writeAt(ends[part], bytesOfRange(values));
    ends[part] += bytesOfRange(values).size();
  };
  const double meshShare = square(area.resolution) / (square(area.resolution) + square(textureSide));
  const auto report = [&](double share) { onProgress ? onProgress(share) : void(); };
  std::vector<Surveyed> previous;
  land::survey(land, grid, [&](int z, Row row) {
    append(0, verticesOf(grid, z, row, buffer.ground));
    if (z > 0) {
      append(1, indicesBelow(z - 1, side));
      append(2, waterBetween(grid, z - 1, previous, row, buffer.water));
    }
    previous.assign(row.begin(), row.end());
    report(meshShare * (z + 1.0) / area.resolution);
  });
  if (textureSide > 0) {
    const uint64_t start = ends[2];
    writeTexture(
        land, grid, textureSide, [&](std::string_view bytes) { append(2, bytes); },
        [&](double share) { report(std::lerp(meshShare, 1, share)); });
    buffer.textureBytes = ends[2] - start;
    append(2, std::string(-buffer.textureBytes % 4, '\0'));
  }
  file.writeAt(0, headOf(buffer));
  file.keep();
}

}  // namespace

void exportMesh(const Land& land, const Area& area, const std::string& path, const OnProgress& onProgress) {
  writeMesh(land, area, 0, path, onProgress);
}

void exportTexturedMesh(const Land& land, const Area& area, int textureSide, const std::string& path,
                        const OnProgress& onProgress) {
  if (textureSide < 2 || textureSide > kMostTextureSide)
    refuse("texture cannot be {}; use 2 to {} pixels", textureSide, kMostTextureSide);
  writeMesh(land, area, textureSide, path, onProgress);
}

}  // namespace aleph
