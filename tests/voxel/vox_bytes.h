#pragma once

#include <map>
#include <string>
#include <vector>

#include "voxel/magica/file.h"

// Writes the chunks of .vox files.
namespace aleph::test {

using VoxPairs = std::map<std::string, std::string>;

inline std::string voxInts(const std::vector<int32_t>& values) {
  return {reinterpret_cast<const char*>(values.data()), 4 * values.size()};
}

inline std::string voxLength(const auto& items) { return voxInts({static_cast<int32_t>(items.size())}); }

inline std::string voxChunk(const std::string& id, const std::string& content, const std::string& children = "") {
  return id + voxLength(content) + voxLength(children) + content + children;
}

inline std::string voxFile(const std::string& chunks) { return "VOX " + voxInts({200}) + voxChunk("MAIN", "", chunks); }

inline std::string voxDictionary(const VoxPairs& pairs) {
  std::string bytes = voxLength(pairs);
  for (const auto& [key, value] : pairs)
    bytes.append(voxLength(key)).append(key).append(voxLength(value)).append(value);
  return bytes;
}

inline std::string voxModel(ivec3 size, const std::vector<voxel::magica::Voxel>& voxels) {
  const std::string bytes(reinterpret_cast<const char*>(voxels.data()), 4 * voxels.size());
  return voxChunk("SIZE", voxInts({size.x, size.y, size.z})) + voxChunk("XYZI", voxLength(voxels) + bytes);
}

inline std::string voxTransform(int id, int child, const VoxPairs& frame = {}, const VoxPairs& attributes = {},
                                int layer = 0) {
  return voxChunk("nTRN",
                  voxInts({id}) + voxDictionary(attributes) + voxInts({child, -1, layer, 1}) + voxDictionary(frame));
}

inline std::string voxGroup(int id, const std::vector<int32_t>& children) {
  return voxChunk("nGRP", voxInts({id, 0}) + voxLength(children) + voxInts(children));
}

inline std::string voxShape(int id, int model) { return voxChunk("nSHP", voxInts({id, 0, 1, model, 0})); }

inline std::string voxMaterial(int id, const VoxPairs& properties) {
  return voxChunk("MATL", voxInts({id}) + voxDictionary(properties));
}

/// Its material is that of the properties.
inline std::string redCube(int side, const VoxPairs& properties = {}) {
  std::vector<voxel::magica::Voxel> voxels;
  for (int index = 0; index < side * side * side; ++index) {
    const auto along = [&](int stride) { return static_cast<uint8_t>(index / stride % side); };
    voxels.push_back({along(1), along(side), along(side * side), 1});
  }
  const std::string red = voxChunk("RGBA", std::string("\xd0\x10\x10\xff") + std::string(1020, '\0'));
  return voxFile(voxModel(ivec3(side), voxels) + red + voxMaterial(1, properties));
}

}  // namespace aleph::test
