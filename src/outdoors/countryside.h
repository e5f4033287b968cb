#pragma once

#include "app/traced_world.h"
#include "life/animals.h"
#include "life/doors.h"
#include "outdoors/breeze.h"
#include "outdoors/households.h"
#include "outdoors/listener.h"
#include "runtime/presenter.h"
#include "scene/voxel_land.h"

namespace aleph::outdoors {

// clang-format off
inline constexpr Option kSeasonOption{"season", Option::Kind::Choice, "spring|summer|autumn|winter", "The leaves and the ground", "summer"};
inline constexpr Option kWeatherOption{"weather", Option::Kind::Choice, "clear|cloudy|rain|storm|snow|fog", "The weather", "clear"};
inline constexpr Option kWindOption{"wind", Option::Kind::Number, "TIMES", "The weather's wind, times this; 0 also stills smoke, animals and the mill. By default 1, or 0 where a browser asks for reduced motion", "", 0, 3};
// clang-format on

/// What the valley and every game share: land that can be dug, with its weather, sounds, doors and animals.
class Countryside : public app::TracedWorld {
 public:
  struct Grounds {
    scenery::Layout layout;
    scene::VoxelLandSettings settings;
    edit::SavedWorld& world;  ///< It outlives the countryside.
    bool offersBooks = false;
  };

  app::Readiness readiness() const override;
  render::View view() const override;
  render::Conditions conditions() const override;
  sound::Soundscape takeSound() override;
  bool isAnimated() const override;
  void addStats(Json& stats) const override;

 protected:
  Countryside(const app::WorldContext& context, const Options& options, const Grounds& grounds,
              const app::CameraSetup& camera);

  // A frame takes these in their order, and moves the camera after the first.

  void beginFrame(const app::Tick& tick);
  /// With the strokes that have come or gone.
  void updateLand();
  /// Doors open for a `visitor`, which is at about the height of an eye.
  void live(const WorldPosition& visitor, bool isWalking);
  /// Shows what the frame's step has done.
  void endFrame();

  /// The frame's own step, as the camera is now. What is done in it shows, and no game knows of it.
  runtime::Simulation& frameStep(float delta, const game::Pointer& pointer = {});
  game::Ray rayThrough(vec2 point) const;
  /// Meets things as they are drawn.
  std::optional<game::Sight> pointAt(const WorldPosition& origin, vec3 direction, float reach,
                                     const game::Filter& filter) const;
  play::Step sceneStep();
  runtime::Presenter::Moment moment() const { return {.eye = camera().eye(), .pixelAngle = pixelAngle(tick_)}; }

  const app::Tick& tick() const { return tick_; }
  const scene::VoxelLand& land() const { return land_; }
  Weather& weather() { return weather_; }
  const Weather& weather() const { return weather_; }
  life::Doors& doors() { return doors_; }
  const Households& households() const { return households_; }
  play::Output& output() { return output_; }
  app::Outbox& outbox() { return outbox_; }
  bool isEyeIndoors() const { return isIndoors_; }

 private:
  void restroke(const edit::Strokes& changes);
  void listen(play::Step& step, bool isWalking);
  size_t spareBytes() const override { return land_.spareBytes(); }
  /// Windows light up at dusk, and under a storm.
  float darkness() const { return std::max(time().darkness(), smoothstep(0.9f, 1.3f, weather_[Weather::Gloom])); }
  /// Whose entity a part of the scene is.
  virtual game::Entity entityOf(voxel::EntityId /*part*/) const { return {}; }

  edit::SavedWorld& world_;
  app::Outbox& outbox_;
  scene::VoxelLand land_;
  Weather weather_;
  Listener listener_;
  Breeze breeze_;
  Households households_;
  runtime::Simulation simulation_;
  runtime::Presenter presenter_;
  life::Doors doors_;
  life::Animals animals_;
  play::Output output_;
  sound::Soundscape heard_;
  render::Shelter shelter_;
  app::Tick tick_;
  float secondsSinceStirred_ = INFINITY;
  bool isIndoors_ = false;
};

}  // namespace aleph::outdoors
