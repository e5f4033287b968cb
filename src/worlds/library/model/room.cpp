#include "worlds/library/model/designs.h"
#include "worlds/library/model/joinery.h"

namespace aleph::library {
namespace {

using enum Material;
using Ends = MeshBuilder::Ends;

constexpr float kHalfWall = kWallApothem * kTan30;
constexpr float kHalfFront = kHalfWall + 0.08f;  // What stands out from a wall runs on into the next one.
constexpr float kHalfCase = kShelfLength / 2 + 0.005f;
constexpr float kCaseBack = -kCellApothem + 0.03f;
constexpr float kBoard = 0.045f;
constexpr float kCaseTop = kLowestShelf + babel::kShelves * kShelfPitch - kBoard;

constexpr float kHalfArcade = 0.1f;  // Of its wall's thickness.
constexpr float kArchRadius = 0.545f;
constexpr float kCurbHeight = 0.11f;
constexpr float kVaultWidth = kWallApothem - kArcadeApothem - kHalfArcade;
constexpr float kVaultRise = 0.72f;

void addShelves(MeshBuilder& mesh) {
  constexpr float kDepth = kCaseBack + kWallApothem;
  const std::vector<vec3> front{{-kHalfCase, 0, -kWallApothem}, {kHalfCase, 0, -kWallApothem}};
  addBoard(mesh, upright(DarkWood), {-kHalfCase, kLowestShelf}, {kHalfCase, kCaseTop}, kCaseBack);
  for (int shelf = 0; shelf < babel::kShelves; ++shelf) {
    const float y = shelfHeight(shelf);
    const float ceiling = y + kShelfPitch - kBoard;
    mesh.mould(plain(Wood), Profile(0.012f, y).lineTo(kDepth, y), front);
    mesh.mould(plain(Wood), Profile(kDepth, ceiling).lineTo(0.005f, ceiling), front);
    if (shelf == babel::kShelves - 1) continue;
    mesh.mould(plain(Wood), Profile(0.005f, y - kBoard).curveTo({0.04f, y - 0.015f}, {0.012f, y}), front);
  }
  for (const float side : {-1.0f, 1.0f}) {
    std::vector<vec3> cheek{{side * kHalfCase, 0, kCaseBack}, {side * kHalfCase, 0, 0.03f - kWallApothem}};
    mesh.mould(plain(Wood), Profile(0, kLowestShelf).lineTo(0, kCaseTop), side > 0 ? cheek : reversed(cheek));

    constexpr float kFluted = 0.13f;
    const float left = side > 0 ? kHalfCase : -kHalfCase - kFluted;
    Finish pilaster = carved(CarvedWood, Carving::Flutes, kFluted);
    pilaster.shift.x = -left * pilaster.repeatsPerMetre.x;
    mesh.mould(pilaster, Profile(0.03f, kLowestShelf).lineTo(0.03f, kCaseTop),
               {{left, 0, -kWallApothem}, {left + kFluted, 0, -kWallApothem}});
    const float outer = side > 0 ? kHalfCase + kFluted : -kHalfFront;
    addBoard(mesh, upright(Wood), {outer, kLowestShelf}, {outer + kHalfFront - kHalfCase - kFluted, kCaseTop},
             0.03f - kWallApothem);
  }
}

void addPlinth(MeshBuilder& mesh) {
  constexpr float kFace = 0.05f;
  constexpr float kLedge = kLowestShelf - 0.05f;
  mesh.mould(plain(Wood),
             Profile(0.09f, 0)
                 .lineTo(0.09f, 0.07f)
                 .curveTo({0.055f, 0.075f}, {kFace, 0.11f})
                 .lineTo(kFace, kLedge)
                 .curveTo({0.125f, kLowestShelf - 0.005f}, {0.08f, kLowestShelf})
                 .lineTo(0.012f, kLowestShelf),
             {{-kHalfFront, 0, -kWallApothem}, {kHalfFront, 0, -kWallApothem}});
  for (const float side : {-1.0f, 1.0f}) {
    const float z = kFace - kWallApothem;
    addPanel(mesh, {side * 0.72f - 0.53f, 0.14f}, {side * 0.72f + 0.53f, kLedge - 0.03f}, z, true);
  }
  addPanel(mesh, {-0.13f, 0.14f}, {0.13f, kLedge - 0.03f}, kFace - kWallApothem, true);
}

void addFrieze(MeshBuilder& mesh) {
  constexpr float kFoot = kCaseTop + 0.07f;
  const std::vector<vec3> wall{{-kHalfFront, 0, -kWallApothem}, {kHalfFront, 0, -kWallApothem}};
  mesh.mould(plain(Wood),
             Profile(0.005f, kCaseTop).lineTo(0.04f, kCaseTop).curveTo({0.085f, kFoot - 0.01f}, {0.03f, kFoot}), wall);
  mesh.mould(carved(GiltWood, Carving::Scroll, kCorniceFoot - kFoot), Profile(0.03f, kFoot).lineTo(0.03f, kCorniceFoot),
             wall);
}

/// From the wall over the walkway to the arcade. `stretch` is above 1 along a corner.
Profile vaultCurve(float stretch) {
  const float width = kVaultWidth * stretch;
  return Profile(0, kVaultSpring)
      .curveTo({0.04f * width, kVaultSpring + kVaultRise}, {width / 2, kVaultSpring + kVaultRise})
      .curveTo({0.96f * width, kVaultSpring + kVaultRise}, {width, kVaultSpring});
}

/// What every side has: floor, cornice, vault, and the column and rib of its left corner.
void addBay(MeshBuilder& mesh) {
  addPaving(mesh, kArcadeApothem + kHalfArcade + 0.03f);
  addCornice(mesh, sidePath(kWallApothem));
  addVault(mesh, vaultCurve(1));
  mesh.within(geometry::Placement::turned(radians(-30)), [&] {
    constexpr float kCorner = kWallApothem / kCos30;
    const vec3 foot(0, 0, 0.15f - kCorner);
    constexpr float kPedestal = kLowestShelf + 0.06f;
    addBlock(mesh, plain(Stone),
             Profile(0.02f, 0)
                 .lineTo(0.02f, 0.1f)
                 .lineTo(0, 0.13f)
                 .lineTo(0, kPedestal - 0.06f)
                 .curveTo({0.04f, kPedestal}, {0, kPedestal})
                 .lineTo(-0.16f, kPedestal),
             foot, 0.16f);
    addColumn(mesh, {foot + vec3(0, kPedestal, 0), kCorniceFoot - kPedestal, 0.095f, Stone, 260});
    addRib(mesh, vaultCurve(1 / kCos30), {0, 0, -kCorner}, {0, 0, 1}, 0.085f);
  });
}

void addBalustrade(MeshBuilder& mesh) {
  constexpr int kBalusters = 7;
  constexpr float kRailFoot = kRailHeight - 0.06f;
  const std::vector<vec3> path = sidePath(kArcadeApothem);
  constexpr float kOuter = -kHalfArcade - 0.03f;
  mesh.mould(plain(Stone),
             Profile(kArcadeApothem - kShaftApothem, 0)
                 .curveTo({0.125f, 0.01f}, {0.12f, kCurbHeight})
                 .lineTo(kOuter + 0.03f, kCurbHeight)
                 .curveTo({kOuter, kCurbHeight}, {kOuter, kCurbHeight - 0.03f})
                 .lineTo(kOuter, 0),
             path, Ends::Mitred);
  mesh.mould(plain(Wood),
             Profile(-0.035f, kRailFoot)
                 .lineTo(0.035f, kRailFoot)
                 .curveTo({0.075f, kRailHeight}, {0, kRailHeight})
                 .curveTo({-0.075f, kRailHeight}, {-0.035f, kRailFoot}),
             path, Ends::Mitred);
  const Profile baluster = Profile(0.036f, kCurbHeight)
                               .curveTo({0.036f, 0.15f}, {0.022f, 0.165f})
                               .curveTo({0.01f, 0.18f}, {0.028f, 0.215f})
                               .curveTo({0.058f, 0.28f}, {0.032f, 0.39f})
                               .curveTo({0.012f, 0.5f}, {0.014f, 0.62f})
                               .curveTo({0.014f, 0.64f}, {0.024f, 0.65f})
                               .curveTo({0.034f, 0.662f}, {0.021f, 0.68f})
                               .curveTo({0.012f, 0.7f}, {0.03f, kRailFoot});
  for (int index = 1; index <= kBalusters; ++index) {
    const float along = static_cast<float>(index) / (kBalusters + 1);
    mesh.turn(upright(Wood), baluster, glm::mix(path[1], path[2], 0.04f + 0.92f * along));
  }
}

void addArch(MeshBuilder& mesh) {
  constexpr float kHalf = kHalfArcade;
  const auto follow = [&](const Finish& finish, const Profile& profile) {
    mesh.bend(finish, profile, archCurve(kArchRadius), {0, kArcadeSpring, -kArcadeApothem});
  };
  follow(plain(Stone), Profile(-0.11f, -kHalf)
                           .curveTo({-0.1f, -kHalf - 0.05f}, {-0.06f, -kHalf - 0.015f})
                           .curveTo({0.015f, -kHalf - 0.04f}, {0, -0.07f}));
  follow(carved(CarvedStone, Carving::Rosettes, kPi * kArchRadius / 12), Profile(0, -0.07f).lineTo(0, 0.07f));
  follow(plain(Stone), Profile(0, 0.07f)
                           .curveTo({0.015f, kHalf + 0.04f}, {-0.06f, kHalf + 0.015f})
                           .curveTo({-0.1f, kHalf + 0.05f}, {-0.11f, kHalf}));

  constexpr float kInner = kArcadeApothem - kHalf;
  constexpr float kOuter = kArcadeApothem + kHalf;
  constexpr float kTop = kVaultSpring + 0.06f;
  addWallAroundArch(mesh, {-kInner * kTan30, kArcadeSpring}, {kInner * kTan30, kTop}, -kInner, kArcadeSpring,
                    kArchRadius + 0.07f);
  mesh.within(halfPlacement(1), [&] {
    addWallAroundArch(mesh, {-kOuter * kTan30, kArcadeSpring}, {kOuter * kTan30, kTop}, kOuter, kArcadeSpring,
                      kArchRadius + 0.07f);
  });
  for (const float side : {-1.0f, 1.0f}) {  // The arch's feet are wider than the capitals under them.
    constexpr float kNear = kInner - 0.035f, kFar = kOuter + 0.035f, kJamb = kArchRadius - 0.005f;
    const auto at = [side](float x, float apothem) { return vec3(side * x, kArcadeSpring + 0.002f, -apothem); };
    const std::vector foot{at(kJamb, kFar), at(kFar * kTan30, kFar), at(kNear * kTan30, kNear), at(kJamb, kNear)};
    mesh.face(plain(Stone), side > 0 ? foot : reversed(foot));
  }
  mesh.mould(plain(Stone),
             Profile(0, kVaultSpring)
                 .curveTo({0.07f, kVaultSpring + 0.02f}, {0.07f, kTop + 0.02f})
                 .lineTo(-0.02f, kTop + 0.03f),
             reversed(sidePath(kOuter)), Ends::Mitred);
}

/// The shaft's wall, from the arcade up to the next floor.
void addShaftWall(MeshBuilder& mesh) {
  constexpr float kFoot = kVaultSpring + 0.06f;
  constexpr float kFriezeFoot = kFoot + 0.08f;
  constexpr float kFriezeTop = kFriezeFoot + 0.42f;
  constexpr float kEggsFoot = kLevelHeight - 0.2f;
  constexpr float kInner = kArcadeApothem - kHalfArcade;
  const auto run = [&](const Finish& finish, const Profile& profile) {
    mesh.mould(finish, profile, sidePath(kInner), Ends::Mitred);
  };
  run(plain(Stone), Profile(0, kFoot).curveTo({0.08f, kFoot + 0.05f}, {0, kFriezeFoot}));
  run(carved(GiltWood, Carving::Scroll, 2 * kInner * kTan30 / 3), Profile(0, kFriezeFoot).lineTo(0, kFriezeTop));
  run(plain(Stone), Profile(0, kFriezeTop).curveTo({0.06f, kFriezeTop + 0.03f}, {0, kFriezeTop + 0.06f}));
  run(carved(CarvedStone, Carving::Flutes, 0.25f), Profile(0, kFriezeTop + 0.06f).lineTo(0, kEggsFoot));
  run(carved(CarvedStone, Carving::Eggs, 0.125f),
      Profile(0, kEggsFoot).curveTo({0.06f, kEggsFoot + 0.03f}, {0.07f, kEggsFoot + 0.11f}));
  run(plain(Stone), Profile(0.07f, kEggsFoot + 0.11f)
                        .lineTo(kInner - kShaftApothem, kEggsFoot + 0.12f)
                        .lineTo(kInner - kShaftApothem, kLevelHeight));
}

void addArcade(MeshBuilder& mesh, int side) {
  constexpr float kCorner = kArcadeApothem / kCos30;
  mesh.within(facingSide(side), [&] {
    addBalustrade(mesh);
    addArch(mesh);
    addShaftWall(mesh);
  });
  mesh.within(facingCorner(side), [&] {
    addColumn(mesh, {{0, kCurbHeight, -kCorner}, kArcadeSpring - kCurbHeight, 0.075f});
    const vec3 globe = facingCorner(side).toInner(lampOf(Design::Room, 0));
    if (side == kLampCorner) addLamp(mesh, globe, kCorner + globe.z - 0.05f);
  });
}

void addWall(MeshBuilder& mesh, int side) {
  addBay(mesh);
  if (hex::hasDoor(hex::kRoomOffsets[0], side)) {
    addDoorway(mesh, kHalfWall);
    addWainscot(mesh, -kHalfWall + 0.12f, -kDoorRadius - 0.24f, -kWallApothem);
    addWainscot(mesh, kDoorRadius + 0.24f, kHalfWall - 0.12f, -kWallApothem);
  } else {
    addPlinth(mesh);
    addShelves(mesh);
    addFrieze(mesh);
  }
}

void addSpineFaces(MeshBuilder& mesh) {
  for (const int wall : {0, 1}) {
    mesh.within(facingSide(hex::sideOfWall(0, wall)), [&] {
      for (int shelf = 0; shelf < babel::kShelves; ++shelf) {
        const float y = shelfHeight(shelf);
        addBoard(mesh, upright(Books), {-kShelfLength / 2, y}, {kShelfLength / 2, y + kBookSize.y}, -kSpineApothem);
      }
    });
  }
}

}  // namespace

float shelfHeight(int shelf) { return kLowestShelf + kShelfPitch * static_cast<float>(babel::kShelves - 1 - shelf); }

geometry::Placement placementOf(babel::Slot slot) {
  const float x = kBookSize.x * (static_cast<float>(slot.volume) + 0.5f) - kShelfLength / 2;
  return facingSide(hex::sideOfWall(0, slot.wall)) * geometry::Placement{{x, shelfHeight(slot.shelf), -kSpineApothem}};
}

int volumeAt(int wall, vec3 point) {
  const float fromLeft = facingSide(hex::sideOfWall(0, wall)).toInner(point).x + kShelfLength / 2;
  return std::clamp(static_cast<int>(fromLeft / kBookSize.x), 0, babel::kVolumes - 1);
}

std::vector<Blueprint> roomBlueprints() {
  std::vector<Blueprint> pieces{{Role::Spines, addSpineFaces}};
  for (int side = 0; side < kModelledSides; ++side) {
    pieces.push_back({Role::Fabric, [side](MeshBuilder& mesh) { addArcade(mesh, side); }});
  }
  for (int side = 0; side < kModelledSides; ++side) {
    pieces.push_back(
        {Role::Fabric, [side](MeshBuilder& mesh) { mesh.within(facingSide(side), [&] { addWall(mesh, side); }); }});
  }
  return pieces;
}

}  // namespace aleph::library
