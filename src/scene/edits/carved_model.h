#pragma once

#include <span>

#include "edit/stroke.h"
#include "scenery/catalogue.h"
#include "voxel/instance.h"

namespace aleph::scene {

/// The strokes that change a thing. What is added only stands beside it, unless it covers a low plant's roots.
edit::Actions actionsOn(const voxel::Instance& instance);

/// Around an instance at rest, whose position counts from `anchor`.
edit::Bounds boundsOf(const voxel::Instance& instance, const WorldPosition& anchor);

/// A copy of an instance, with its model and its body as strokes have left them, and a face wherever they cut. Its
/// palette begins with the instance's own. It has the levels from `firstLevel` on, as far as there are any.
voxel::Instance carved(const voxel::Instance& instance, const WorldPosition& anchor, std::vector<edit::Stroke> strokes,
                       int firstLevel = 0, const std::function<void()>& pause = {});

}  // namespace aleph::scene
