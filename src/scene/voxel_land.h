#pragma once

#include <list>

#include "core/load_tracker.h"
#include "core/pending.h"
#include "scene/ground/rings.h"
#include "scene/placing.h"

namespace aleph::scene {

struct VoxelLandSettings {
  static constexpr int kCoarseVoxelsPerMetre = 10;

  int voxelsPerMetre = 50;
  scenery::Season season = scenery::Season::Summer;
  bool coarseFirst = true;
  float near = 18;              ///< Metres of ground that the first picture waits for.
  std::optional<float> radius;  ///< Of the finest ground. By default, until a voxel is a pixel.
  ThingReach things{440, 200};

  static VoxelLandSettings usual(bool phone);
};

/// The land around the camera as voxels: its ground and all that stands on it, in a scene that is ready to trace.
class VoxelLand {
 public:
  struct Services {
    Streamer& streamer;
    DiskCache& cache;
    LoadTracker& load;
    /// Is called each frame until it returns true. Only then are the models shown.
    std::function<bool(const Models&)> upload;
  };
  VoxelLand(Services services, scenery::Layout layout, const VoxelLandSettings& settings);

  struct Viewpoint {
    land::Point eye;
    float aboveGround = 0;
    land::Point focus;  ///< What is looked at, if that is not what is near the eye.
    float pixelAngle = 0;
    float glow = 0;  ///< Of windows and lamps.
  };
  void update(const Viewpoint& viewpoint);

  /// It has the sets `Ground` and `Static`.
  const voxel::Scene& scene() const { return scene_; }
  /// Positions of the scene count from this point, at height 0. It follows the eye.
  land::Point origin() const { return placed_.placing.origin(); }
  const Obstacles& obstacles() const { return placed_.obstacles; }
  /// Of the models that are shown, or 0.
  int voxelsPerMetre() const { return placed_.placing.voxelsPerMetre; }
  /// Null until the first have arrived.
  std::shared_ptr<const voxel::Model> modelOf(const scenery::Specimen& specimen) const;

  /// All the ground this near to the eye is there.
  float groundRadius() const { return groundRadius_; }
  bool hasHoles() const { return hasHoles_; }
  bool isWhole() const { return isWhole_; }

 private:
  /// The models at one scale, on their way to the picture.
  struct Stage {
    Stage(std::string label, int scale, const Services& services, std::vector<ModelOrder> orders)
        : name(std::move(label)), voxelsPerMetre(scale), shelf(services.streamer, services.cache, std::move(orders)) {}

    std::string name;
    int voxelsPerMetre;
    ModelShelf shelf;
    bool isUploaded = false;
  };

  void addStage(std::string name, int voxelsPerMetre);
  void advance(Stage& stage, double turn);
  void report(const Stage& stage) const;
  bool updateGround(const Viewpoint& viewpoint);
  bool updatePlacing(land::Point anchor, float glow);

  Services services_;
  scenery::Layout layout_;
  VoxelLandSettings settings_;
  std::list<Stage> stages_;  ///< The first is dropped when the next has taken its place.
  GroundRings ground_;
  ResidentThings things_;
  std::optional<Pending<Placed>> pending_;
  Placed placed_;
  voxel::Scene scene_;
  float groundRadius_ = 0;
  bool hasBegun_ = false;
  bool hasHoles_ = true;
  bool isWhole_ = false;
};

}  // namespace aleph::scene
