#pragma once

#include "edit/strokes.h"
#include "scene/ground/tiles.h"

namespace aleph::scene {

/// The ground as a solid, with what was dug out of it and added to it, at no resolution. Chunks are only its picture.
class GroundVolume {
 public:
  /// With `tiles` it is far quicker, and is for one thread.
  explicit GroundVolume(scenery::Layout layout, edit::Strokes strokes = {}, std::shared_ptr<GroundTiles> tiles = {})
      : layout_(std::move(layout)), strokes_(std::move(strokes)), tiles_(std::move(tiles)) {}

  GroundVolume with(edit::Strokes strokes) const { return GroundVolume(layout_, std::move(strokes), tiles_); }
  /// As it was after so many strokes.
  GroundVolume after(size_t strokes) const;

  const scenery::Layout& layout() const { return layout_; }
  const edit::Strokes& strokes() const { return strokes_; }
  GroundTiles* tiles() const { return tiles_.get(); }
  /// Whether heights alone do not describe it.
  bool isShaped() const { return !strokes_.empty() || layout_.sculpture() != nullptr; }

  /// Before any stroke.
  land::Spot spotAt(const WorldPosition& position) const {
    return tiles_ ? tiles_->spotAt(position) : layout_.spotAt(land::Point::under(position));
  }
  /// The same: how deep a position is in the ground, with any sculpture.
  float depthAt(const WorldPosition& position, const land::Spot& spot) const;
  /// Of that surface, near a position.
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
  double sculptedFloorAt(const WorldPosition& position, const land::Spot& spot) const;

  scenery::Layout layout_;
  edit::Strokes strokes_;
  std::shared_ptr<GroundTiles> tiles_;
};

}  // namespace aleph::scene
