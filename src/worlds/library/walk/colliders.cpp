#include "worlds/library/walk/colliders.h"

namespace aleph::library {
namespace {

using geometry::Placement;
using Triangles = std::vector<geometry::Triangle>;

/// Upright, and far higher and lower than the walker ever is, so it only ever pushes sideways.
void addFence(Triangles& triangles, const Placement& placement, const std::vector<vec2>& plan) {
  for (size_t index = 1; index < plan.size(); ++index) {
    const auto at = [&](size_t corner, float y) { return placement.toOuter({plan[corner].x, y, plan[corner].y}); };
    triangles.push_back({at(index - 1, -kLevelHeight), at(index, -kLevelHeight), at(index, kLevelHeight)});
    triangles.push_back({at(index - 1, -kLevelHeight), at(index, kLevelHeight), at(index - 1, kLevelHeight)});
  }
}

void addSide(Triangles& triangles, int side, float apothem) {
  addFence(triangles, facingSide(side), {{-apothem * kTan30, -apothem}, {apothem * kTan30, -apothem}});
}

void addPost(Triangles& triangles, int corner, float distance, float half) {
  addFence(triangles, facingCorner(corner),
           {{-half, -distance}, {0, half - distance}, {half, -distance}, {0, -half - distance}, {-half, -distance}});
}

void addDoorway(Triangles& triangles, int side) {
  for (const float hand : {-1.0f, 1.0f}) {
    addFence(triangles, facingSide(side),
             {{hand * kWallApothem * kTan30, -kWallApothem},
              {hand * kDoorRadius, -kWallApothem},
              {hand * kDoorRadius, -kCellApothem}});
  }
}

geometry::Bvh build(Design design) {
  constexpr float kLeaningApothem = 1.1f;  // One can lean over the railing to look down.
  Triangles triangles;
  for (int side = 0; side < hex::kSides; ++side) {
    if (hex::hasDoor(sampleOf(design).at, side)) {
      addDoorway(triangles, side);
    } else {
      addSide(triangles, side, kWallApothem);
    }
    const float chamfer = design == Design::Room ? kWallApothem / kCos30 - 0.2f : kChamferApothem - 0.05f;
    addFence(triangles, facingCorner(side), {{-0.5f, -chamfer}, {0.5f, -chamfer}});
    if (design == Design::Room) addSide(triangles, side, kLeaningApothem);
    addPost(triangles, side, design == Design::Room ? kArcadeApothem / kCos30 : kLiftPoleRadius, 0.03f);
  }
  return geometry::Bvh(triangles);
}

}  // namespace

const geometry::Bvh& wallsOf(Design design) {
  static const std::array kWalls{build(Design::Room), build(Design::Vestibule)};
  return kWalls[static_cast<size_t>(design)];
}

const geometry::Bvh& lecternCollider() {
  static const geometry::Bvh kLectern = [] {
    constexpr float kFront = 0.15f - kLecternDistance;
    Triangles triangles;
    addFence(triangles, facingCorner(kLecternCorner),
             {{-0.4f, -kChamferApothem}, {-0.25f, kFront}, {0.25f, kFront}, {0.4f, -kChamferApothem}});
    return geometry::Bvh(triangles);
  }();
  return kLectern;
}

const geometry::Bvh& liftPlatform() {
  static const geometry::Bvh kPlatform = [] {
    constexpr float kReach = 2 * kLiftApothem;  // One triangle around the hexagon has no seam to fall through.
    return geometry::Bvh(Triangles{{towardSide(0) * kReach, towardSide(2) * kReach, towardSide(4) * kReach}});
  }();
  return kPlatform;
}

const geometry::Bvh& liftGuard() {
  static const geometry::Bvh kGuard = [] {
    Triangles triangles;
    for (int side = 0; side < hex::kSides; ++side) addSide(triangles, side, kLiftApothem);
    return geometry::Bvh(triangles);
  }();
  return kGuard;
}

}  // namespace aleph::library
