#include "exports/gltf.h"

#include "core/bytes.h"
#include "core/error.h"
#include "core/files.h"

namespace aleph::exports {
namespace {

constexpr const char* kGlowExtension = "KHR_materials_emissive_strength";

size_t add(Json::Array& list, const Json& member) {
  list.push_back(member);
  return list.size() - 1;
}

}  // namespace

std::string Gltf::checkedPath(std::string path) {
  if (endingOf(path) != ".glb") refuse("cannot write a mesh as {}; end its name with .glb", excerpt(path));
  return path;
}

std::array<uint16_t, 4> Gltf::colourLevels(vec3 colour) {
  const auto level = [](float share) { return static_cast<uint16_t>(std::lround(saturate(share) * UINT16_MAX)); };
  return {level(colour.r), level(colour.g), level(colour.b), UINT16_MAX};
}

size_t Gltf::addView(size_t count, size_t stride, Target target) {
  Json view = Json().set("buffer", 0).set("byteOffset", bufferBytes_).set("byteLength", count * stride);
  if (target == ForVertices) view.set("byteStride", stride);
  bufferBytes_ += count * stride;
  return add(views_, view.set("target", static_cast<int>(target)));
}

size_t Gltf::addAccessor(size_t view, size_t offset, Component component, const char* type, size_t count) {
  Json accessor = Json().set("bufferView", view).set("byteOffset", offset).set("count", count).set("type", type);
  if (component == UnsignedShort) accessor.set("normalized", true);
  return add(accessors_, accessor.set("componentType", static_cast<int>(component)));
}

size_t Gltf::addPositions(size_t view, const Positions& positions) {
  const auto list = [](dvec3 corner) { return Json::Array{corner.x, corner.y, corner.z}; };
  const size_t index = addAccessor(view, 0, Float, "VEC3", positions.count);
  accessors_.back().set("min", list(positions.least)).set("max", list(positions.most));
  return index;
}

void Gltf::addNode(const char* name, Json primitive, const Json::Array& colour, double roughness, double metal) {
  const Json finish =
      Json().set("baseColorFactor", colour).set("metallicFactor", metal).set("roughnessFactor", roughness);
  Json material = Json().set("name", name).set("pbrMetallicRoughness", finish);
  if (colour.back().number() < 1) material.set("alphaMode", "BLEND");
  primitive.set("material", add(materials_, material));
  const size_t mesh = add(meshes_, Json().set("name", name).set("primitives", Json::Array{primitive}));
  roots_.emplace_back(add(nodes_, Json().set("name", name).set("mesh", mesh)));
}

void Gltf::addGlow(vec3 light) {
  const double strength = std::max({light.r, light.g, light.b, 1.0f});
  materials_.back().set("emissiveFactor", Json::Array{light.r / strength, light.g / strength, light.b / strength});
  if (strength == 1) return;
  materials_.back().set("extensions", Json().set(kGlowExtension, Json().set("emissiveStrength", strength)));
  glowsBrightly_ = true;
}

void Gltf::addTexture(size_t node, size_t bytes) {
  const size_t view = add(views_, Json().set("buffer", 0).set("byteOffset", bufferBytes_).set("byteLength", bytes));
  bufferBytes_ += (bytes + 3) / 4 * 4;
  add(images_, Json().set("bufferView", view).set("mimeType", "image/png"));
  Json finish = materials_[node]["pbrMetallicRoughness"];
  materials_[node].set("pbrMetallicRoughness", finish.set("baseColorTexture", Json().set("index", 0)));
}

std::string Gltf::head(uint32_t bytes) const {
  constexpr int kClampToEdge = 33071;
  Json all = Json().set("asset", Json().set("version", "2.0").set("generator", "Aleph"));
  all.set("scene", 0).set("scenes", Json::Array{Json().set("nodes", roots_)}).set("nodes", nodes_);
  all.set("meshes", meshes_).set("materials", materials_).set("accessors", accessors_).set("bufferViews", views_);
  if (!images_.empty()) {
    all.set("images", images_).set("textures", Json::Array{Json().set("source", 0).set("sampler", 0)});
    all.set("samplers", Json::Array{Json().set("wrapS", kClampToEdge).set("wrapT", kClampToEdge)});
  }
  if (glowsBrightly_) all.set("extensionsUsed", Json::Array{kGlowExtension});
  all.set("buffers", Json::Array{Json().set("byteLength", bufferBytes_)});
  const auto bufferBytes = static_cast<uint32_t>(bufferBytes_), jsonBytes = bytes - 12 - 8 - 8;
  return fmt::format("glTF{}JSON{:{}}{}BIN{}", bytesOf(2, bytes + bufferBytes, jsonBytes), all.dump(), jsonBytes,
                     bytesOf(bufferBytes), '\0');
}

}  // namespace aleph::exports
