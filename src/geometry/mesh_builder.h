#pragma once

#include <span>
#include <vector>

#include "geometry/mesh.h"
#include "geometry/profile.h"

namespace aleph::geometry {

/// A material, and how its texture lies on a surface: u runs along a sweep's path and v along its profile.
struct Finish {
  uint32_t material = 0;
  vec2 repeatsPerMetre{1};
  vec2 shift{};
  bool crosswise = false;  ///< Swaps u and v, so that wood's grain follows the profile.
  bool fitted = false;     ///< Counts each smooth run of a profile as one metre, so that a carved band fills it.
};

/// A profile's place on its path: its point (x, y) lies at origin + x * out + y * up. A mitre lengthens an axis.
struct Station {
  vec3 origin{};
  vec3 out{};
  vec3 up{0, 1, 0};
  vec3 along{};  ///< Of unit length. The surface faces along cross(along, the way the profile is drawn).
  float metres = 0;
};

/// Models a mesh from sweeps and flat faces. The same calls give the same charts at any tolerance, so that a mesh's
/// levels of detail share one lightmap.
class MeshBuilder {
 public:
  /// Curves become straight pieces that stray at most `toleranceMetres`.
  explicit MeshBuilder(float toleranceMetres = 0.001f) : tolerance_(toleranceMetres) {}

  void sweep(const Finish& finish, const Profile& profile, std::span<const Station> path);

  /// A straight moulding. The profile's y is up, and its x points to the right of the way from `from` to `to`.
  void mould(const Finish& finish, const Profile& profile, vec3 from, vec3 to);

  /// Turns a profile of (radius, height) about the vertical through `base`. Less than a whole turn faces +z.
  void turn(const Finish& finish, const Profile& profile, vec3 base, float angleDegrees = 360);

  /// A flat face whose corners run anticlockwise, and can all be seen from the first. u follows the first edge.
  void face(const Finish& finish, std::span<const vec3> corners);
  void face(const Finish& finish, std::initializer_list<vec3> corners) { face(finish, std::span(corners)); }

  /// Applies to what is added from now on.
  void place(const Placement& placement) { placement_ = placement; }

  Mesh finish();

 private:
  void sweepRun(const Finish& finish, std::span<const vec2> run, std::span<const Station> path);
  void addVertex(const Finish& finish, vec3 position, vec3 normal, vec2 unfolded);
  void addTriangle(size_t a, size_t b, size_t c);
  void closeChart(size_t firstVertex, vec2 bendRadians);

  float tolerance_;
  Placement placement_;
  Mesh mesh_;
};

}  // namespace aleph::geometry
