#pragma once

#include <array>

#include "core/json.h"
#include "core/math.h"

namespace aleph::exports {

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

/// The description of a glTF 2.0 binary: lists whose members name each other by index. Views lie in the buffer in the
/// order in which they are added.
class Gltf {
 public:
  enum Component { UnsignedShort = 5123, UnsignedInt = 5125, Float = 5126 };
  enum Target { ForVertices = 34962, ForIndices = 34963 };

  /// The description comes first in the file but is known last, so it is padded to a length that is known before.
  static constexpr uint32_t kHeadBytes = 12 + 8 + 4096 + 8;  ///< For a few nodes.
  static constexpr uint32_t kBytesANode = 1024;

  /// Throws InputError for any ending but .glb.
  static std::string checkedPath(std::string path);
  /// From linear light, for `COLOR_0`.
  static std::array<uint16_t, 4> colourLevels(vec3 colour);

  size_t addView(size_t count, size_t stride, Target target);
  size_t addAccessor(size_t view, size_t offset, Component component, const char* type, size_t count);
  size_t addPositions(size_t view, const Positions& positions);
  size_t addIndices(size_t count) {
    return addAccessor(addView(count, sizeof(uint32_t), ForIndices), 0, UnsignedInt, "SCALAR", count);
  }
  void addNode(const char* name, Json primitive, const Json::Array& colour, double roughness, double metal = 0);
  /// Makes the last node give off linear light.
  void addGlow(vec3 light);
  /// A PNG file, as the colour of a node's material. It is the last thing in the buffer.
  void addTexture(size_t node, size_t bytes);

  /// All that comes before the buffer.
  std::string head(uint32_t bytes = kHeadBytes) const;

 private:
  size_t bufferBytes_ = 0;
  bool glowsBrightly_ = false;
  Json::Array views_, accessors_, materials_, meshes_, nodes_, roots_, images_;
};

}  // namespace aleph::exports
