#include "worlds/library/model/joinery.h"

namespace aleph::library {
namespace {

using enum Material;
using Ends = MeshBuilder::Ends;

constexpr vec3 kTowardViewer{0, 0, 1};
constexpr float kAtEveryDetail = 0.012f;  // Neighbouring sides may be drawn at different details, and must meet.

/// For a curve that draws the eye, and so stays round at the coarsest detail.
void bendFinely(MeshBuilder& mesh, const Finish& finish, const Profile& profile, const Profile& curve, vec3 origin,
                vec3 across = {1, 0, 0}) {
  constexpr float kMostStray = 0.009f;
  mesh.atTolerance(std::min(mesh.tolerance(), kMostStray), [&] { mesh.bend(finish, profile, curve, origin, across); });
}

vec3 cornerAt(int corner, float apothem, float height) {
  const float angle = radians(60 * static_cast<float>(corner) - 30);
  return vec3(std::sin(angle), 0, -std::cos(angle)) * (apothem / kCos30) + vec3(0, height, 0);
}

void addArchitrave(MeshBuilder& mesh) {
  const Profile arch = archCurve(kDoorRadius, kDoorSpring);
  const vec3 centre(0, kDoorSpring, -kWallApothem);
  constexpr float kDepth = kCellApothem - kWallApothem;
  const auto follow = [&](const Finish& finish, const Profile& profile) {
    bendFinely(mesh, finish, profile, arch, centre);
  };
  follow(plain(Stone), Profile(0.03f, -kDepth).lineTo(0.03f, 0.05f - kDepth).lineTo(0, 0.05f - kDepth));
  follow(carved(CarvedStone, Carving::Rosettes, 0.25f), Profile(0, 0.05f - kDepth).lineTo(0, -0.03f));
  follow(plain(Stone), Profile(0, -0.03f).lineTo(0, 0.02f).arcAround({-0.028f, 0.02f}, 170));
  follow(carved(CarvedStone, Carving::Plait, 0.135f), Profile(-0.054f, 0.025f).lineTo(-0.185f, 0.035f));
  follow(plain(Stone), Profile(-0.185f, 0.035f).curveTo({-0.2f, 0.085f}, {-0.245f, 0.08f}).lineTo(-0.245f, 0));

  const Profile plinth =
      Profile(0, 0).lineTo(0, 0.24f).curveTo({-0.02f, 0.245f}, {-0.03f, 0.28f}).lineTo(-0.13f, 0.28f);
  const Profile impost =
      Profile(-0.04f, -0.07f).curveTo({-0.03f, -0.02f}, {0, -0.01f}).lineTo(0, 0.03f).lineTo(-0.13f, 0.03f);
  for (const float side : {-1.0f, 1.0f}) {
    const vec3 foot(side * (kDoorRadius + 0.12f), 0, -kWallApothem - 0.04f);
    addBlock(mesh, plain(BlackMarble), plinth, foot, 0.15f);
    addBlock(mesh, plain(Stone), impost, foot + vec3(0, kDoorSpring, 0), 0.16f);
  }
}

void addKeystone(MeshBuilder& mesh) {
  constexpr float kLow = kDoorSpring + kDoorRadius - 0.02f;
  const std::vector<vec3> front{{-0.07f, kLow, 0.1f - kWallApothem},
                                {0.07f, kLow, 0.1f - kWallApothem},
                                {0.11f, kCorniceFoot, 0.1f - kWallApothem},
                                {-0.11f, kCorniceFoot, 0.1f - kWallApothem}};
  mesh.mould(plain(Stone), Profile(0.015f, -0.1f).lineTo(0.015f, -0.015f).lineTo(0, 0), front, Ends::Joined,
             kTowardViewer);
  Finish leaf = carved(CarvedStone, Carving::Leaves, 0.22f);
  leaf.repeatsPerMetre.y /= kCorniceFoot - kLow;
  leaf.shift.y -= kLow * leaf.repeatsPerMetre.y;
  mesh.face(leaf, front);
}

}  // namespace

std::vector<vec3> sidePath(float apothem, float height) {
  std::vector<vec3> path;
  for (const int corner : {-1, 0, 1, 2}) path.push_back(cornerAt(corner, apothem, height));
  return path;
}

std::vector<vec3> reversed(std::vector<vec3> path) {
  std::ranges::reverse(path);
  return path;
}

std::vector<vec3> hexagon(float apothem, float height) {
  std::vector<vec3> path(hex::kSides);
  for (int corner = 0; corner < hex::kSides; ++corner) path[corner] = cornerAt(-corner, apothem, height);
  return path;
}

Profile rod(float radius) { return Profile(-radius, 0).arcAround({0, 0}, 360); }

Profile archCurve(float radius, float jambs) {
  if (jambs == 0) return Profile(-radius, 0).arcAround({0, 0}, -180);
  return Profile(-radius, -jambs).lineTo(-radius, 0).arcAround({0, 0}, -180).lineTo(radius, -jambs);
}

void addBoard(MeshBuilder& mesh, const Finish& finish, vec2 low, vec2 high, float z) {
  mesh.face(finish, {{low, z}, {high.x, low.y, z}, {high, z}, {low.x, high.y, z}});
}

void addPanel(MeshBuilder& mesh, vec2 low, vec2 high, float z, bool rosette) {
  constexpr float kFrame = 0.032f;
  constexpr float kField = 0.006f;  // How far it stands out.
  const Profile frame = Profile(0, 0).curveTo({-0.004f, 0.034f}, {-kFrame, kField});
  mesh.mould(plain(Wood), frame, {{low, z}, {high.x, low.y, z}, {high, z}, {low.x, high.y, z}}, Ends::Joined,
             kTowardViewer);
  const vec2 size = high - low - 2 * kFrame;
  Finish field = upright(Wood);
  field.shift.x = 3 * low.x;  // Each is cut from another part of the plank.
  if (rosette) {
    field = carved(CarvedWood, Carving::Rosettes, size.x / std::round(size.x / size.y));
    field.repeatsPerMetre.y /= size.y;
    field.shift -= (low + kFrame) * field.repeatsPerMetre;
  }
  addBoard(mesh, field, low + kFrame, high - kFrame, z + kField);
}

void addBlock(MeshBuilder& mesh, const Finish& finish, const Profile& profile, vec3 base, float halfWidth) {
  const vec3 x(halfWidth, 0, 0);
  const vec3 z(0, 0, halfWidth);
  mesh.mould(finish, profile, {base - x + z, base + x + z, base + x - z, base - x - z}, Ends::Joined);
}

void addWallAroundArch(MeshBuilder& mesh, vec2 low, vec2 high, float z, float spring, float radius) {
  constexpr int kQuarterSteps = 4;
  for (const float x : {low.x, high.x}) {
    const float side = glm::sign(x);
    std::vector<vec3> corners{{x, high.y, z}, {x, low.y, z}};
    if (low.y < spring) corners.emplace_back(side * radius, low.y, z);
    for (int step = 0; step <= kQuarterSteps; ++step) {
      const float angle = kPi / 2 * static_cast<float>(step) / kQuarterSteps;
      corners.emplace_back(side * radius * std::cos(angle), spring + radius * std::sin(angle), z);
    }
    corners.emplace_back(0, high.y, z);
    if (side > 0) std::reverse(corners.begin() + 1, corners.end());
    mesh.face(plain(Ashlar), corners);
  }
}

void addColumn(MeshBuilder& mesh, const Column& column) {
  const float r = column.radius;
  const float top = column.height;
  const float neck = top - 3.6f * r;
  const float abacus = top - 0.8f * r;
  const auto turn = [&](const Finish& finish, const Profile& profile) {
    mesh.turn(finish, profile, column.base, column.angleDegrees);
  };
  turn(plain(Stone), Profile(1.4f * r, 0)
                         .curveTo({1.75f * r, 0.3f * r}, {1.35f * r, 0.6f * r})
                         .curveTo({1.1f * r, 0.8f * r}, {1.25f * r, r})
                         .curveTo({1.4f * r, 1.25f * r}, {r, 1.4f * r}));
  turn(upright(column.shaft), Profile(r, 1.4f * r).curveTo({r, 0.5f * top}, {0.86f * r, neck}));
  turn(plain(Brass), Profile(0.84f * r, neck - 0.2f * r).arcAround({0.84f * r, neck}, 180));
  constexpr float kLeavesAround = 6;
  turn(carved(CarvedStone, Carving::Leaves, 2 * kPi * 1.65f * r / kLeavesAround),
       Profile(0.92f * r, neck + 0.15f * r).curveTo({r, abacus - 0.7f * r}, {1.65f * r, abacus}));
  addBlock(mesh, plain(Stone),
           Profile(-1.7f * r, abacus)
               .lineTo(0, abacus)
               .curveTo({0, top - 0.3f * r}, {0.25f * r, top})
               .lineTo(-1.7f * r, top),
           column.base, 1.7f * r);
}

void addDoorway(MeshBuilder& mesh, float halfWidth) {
  addWallAroundArch(mesh, {-halfWidth, 0}, {halfWidth, kCorniceFoot}, -kWallApothem, kDoorSpring, kDoorRadius + 0.2f);
  addArchitrave(mesh);
  addKeystone(mesh);
  constexpr float kSill = kDoorRadius + 0.05f;
  mesh.face(
      plain(RedMarble),
      {{-kSill, 0, -kWallApothem}, {kSill, 0, -kWallApothem}, {kSill, 0, -kCellApothem}, {-kSill, 0, -kCellApothem}});
}

void addWainscot(MeshBuilder& mesh, float left, float right, float z) {
  constexpr float kTop = 0.92f;
  constexpr float kThickness = 0.025f;
  const std::vector<vec3> path{{left, 0, z}, {right, 0, z}};
  mesh.mould(plain(Wood), Profile(0.06f, 0).lineTo(0.06f, 0.13f).curveTo({0.03f, 0.135f}, {kThickness, 0.17f}), path);
  addBoard(mesh, upright(Wood), {left, 0.17f}, {right, kTop - 0.09f}, z + kThickness);
  addPanel(mesh, {left + 0.07f, 0.23f}, {right - 0.07f, kTop - 0.15f}, z + kThickness, false);
  mesh.mould(carved(CarvedWood, Carving::Eggs, 0.07f), Profile(kThickness, kTop - 0.09f).lineTo(0.05f, kTop - 0.025f),
             path);
  mesh.mould(plain(Wood), Profile(0.05f, kTop - 0.025f).curveTo({0.085f, kTop}, {0.04f, kTop}).lineTo(0, kTop), path);
}

void addCornice(MeshBuilder& mesh, const std::vector<vec3>& path) {
  constexpr float kFoot = kCorniceFoot;
  const auto run = [&](const Finish& finish, const Profile& profile) {
    mesh.atTolerance(kAtEveryDetail, [&] { mesh.mould(finish, profile, path, Ends::Mitred); });
  };
  run(plain(Stone), Profile(0, kFoot).lineTo(0.05f, kFoot));
  run(carved(CarvedStone, Carving::Eggs, 0.11f),
      Profile(0.05f, kFoot).curveTo({0.1f, kFoot + 0.03f}, {0.11f, kFoot + 0.1f}));
  run(plain(Stone), Profile(0.11f, kFoot + 0.1f)
                        .lineTo(0.15f, kFoot + 0.1f)
                        .lineTo(0.15f, kFoot + 0.14f)
                        .curveTo({0.155f, kFoot + 0.2f}, {0.2f, kVaultSpring})
                        .lineTo(0, kVaultSpring));
}

void addVault(MeshBuilder& mesh, const Profile& curve) {
  mesh.atTolerance(kAtEveryDetail, [&] { mesh.mould(plain(Vault), curve, sidePath(kWallApothem), Ends::Mitred); });
}

void addRib(MeshBuilder& mesh, const Profile& curve, vec3 origin, vec3 across, float halfWidth) {
  constexpr float kDepth = 0.07f;
  constexpr float kBuried = -0.05f;  // A coarse vault strays from the curve.
  mesh.bend(plain(Stone), Profile(kBuried, -halfWidth).lineTo(kDepth, -halfWidth), curve, origin, across);
  mesh.bend(carved(CarvedStone, Carving::Plait, 2 * halfWidth), Profile(kDepth, -halfWidth).lineTo(kDepth, halfWidth),
            curve, origin, across);
  mesh.bend(plain(Stone), Profile(kDepth, halfWidth).lineTo(kBuried, halfWidth), curve, origin, across);
}

void addPaving(MeshBuilder& mesh, float innerApothem) {
  constexpr float kBorder = 0.05f;
  constexpr float kWallBorder = 0.2f;
  const auto corner = [](float side, float apothem) {
    return vec3(side * (apothem * kTan30 - kBorder / kCos30), 0, -apothem);
  };
  const float near = innerApothem + kBorder;
  const float far = kWallApothem - kWallBorder;
  const std::vector<vec3> field{corner(-1, near), corner(1, near), corner(1, far), corner(-1, far)};
  mesh.face(plain(Paving), field);
  mesh.mould(plain(BlackMarble), Profile(kBorder, 0).lineTo(0, 0), field, Ends::Joined);
  mesh.mould(plain(Stone), Profile(kWallBorder - kBorder, 0).lineTo(0, 0), sidePath(kWallApothem), Ends::Mitred);
}

void addLamp(MeshBuilder& mesh, vec3 globe, float reach) {
  constexpr float kR = kGlobeRadius;
  constexpr float kHook = kR + 0.17f;
  mesh.atTolerance(mesh.tolerance() / 4,
                   [&] { mesh.turn(plain(Globe), Profile(0, -kR).arcAround({0, 0}, 180), globe); });
  mesh.turn(plain(Brass),
            Profile(0.078f, kR - 0.024f)
                .curveTo({0.07f, kR + 0.02f}, {0.03f, kR + 0.03f})
                .curveTo({0.008f, kR + 0.04f}, {0.008f, kHook}),
            globe);
  mesh.turn(plain(Brass), Profile(0, -kR - 0.06f).curveTo({0.008f, -kR - 0.01f}, {0.04f, 0.004f - kR}), globe);

  const vec3 root = globe - vec3(0, 0, reach);
  const Profile arm = Profile(0, -0.2f)
                          .curveTo({0.22f, -0.16f}, {0.2f, 0.12f})
                          .curveTo({0.19f, kHook + 0.13f}, {reach - 0.13f, kHook + 0.13f})
                          .arcAround({reach - 0.13f, kHook}, -90);
  bendFinely(mesh, plain(Brass), rod(0.013f), arm, root, kTowardViewer);
  const Profile scroll =
      Profile(0, 0.3f).arcAround({0.095f, 0.3f}, -180).arcAround({0.125f, 0.3f}, -180).arcAround({0.095f, 0.3f}, -200);
  bendFinely(mesh, plain(Brass), rod(0.008f), scroll, root - vec3(0, 0.17f, 0), kTowardViewer);
}

}  // namespace aleph::library
