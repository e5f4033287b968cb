#include "app/outdoor_world.h"

#include "app/shared_options.h"

namespace aleph::app {

WorldKind OutdoorWorld::kind(std::string_view name, std::string title, decltype(WorldKind::open) open) {
  using enum Control::When;
  using enum InputDevice;
  WorldKind kind{name, std::move(title), std::move(open)};
  kind.options = {kCameraOption, kAtOption, kLookOption, kDistanceOption, kTimeOption, kSunOption};
  // clang-format off
  kind.controls.controls = {
    {"forward", "KeyW ArrowUp", "{KeyW} {KeyA} {KeyS} {KeyD}, arrows", "Move and turn", Orbiting},
    {"", "", "Wheel, pinch", "Closer and farther", Roaming},
    {"camera", "c", "{c}", "Walk, fly or orbit", WithPicture, "Camera"},
    {"night", "n", "{n}", "Day or night", WithPicture, "Night"},
  };
  kind.controls.hints = {
    {Mouse, Roaming, "Camera changes between walking, flying and orbiting."},
    {Touch, Roaming, "Camera changes between walking, flying and orbiting."},
    {Gamepad, Roaming, "The triggers go up and down."},
  };
  // clang-format on
  return kind;
}

OutdoorWorld::OutdoorWorld(const Options& options, const scenery::Layout& ground, const CameraSetup& camera,
                           const edit::Strokes& strokes)
    : queries_(scene_, scene::GroundVolume(ground, strokes)), camera_(queries_, camera, options), time_(options) {
  scene_.setOrigin(camera_.origin());
}

void OutdoorWorld::advance(const Controls& controls, const Tick& tick) {
  if (tick.fieldOfView) camera_.zoomTo(*tick.fieldOfView);
  if (const std::optional<Vantage> held = std::exchange(held_, std::nullopt)) {
    camera_.hold(held->centre + dvec3(held->look.forward()) * -held->distance, held->look);
    camera_.zoomTo(held->fieldOfView);
    time_.setHour(held->hour);
    time_.arrive();
  } else {
    moveCamera(controls, tick);
  }
  time_.update(tick.delta, tick.clockDelta);
  scene_.setOrigin(camera_.origin());
}

Vantage OutdoorWorld::vantageOf(const Options& link) const {
  const Camera there = camera_.with(link);
  return Vantage{there.focus(), there.distance(), there.look(), TimeOfDay(link).hour(), there.view().fieldOfView};
}

render::View OutdoorWorld::view() const {
  render::View view = camera_.view();
  time_.applyTo(view.sky);
  return view;
}

void OutdoorWorld::writePlace(Destination& place) const {
  camera_.writePlace(place.options);
  time_.writePlace(place.options);
}

void OutdoorWorld::command(std::string_view action, const Json& /*command*/) {
  if (action == "camera") camera_.nextMode();
  if (action == "night") time_.toggle();
}

}  // namespace aleph::app
