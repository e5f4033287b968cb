#pragma once

#include "app/controls.h"
#include "core/options.h"
#include "play/walker.h"
#include "render/view.h"

namespace aleph::app {

enum class CameraMode { Walk, Fly, Orbit };

struct CameraSetup {
  CameraMode mode = CameraMode::Fly;
  WorldPosition at;  ///< The eye, or the orbit's centre.
  Look look;
  double distance = 50;  ///< From the eye to the orbit's centre.
  double leastDistance = 1;
  double mostDistance = 20000;
  double flyingSpeed = 12;       ///< Metres a second, at the ground. It grows with height.
  bool staysAboveGround = true;  ///< Else only a walker does.
  float fieldOfView = render::View{}.fieldOfView;
};

/// The walk, fly and orbit cameras of the open air.
class Camera {
 public:
  static constexpr double kEyeHeight = play::Walker::kEyeHeight;

  /// The options camera, at, look, distance and fov override the setup. Throws InputError for a bad `at`.
  Camera(const play::Queries& queries, CameraSetup setup, const Options& options);

  void update(const Controls& controls, float seconds);
  /// In place of `update`, for a camera that a game leads.
  void hold(const WorldPosition& eye, Look look);
  void orbitAround(const WorldPosition& centre, double distance, Look look);
  void zoomTo(float fieldOfView) { view_.fieldOfView = fieldOfView; }
  /// The same camera, with a link's options.
  Camera with(const Options& options) const { return {queries_, pose_, options}; }
  void shift(dvec3 metres);
  /// An orbit circles what was in view, and a walker starts on free ground near it.
  void nextMode();
  /// An eye that is inside something, or `isShutIn` a building, goes to free ground nearby.
  void leaveSolids(bool isShutIn);

  CameraMode mode() const { return pose_.mode; }
  Steering steering() const { return mode() == CameraMode::Orbit ? Steering::Orbit : Steering::FirstPerson; }
  std::string_view modeName() const;
  WorldPosition eye() const;
  /// The eye, or the orbit's centre.
  const WorldPosition& focus() const { return pose_.at; }
  /// From the eye to that.
  double distance() const { return mode() == CameraMode::Orbit ? pose_.distance : 0; }
  Look look() const { return pose_.look; }

  /// What the GPU's positions are relative to, as of the last update. It is on the ground plane near the eye.
  const WorldPosition& origin() const { return origin_; }
  const render::View& view() const { return view_; }
  /// For the HUD: the mode, and where the eye is.
  std::string describe() const;
  void writePlace(Options& options) const;

 private:
  void startIn(CameraMode mode);
  void orbitWhatIsInView();
  void landNearFocus();
  void placeWalker();
  void placeAt(std::string_view text);
  double floorUnder(const WorldPosition& position) const;
  double lowestAloft(double clearance) const;
  void keepAbove(double lowest);
  void walk(const Controls& controls, double seconds);
  void fly(const Controls& controls, double seconds);
  void orbit(const Controls& controls, double seconds);
  void followWithOrigin();

  const play::Queries& queries_;
  CameraSetup pose_;
  play::Walker walker_;
  dvec3 velocity_{0};
  bool hasJustLanded_ = false;  ///< Until the first step, what arrives around a walker makes it look for room again.
  WorldPosition origin_;
  render::View view_;
};

}  // namespace aleph::app
