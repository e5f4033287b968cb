#pragma once

#include <utility>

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
  /// Curves become straight pieces that stray at most `toleranceMetres`. Each chart reaches `overlapMetres` past its
  /// edges: where two only touch, a rasteriser's rounding opens pinholes between them.
  explicit MeshBuilder(float toleranceMetres = 0.001f, float overlapMetres = 0)
      : tolerance_(toleranceMetres), overlap_(overlapMetres) {}

  enum class Ends {
    Square,
    Joined,  ///< The last corner leads back to the first.
    Mitred,  ///< The first and last corners only set the angle of the ends.
  };

  /// A moulding along straight stretches in a plane, mitred where they meet. The profile's y is along `normal`, and
  /// its x points to the right of the way, as seen from there.
  void mould(const Finish& finish, const Profile& profile, const std::vector<vec3>& corners, Ends ends = Ends::Square,
             vec3 normal = {0, 1, 0});

  /// A moulding along a smooth curve, such as an arch, whose point (x, y) lies at origin + x * across + y * up. The
  /// profile lies as for `mould`, with the normal cross(across, up).
  void bend(const Finish& finish, const Profile& profile, const Profile& curve, vec3 origin, vec3 across = {1, 0, 0});

  /// Turns a profile of (radius, height) about the vertical through `base`. Less than a whole turn faces +z.
  void turn(const Finish& finish, const Profile& profile, vec3 base, float angleDegrees = 360);

  /// A flat face whose corners run anticlockwise, and can all be seen from the first. u is level, and
  /// follows +x on a floor.
  void face(const Finish& finish, const std::vector<vec3>& corners);

  /// What `add` adds stands at `placement`, within the placement so far.
  void within(const Placement& placement, const auto& add) {
    const Placement outer = placement_;
    placement_ = outer * placement;
    add();
    placement_ = outer;
  }

  /// What `add` adds has its own tolerance: for an outline that draws the eye, or an edge that two meshes share.
  void atTolerance(float metres, const auto& add) {
    const float usual = std::exchange(tolerance_, metres);
    add();
    tolerance_ = usual;
  }
  float tolerance() const { return tolerance_; }

  Mesh finish();

 private:
  void sweep(const Finish& finish, const Profile& profile, std::span<const Station> path);
  void sweepRun(const Finish& finish, std::span<const vec2> run, std::span<const Station> path);
  void addVertex(const Finish& finish, vec3 position, vec3 normal, vec2 unfolded);
  void addTriangle(size_t a, size_t b, size_t c);
  void closeChart(size_t firstVertex, vec2 bendRadians);

  float tolerance_;
  float overlap_;
  Placement placement_;
  Mesh mesh_;
};

}  // namespace aleph::geometry
