#pragma once

#include "scene/edits/fittings.h"
#include "scene/ground/rings.h"
#include "scene/things.h"

namespace aleph::scene {

struct VoxelLandSettings {
  GroundSettings ground;
  scenery::Season season = scenery::Season::Summer;
  bool coarseFirst = true;
  float lowReach = 200;  ///< Metres, of bushes and rocks.

  static VoxelLandSettings usual(bool phone);
};

/// Keeps the land around the camera in a scene, as voxels to the horizon: its ground, and all that stands on it.
class VoxelLand {
 public:
  VoxelLand(const Loader& loader, voxel::Scene& scene, const scenery::Layout& layout,
            const VoxelLandSettings& settings);

  /// `changes` are the strokes that have come or gone since the last call.
  void restroke(const edit::Strokes& strokes, const edit::Strokes& changes, ImportedFiles files = {});
  void update(Outlook outlook);
  /// Whether each stroke is in the picture, if only coarsely.
  bool showsAllStrokes() const { return ground_.showsAllStrokes() && carved_.showsAll() && fittings_.isWhole(); }
  /// Nothing for one that is not the land's.
  std::optional<Identity> identify(voxel::EntityId entity) const;

  /// Of the nearest models.
  int voxelsPerMetre() const { return things_.voxelsPerMetre(); }
  std::span<const Fixture> fixtures() const { return things_.fixtures(); }
  bool hasHoles() const { return hasHoles_; }
  bool isWhole() const { return isWhole_; }
  /// Of the models that it keeps outside the scene.
  size_t spareBytes() const { return ground_.spareBytes() + things_.spareBytes(); }

 private:
  void disturbLight();

  LoadTracker& load_;
  bool isBare_;
  voxel::Scene& scene_;
  CarvedEntities carved_;
  Fittings fittings_;
  ResidentThings things_;
  GroundRings ground_;
  std::vector<edit::Stroke> unheeded_;
  bool hasBegun_ = false;
  bool hasHoles_ = true;
  bool isWhole_ = false;
};

}  // namespace aleph::scene
