// A model's bare faces as a glTF binary. Neighbours of one material are merged, first along rows and then across them.
#include "exports/model_mesh.h"

#include <map>

#include "aleph/export.h"
#include "api/conversions.h"
#include "core/bytes.h"
#include "core/error.h"
#include "core/files.h"
#include "exports/gltf.h"
#include "voxel/listing.h"

namespace aleph {
namespace {

using exports::Gltf;

/// On a plane that is square to one axis. U and V are the next two axes.
struct Face {
  int plane, u, v;
  int width, height;
  voxel::MaterialIndex material;
};

struct Vertex {
  vec3 position;
  std::array<uint16_t, 4> colour;
};

/// Sorts by `lineOf`, and joins each face to the one before it where they meet along `start`.
void merge(std::vector<Face>& faces, int Face::* start, int Face::* size, const auto& lineOf) {
  std::ranges::sort(faces, {}, [&](const Face& face) { return std::pair(lineOf(face), face.*start); });
  size_t kept = 0;
  for (const Face face : faces) {
    Face* last = kept > 0 ? &faces[kept - 1] : nullptr;
    const bool meets = last != nullptr && lineOf(*last) == lineOf(face) && last->*start + last->*size == face.*start;
    meets ? void(last->*size += face.*size) : void(faces[kept++] = face);
  }
  faces.resize(kept);
}

std::vector<Face> facesOf(const voxel::Model& model, const voxel::MaterialSet& seeThrough, int axis, int hand) {
  std::vector<Face> faces;
  forEachVoxel(model, [&](ivec3 cell, voxel::MaterialIndex material) {
    ivec3 beside = cell;
    beside[axis] += hand;
    if (const voxel::MaterialIndex other = model.at(beside); other == 0 || (seeThrough[other] && !seeThrough[material]))
      faces.push_back({std::max(cell[axis], beside[axis]), cell[(axis + 1) % 3], cell[(axis + 2) % 3], 1, 1, material});
  });
  merge(faces, &Face::u, &Face::width, [](const Face& face) { return std::tuple(face.plane, face.v, face.material); });
  merge(faces, &Face::v, &Face::height,
        [](const Face& face) { return std::tuple(face.plane, face.u, face.width, face.material); });
  return faces;
}

/// What a glTF material keeps of one of ours. The colour is on the vertices, but for that of a glow.
struct Finish {
  uint8_t roughness = 255, metal = 0, clearness = 0, emission = 0;
  std::array<uint8_t, 3> glow{};

  Finish() = default;
  explicit Finish(const voxel::Material& material)
      : roughness(material.roughness),
        metal(material.metal),
        clearness(material.isSeeThrough() ? material.clearness : 0),
        emission(material.emission) {
    if (emission > 0) glow = material.colour;
  }
  auto operator<=>(const Finish&) const = default;

  void addNode(Gltf& gltf, const Json& primitive) const {
    constexpr double kFaintest = 0.15;
    const char* name = emission > 0 ? "glow" : clearness > 0 ? "glass" : metal > 0 ? "metal" : "model";
    gltf.addNode(name, primitive, {1, 1, 1, std::max(1 - clearness / 255.0, kFaintest)}, roughness / 255.0,
                 metal / 255.0);
    if (emission > 0) gltf.addGlow(voxel::linearOf(glow) * (voxel::kBrightestGlow * square(emission / 255.0f)));
  }
};

}  // namespace

void exportModel(const Model& model, const std::string& path) { exports::writeFaces(model.state().instance, path); }

void exports::writeFaces(const voxel::Instance& instance, const std::string& path, Finishes finishes) {
  constexpr size_t kMostVertices = 100'000'000;  // The format counts its bytes in 32 bits.
  OutputFile file(Gltf::checkedPath(path));
  std::vector<std::array<uint16_t, 4>> colours;
  std::map<Finish, std::vector<uint32_t>> quads;  // Their first vertices.
  std::vector<std::vector<uint32_t>*> quadsOf;
  voxel::MaterialSet seeThrough;
  for (const voxel::Material& material : *instance.palette) {
    seeThrough[colours.size()] = finishes == Finishes::Own && material.isSeeThrough();
    colours.push_back(Gltf::colourLevels(api::lightOf(api::toPublic(material).colour)));
    quadsOf.push_back(&quads[finishes == Finishes::Own ? Finish(material) : Finish()]);
  }
  const auto headBytes = static_cast<uint32_t>(Gltf::kHeadBytes + Gltf::kBytesANode * (quads.size() - 1));
  file.write(std::string(headBytes, ' '));
  exports::Positions positions;
  for (int side = 0; side < 6; ++side) {
    const int axis = side / 2, hand = side % 2 == 0 ? 1 : -1;
    for (const Face& face : facesOf(*instance.model, seeThrough, axis, hand)) {
      quadsOf[face.material]->push_back(static_cast<uint32_t>(positions.count));
      std::array<Vertex, 4> corners;
      for (int corner = 0; corner < 4; ++corner) {
        const int step = (4 + hand * corner) % 4;  // Anticlockwise, as seen from outside.
        vec3 cell;
        cell[axis] = static_cast<float>(face.plane);
        cell[(axis + 1) % 3] = static_cast<float>(face.u + (step == 1 || step == 2 ? face.width : 0));
        cell[(axis + 2) % 3] = static_cast<float>(face.v + (step >= 2 ? face.height : 0));
        corners[corner] = {positions.add(cell * instance.voxelSize), colours[face.material]};
      }
      file.write(bytesOfRange(corners));
    }
    if (positions.count > kMostVertices) refuse("the model has too many faces for a .glb file; use fewer voxels");
  }
  if (positions.count == 0) refuse("the model has no voxels");

  Gltf gltf;
  const size_t vertices = gltf.addView(positions.count, sizeof(Vertex), Gltf::ForVertices);
  Json attributes = Json().set("POSITION", gltf.addPositions(vertices, positions));
  attributes.set("COLOR_0",
                 gltf.addAccessor(vertices, offsetof(Vertex, colour), Gltf::UnsignedShort, "VEC4", positions.count));
  for (const auto& [finish, firsts] : quads) {
    if (firsts.empty()) continue;
    for (const uint32_t first : firsts)
      file.write(bytesOfRange(std::array{first, first + 1, first + 2, first, first + 2, first + 3}));
    finish.addNode(gltf, Json().set("attributes", attributes).set("indices", gltf.addIndices(firsts.size() * 6)));
  }
  file.writeAt(0, gltf.head(headBytes));
  file.keep();
}

}  // namespace aleph
