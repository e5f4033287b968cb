#pragma once

#include "worlds/library/cell.h"
#include "worlds/library/model/materials.h"

// The parts that both designs are made of. Each is modelled as seen from the cell's centre, looking along -z. A
// moulding's profile is drawn upward, and its x is how far it stands out.
namespace aleph::library {

using geometry::Finish;
using geometry::MeshBuilder;
using geometry::Profile;

/// From the bottom of the cornice that runs around every cell to its top, where the vaults begin.
inline constexpr float kCorniceFoot = 2.92f;
inline constexpr float kVaultSpring = 3.14f;

/// A hexagon's side, with the corners before and after it that set its mitres. A moulding along it faces the centre,
/// or faces away once it is `reversed`.
std::vector<vec3> sidePath(float apothem, float height = 0);
std::vector<vec3> reversed(std::vector<vec3> path);
/// A moulding around it faces outward.
std::vector<vec3> hexagon(float apothem, float height);

/// A round rod or tube.
Profile rod(float radius);
/// Up one jamb, over a round arch whose centre is at (0, 0), and down the other.
Profile archCurve(float radius, float jambs = 0);

/// An upright rectangle that faces +z.
void addBoard(MeshBuilder& mesh, const Finish& finish, vec2 low, vec2 high, float z);
/// A moulded frame that stands out from such a rectangle, around a raised field or a carved rosette.
void addPanel(MeshBuilder& mesh, vec2 low, vec2 high, float z, bool rosette);
/// A profile around a square.
void addBlock(MeshBuilder& mesh, const Finish& finish, const Profile& profile, vec3 base, float halfWidth);

/// A wall that faces +z from `low` to `high`, but for a round arch whose mouldings will hide the rough edge.
void addWallAroundArch(MeshBuilder& mesh, vec2 low, vec2 high, float z, float spring, float radius);

struct Column {
  vec3 base{};
  float height = 0;
  float radius = 0;
  Material shaft = Material::RedMarble;
  float angleDegrees = 360;  ///< Less for one that stands against a wall.
};
void addColumn(MeshBuilder& mesh, const Column& column);

/// A stone wall with an arched doorway, and the passage as far as the cell's edge.
void addDoorway(MeshBuilder& mesh, float halfWidth);
/// Wooden panelling from the floor to waist height.
void addWainscot(MeshBuilder& mesh, float left, float right, float z);
void addCornice(MeshBuilder& mesh, const std::vector<vec3>& path);
/// A sixth of a painted vault, along a curve that runs from the wall toward the centre.
void addVault(MeshBuilder& mesh, const Profile& curve);
/// A stone rib under a vault, along a curve that runs from the wall toward the centre.
void addRib(MeshBuilder& mesh, const Profile& curve, vec3 origin, vec3 across, float halfWidth);

/// A sixth of a paved floor, with a dark border.
void addPaving(MeshBuilder& mesh, float innerApothem);

/// A globe on a brass bracket, which reaches it from `reach` further along -z.
void addLamp(MeshBuilder& mesh, vec3 globe, float reach);

}  // namespace aleph::library
