#pragma once

#include "geometry/collision.h"
#include "worlds/library/cell.h"

// What stops a walker, in a design's frame. These are far plainer than what is drawn.
namespace aleph::library {

const geometry::Bvh& wallsOf(Design design);
const geometry::Bvh& lecternCollider();
const geometry::Bvh& liftPlatform();
const geometry::Bvh& liftGuard();

}  // namespace aleph::library
