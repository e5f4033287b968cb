#pragma once

#include "app/outdoor_world.h"
#include "scene/outlook.h"

namespace aleph::app {

/// An outdoor world whose scene is all that there is to draw.
class TracedWorld : public OutdoorWorld {
 public:
  static WorldKind kind(std::string_view name, std::string title, decltype(WorldKind::open) open);

  std::optional<float> rangeAlong(vec3 direction) const override;
  voxel::Scene* scene() override { return &entities(); }
  render::Conditions conditions() const override { return {.showsSteps = showsSteps_}; }
  bool isAnimated() const override { return time().runs(); }
  void writePlace(Destination& place) const override;
  void describe(Json& state) const override;
  void addStats(Json& stats) const override;
  uint64_t bytesOutsideGpu() const override { return isOnCpu_ ? entities().bytes() + spareBytes() : 0; }
  void command(std::string_view action, const Json& command) override;

 protected:
  TracedWorld(const WorldContext& context, const Options& options, const scenery::Layout& ground,
              const CameraSetup& camera, const edit::Strokes& strokes = {});

  /// Also carries the lantern along.
  void advance(const Controls& controls, const Tick& tick) override;

  /// Radians, at the middle of the picture.
  float pixelAngle(const Tick& tick) const;
  scene::Outlook outlook(const Tick& tick, float glow) const;

 private:
  /// Of models that are kept outside the scene.
  virtual size_t spareBytes() const { return 0; }

  bool isOnCpu_;
  bool showsSteps_;
  bool hasLantern_;
  voxel::LightId lantern_ = entities().addLight({});
};

}  // namespace aleph::app
