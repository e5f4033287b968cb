#pragma once

#include "geometry/frustum.h"
#include "geometry/mesh.h"

namespace aleph::geometry {

/// Picks out the triangles of a mesh that may show, far sooner than a software adapter would discard the others.
class Sieve {
 public:
  /// The mesh's charts must cover it.
  explicit Sieve(const Mesh& mesh);

  /// The indices, in order, of the triangles that face the eye and whose charts the frustum sees.
  std::vector<uint32_t> sift(const Frustum& frustum, vec3 eye, const Placement& placement) const;

 private:
  struct Face {
    vec4 plane;  ///< Positive in front.
    std::array<uint32_t, 3> corners;
  };
  struct Patch {
    Box bounds;
    uint32_t firstFace = 0;
    uint32_t faces = 0;
  };

  std::vector<Face> faces_;
  std::vector<Patch> patches_;
};

}  // namespace aleph::geometry
