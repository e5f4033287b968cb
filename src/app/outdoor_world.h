#pragma once

#include "app/camera.h"
#include "app/time_of_day.h"
#include "app/world.h"

namespace aleph::app {

/// What the worlds of the open air share: a ground, a scene on it, the three cameras and the hour.
class OutdoorWorld : public World {
 public:
  /// Its options and controls, for a kind to add its own to.
  static WorldKind kind(std::string_view name, std::string title, decltype(WorldKind::open) open);

  void shift(dvec3 metres) override { camera_.shift(metres); }
  Vantage vantageOf(const Options& link) const override;
  void hold(const Vantage& vantage) override { held_ = vantage; }
  render::View view() const override;
  void writePlace(Destination& place) const override;
  void describe(Json& state) const override { state.set("place", camera_.describe()); }
  void command(std::string_view action, const Json& command) override;
  Steering steering() const override { return camera_.steering(); }

 protected:
  OutdoorWorld(const Options& options, const scenery::Layout& ground, const CameraSetup& camera,
               const edit::Strokes& strokes = {});

  /// Moves the camera and the hour on. The scene's origin follows the camera.
  virtual void advance(const Controls& controls, const Tick& tick);

  const Camera& camera() const { return camera_; }
  Camera& camera() { return camera_; }
  const TimeOfDay& time() const { return time_; }
  TimeOfDay& time() { return time_; }
  const play::Queries& queries() const { return queries_; }
  play::Queries& queries() { return queries_; }
  voxel::Scene& entities() { return scene_; }
  const voxel::Scene& entities() const { return scene_; }

 private:
  virtual void moveCamera(const Controls& controls, const Tick& tick) { camera_.update(controls, tick.delta); }

  voxel::Scene scene_;
  play::Queries queries_;
  Camera camera_;
  TimeOfDay time_;
  std::optional<Vantage> held_;  ///< For the next update.
};

/// For the worlds that show one place at two scales.
inline constexpr Control kOtherScaleControl{"otherScale", "v", "{v}", "The same place as terrain, or as voxels",
                                            Control::Roaming};

}  // namespace aleph::app
