#include "app/camera.h"

#include <array>

#include "core/error.h"
#include "core/text.h"

namespace aleph::app {
namespace {

constexpr std::array<std::string_view, 3> kModeNames{"walk", "fly", "orbit"};
constexpr int64_t kOriginStep = 256;  // Metres. A float then resolves a thirtieth of a millimetre.
constexpr double kHighest = 100'000;
constexpr double kClearance = 0.3;
constexpr double kWalkingSpeed = 2.6;
constexpr double kRunFactor = 3.5;

/// Closes on `target` at the same pace whatever the frame rate.
dvec3 ease(dvec3 value, dvec3 target, double seconds) {
  constexpr double kLag = 0.09;
  return glm::mix(target, value, std::exp(-seconds / kLag));
}

dvec3 wishOf(const Controls& controls, vec3 right, vec3 forward) {
  return dvec3(right * controls.move.x + forward * controls.move.z) * (controls.run ? kRunFactor : 1);
}

}  // namespace

Camera::Camera(const play::Queries& queries, CameraSetup setup, const Options& options)
    : queries_(queries), pose_(setup), walker_(queries, {}) {
  pose_.look = options.look(pose_.look);
  if (options.has("camera")) {
    startIn(static_cast<CameraMode>(std::ranges::find(kModeNames, options.text("camera")) - kModeNames.begin()));
  }
  pose_.distance = std::clamp(options.number("distance", pose_.distance), pose_.leastDistance, pose_.mostDistance);
  if (options.has("at")) {
    placeAt(options.text("at"));
  } else if (mode() == CameraMode::Walk) {
    pose_.at.y = Coordinate{} + (floorUnder(pose_.at) + kEyeHeight);
  }
  zoomTo(static_cast<float>(options.number("fov", pose_.fieldOfView)));
  placeWalker();
  update({}, 0);
}

/// With the eye where the setup has it.
void Camera::startIn(CameraMode mode) {
  if (mode == pose_.mode) return;
  pose_.at = eye();
  pose_.mode = mode;
  if (mode == CameraMode::Orbit) pose_.at = pose_.at + dvec3(pose_.look.forward()) * pose_.distance;
}

void Camera::placeWalker() { walker_ = {queries_, pose_.at + dvec3(0, -kEyeHeight, 0)}; }

void Camera::placeAt(std::string_view text) {
  std::vector<Coordinate> axes;
  const auto pieces = split(text, ',');
  for (const std::string_view piece : pieces) {
    if (const auto coordinate = parseCoordinate(piece)) axes.push_back(*coordinate);
  }
  const bool fits = axes.size() == 2 || (axes.size() == 3 && std::abs(axes[1].approximately()) <= kHighest);
  if (axes.size() != pieces.size() || !fits) {
    refuse("at cannot be {}; use X,Z or X,Y,Z in metres, with X and Z within {:g} and Y within {:g}", excerpt(text),
           static_cast<double>(kFarthestMetres), kHighest);
  }
  pose_.at = {axes.front(), axes[1], axes.back()};
  if (axes.size() == 2) {
    pose_.at.y = Coordinate{} + kHighest;
    pose_.at.y = Coordinate{} + (floorUnder(pose_.at) + (mode() == CameraMode::Orbit ? 0 : kEyeHeight));
  }
}

std::string_view Camera::modeName() const { return kModeNames.at(static_cast<size_t>(mode())); }

double Camera::floorUnder(const WorldPosition& position) const { return queries_.ground().footingAt(position); }

WorldPosition Camera::eye() const {
  if (mode() != CameraMode::Orbit) return pose_.at;
  WorldPosition eye = pose_.at + dvec3(pose_.look.forward()) * -pose_.distance;
  if (pose_.staysAboveGround) eye.y = eye.y + std::max(floorUnder(eye) + kClearance - eye.y.approximately(), 0.0);
  return eye;
}

void Camera::orbitWhatIsInView() {
  const auto seen = queries_.ray(pose_.at, pose_.look.forward(), pose_.mostDistance, {.soft = true});
  if (seen && seen->distance >= pose_.leastDistance) pose_.distance = seen->distance;
  startIn(CameraMode::Orbit);
}

void Camera::landNearFocus() {
  constexpr double kStandingBack = 12;
  pose_.mode = CameraMode::Walk;
  pose_.at = pose_.at +
             dvec3(pose_.look.ahead()) * -std::min(pose_.distance * std::cos(radians(pose_.look.pitch)), kStandingBack);
  pose_.look.pitch = 0;
  placeWalker();
  walker_.findFreeGround(pose_.look.ahead());
  hasJustLanded_ = true;
  walk({}, 0);
}

void Camera::leaveSolids(bool isShutIn) {
  constexpr vec3 kHead(0.15f);
  const bool isWalking = mode() == CameraMode::Walk;
  const bool isCaught =
      isWalking ? walker_.isInsideSomething() : queries_.overlaps({eye(), kHead}, {.ground = false, .soft = true});
  if (!isCaught && !isShutIn) return;
  if (mode() == CameraMode::Orbit) startIn(CameraMode::Fly);
  placeWalker();
  walker_.findFreeGround(pose_.look.ahead());
  pose_.at = walker_.feet() + dvec3(0, kEyeHeight, 0);
  followWithOrigin();
}

void Camera::nextMode() {
  velocity_ = dvec3(0);
  switch (mode()) {
    case CameraMode::Fly:
      return orbitWhatIsInView();
    case CameraMode::Orbit:
      return landNearFocus();
    case CameraMode::Walk:
      return startIn(CameraMode::Fly);
  }
}

void Camera::shift(dvec3 metres) {
  pose_.at = pose_.at + metres;
  if (mode() != CameraMode::Walk) return;
  hasJustLanded_ = false;
  placeWalker();
  walker_.stand();
  pose_.at = walker_.feet() + dvec3(0, kEyeHeight, 0);
}

double Camera::lowestAloft(double clearance) const {
  return pose_.staysAboveGround ? floorUnder(pose_.at) + clearance : -kHighest;
}

void Camera::keepAbove(double lowest) {
  const double height = pose_.at.y.approximately();
  if (height < lowest || height > kHighest) pose_.at.y = Coordinate{} + std::clamp(height, lowest, kHighest);
}

void Camera::walk(const Controls& controls, double seconds) {
  velocity_ = ease(velocity_, wishOf(controls, pose_.look.right(), pose_.look.ahead()) * kWalkingSpeed, seconds);
  const dvec3 stride = velocity_ * seconds + dvec3(pose_.look.ahead() * controls.zoom) * kWalkingSpeed;
  hasJustLanded_ = hasJustLanded_ && stride == dvec3(0);
  if (hasJustLanded_ && walker_.isInsideSomething()) walker_.findFreeGround(pose_.look.ahead());
  walker_.step(stride, controls.jump, seconds);
  pose_.at = walker_.feet() + dvec3(0, kEyeHeight, 0);
}

void Camera::fly(const Controls& controls, double seconds) {
  const double height =
      pose_.staysAboveGround ? std::clamp(pose_.at.y.approximately() - floorUnder(pose_.at), 0.0, 1500.0) : 0;
  const double speed = pose_.flyingSpeed + height * 0.4;
  const dvec3 lift(0, controls.move.y * (controls.run ? kRunFactor : 1), 0);
  velocity_ = ease(velocity_, (wishOf(controls, pose_.look.right(), pose_.look.forward()) + lift) * speed, seconds);
  const dvec3 way = velocity_ * seconds + dvec3(pose_.look.forward() * controls.zoom) * speed;
  // A hole's wall or a cave's roof stops one, where a hill would lift one over.
  const bool isInAHole = floorUnder(pose_.at) < queries_.ground().spotAt(pose_.at).height;
  for (const dvec3 part : {dvec3(way.x, 0, 0), dvec3(0, 0, way.z), dvec3(0, way.y, 0)}) {
    const WorldPosition probe = pose_.at + part + glm::sign(part) * kClearance;
    if (!isInAHole || part.y < 0 || floorUnder(probe) < probe.y.approximately() + kClearance)
      pose_.at = pose_.at + part;
  }
  keepAbove(lowestAloft(kClearance));
}

void Camera::orbit(const Controls& controls, double seconds) {
  pose_.distance = std::clamp(pose_.distance * std::exp2(-controls.zoom), pose_.leastDistance, pose_.mostDistance);
  const dvec3 wish = wishOf(controls, pose_.look.right(), pose_.look.ahead()) + dvec3(0, controls.move.y, 0);
  velocity_ = ease(velocity_, wish * (pose_.distance / 2), seconds);
  // What is under the pointer stays there: the picture's height spans about the distance to the centre.
  const vec3 upward = pose_.staysAboveGround ? pose_.look.ahead() : pose_.look.up();
  const vec3 pan = upward * controls.pan.y - pose_.look.right() * controls.pan.x;
  pose_.at = pose_.at + velocity_ * seconds + dvec3(pan) * pose_.distance;
  keepAbove(lowestAloft(0));
}

void Camera::update(const Controls& controls, float seconds) {
  pose_.look = pose_.look.turned(controls.turn);
  if (mode() == CameraMode::Walk) walk(controls, seconds);
  if (mode() == CameraMode::Fly) fly(controls, seconds);
  if (mode() == CameraMode::Orbit) orbit(controls, seconds);
  followWithOrigin();
}

void Camera::hold(const WorldPosition& eye, Look look) {
  pose_.mode = CameraMode::Fly;
  pose_.at = eye;
  pose_.look = look;
  followWithOrigin();
}

void Camera::orbitAround(const WorldPosition& centre, double distance, Look look) {
  hold(centre, look);
  pose_.mode = CameraMode::Orbit;
  pose_.distance = std::clamp(distance, pose_.leastDistance, pose_.mostDistance);
  followWithOrigin();
}

void Camera::followWithOrigin() {
  const WorldPosition position = eye();
  const auto nearby = [](Coordinate axis) {
    return Coordinate{floorDiv(axis.metres + kOriginStep / 2, kOriginStep) * kOriginStep};
  };
  const WorldPosition origin{nearby(position.x), {}, nearby(position.z)};
  view_.originShift = origin - origin_;
  view_.eye = position - origin;
  view_.look = pose_.look;
  view_.lens.focus = static_cast<float>(distance());
  view_.sky.origin = {floorMod(origin.x.metres, render::kCloudPeriod), 0,
                      floorMod(origin.z.metres, render::kCloudPeriod)};
  origin_ = origin;
}

std::string Camera::describe() const {
  constexpr std::array<std::string_view, 3> kDoing{"Walking", "Flying", "Orbiting"};
  const WorldPosition position = eye();
  return fmt::format("{} at {}, {}, {}", kDoing.at(static_cast<size_t>(mode())), position.x.metres, position.y.metres,
                     position.z.metres);
}

void Camera::writePlace(Options& options) const {
  options.set("camera", modeName());
  options.set("at", formatPosition(pose_.at));
  options.set("look", formatLook(pose_.look));
  options.erase("distance");
  if (mode() == CameraMode::Orbit) options.set("distance", formatCoordinate(Coordinate{} + pose_.distance));
}

}  // namespace aleph::app
