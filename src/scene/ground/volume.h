#pragma once

#include "edit/strokes.h"
#include "scenery/layout/layout.h"
#include "voxel/palette.h"

namespace aleph::scene {

/// The ground as a solid, with what was dug out of it and added to it, at no resolution. Chunks are only its picture.
class GroundVolume {
 public:
  explicit GroundVolume(scenery::Layout layout, edit::Strokes strokes = {})
      : layout_(std::move(layout)), strokes_(std::move(strokes)) {}

  const scenery::Layout& layout() const { return layout_; }
  const edit::Strokes& strokes() const { return strokes_; }

  /// Before any stroke.
  land::Spot spotAt(const WorldPosition& position) const { return layout_.spotAt(land::Point::under(position)); }
  /// Of that surface, over or under a position.
  vec3 normalAt(const WorldPosition& position) const;

  /// Air or water above it. Below, what covers it, then soil, then rock.
  voxel::Stuff stuffAt(const WorldPosition& position) const;
  /// The height of the floor under a position, in the open or in a hole. For one that is in the ground, the next floor
  /// above it. What was added does not count.
  double floorAt(const WorldPosition& position, const land::Spot& spot) const;
  /// The same for a walker, who floats in deep water.
  double footingAt(const WorldPosition& position) const;
  /// The least level step that takes a ball clear of all that was dug or added.
  vec2 wayClear(const WorldPosition& centre, float radius) const;

 private:
  scenery::Survey surveyAround(const WorldPosition& position) const;

  scenery::Layout layout_;
  edit::Strokes strokes_;
};

}  // namespace aleph::scene
